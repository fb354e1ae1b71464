#!/usr/bin/env python3
"""Write the dependency parses that `ddiboard baseline --parses` reads.

usage: parse.py ZIP... > parses.conllu

A ZIP is an official archive, or a task's download in XML. Every sentence that
has a pair becomes one block of CoNLL-U. No label is read.
Needs spaCy and its model en_core_web_sm.
"""

import sys
import zipfile
from xml.etree import ElementTree

import spacy


def sentences(path):
    with zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            if name.endswith(".xml") and not name.startswith("__MACOSX/"):
                for sentence in ElementTree.fromstring(archive.read(name)).iter("sentence"):
                    if sentence.find("pair") is not None:
                        # With single spaces, spaCy makes no token of white space.
                        yield " ".join(sentence.get("text").split())


def main(paths):
    texts = dict.fromkeys(text for path in paths for text in sentences(path))
    if not texts:
        sys.exit("parse.py: found no XML sentence with a pair\n\n" + __doc__)
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    for doc in nlp.pipe(texts, batch_size=64):
        print("# text =", doc.text)
        for word in doc:
            head = 0 if word.head == word else word.head.i + 1
            space = "_" if word.whitespace_ else "SpaceAfter=No"
            print(word.i + 1, word.text, "_", word.pos_, word.tag_, "_", head, word.dep_.lower(), "_", space, sep="\t")
        print()


if __name__ == "__main__":
    main(sys.argv[1:])
