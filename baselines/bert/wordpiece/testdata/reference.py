"""Prints the pieces that the tokenizer in a tokenizer.json gives to a JSON list of texts.

Each text gets a line of JSON, with [id, start, end, 1 if it starts a word] for each piece.
"""

import json
import sys

from tokenizers import Tokenizer


def main() -> None:
    tokenizer = Tokenizer.from_file(sys.argv[1])
    # As split_special_tokens=True in transformers: a "[SEP]" in the text is text.
    tokenizer.encode_special_tokens = True
    for text in json.load(sys.stdin.buffer):
        encoding = tokenizer.encode(text, add_special_tokens=False)
        words = encoding.word_ids
        starts = [int(word != before) for word, before in zip(words, [None, *words], strict=False)]
        rows = zip(encoding.ids, encoding.offsets, starts, strict=True)
        print(json.dumps([[piece, *offsets, start] for piece, offsets, start in rows]))


if __name__ == "__main__":
    main()
