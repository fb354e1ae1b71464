package crf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/baselines/prep"
)

// maxDocumentFeatures is the most features that a word takes from the rest of its document.
const maxDocumentFeatures = 24

// documentFeatures finds what the whole document says of each word that is not a common
// one: how often it comes, beside what, and what it abbreviates.
func documentFeatures(lines []sentenceWords) map[string]bag {
	bags := map[string]bag{}
	counts := map[string]int{}
	for _, l := range lines {
		for i, w := range l {
			if w.familiarity == common || w.Word == prep.Number || !strings.ContainsFunc(w.Text, unicode.IsLetter) {
				continue
			}
			counts[w.Word]++
			var found bag
			before, after := l.at(i-1), l.at(i+1)
			if before.Word == "(" && (after.Word == ")" || after.Word == "," || after.Word == ";") {
				long := l.at(i - 2)
				found.add("stands for", long.Word)
				found.add("stands for suffix", suffix(long.Word, 3))
				found.add("stands for known", long.familiarity, long.match)
			}
			if after.Word == "(" && l.at(i+2).Word == prep.Number {
				found.add("dosed", l.at(i+3).Word)
			}
			found.add("somewhere shaped", w.shape)
			found.add("somewhere after", before.Word)
			found.add("somewhere before", after.Word)
			if after.Word == "-" {
				found.add("somewhere joined to", l.at(i+2).Word)
			}
			b := bags[w.Word]
			for _, k := range found {
				if len(b) < maxDocumentFeatures && !slices.Contains(b, k) {
					b = append(b, k)
				}
			}
			bags[w.Word] = b
		}
	}
	for _, l := range lines {
		for _, w := range l {
			if count := counts[w.Word]; count > 0 {
				b := bags[w.Word]
				b.add("times", w.familiarity, string(rune(min(count, 5))))
				bags[w.Word], counts[w.Word] = b, 0
			}
		}
	}
	return bags
}

// genre sorts documents by whether they speak of the laboratory or the clinic,
// and report in the past tense or advise. A new name in a study of rats is
// seldom an approved drug.
func genre(lines []sentenceWords) string {
	laboratory, reporting := 0, 0
	for _, l := range lines {
		for _, w := range l {
			switch w.Word {
			case "rat", "rats", "mouse", "mice", "cell", "cells", "animals", "rabbits", "dogs", "pig", "pigs",
				"isolated", "cultured", "kg":
				laboratory++
			case "patient", "patients", "subjects", "volunteers", "clinical", "therapy", "should", "women", "children":
				laboratory--
			}
			switch w.Tag {
			case "VBD":
				reporting++
			case "MD":
				reporting -= 2
			}
		}
	}
	kind := [...]string{"clinic", "neither", "laboratory"}[1+cmp.Compare(laboratory, 0)]
	if reporting > 0 {
		kind += " report"
	}
	return kind
}

func (b *bag) addGenre(w *word, genre string) {
	if w.familiarity != common {
		b.add("genre", genre)
		b.add("genre familiarity", genre, w.familiarity)
		b.add("genre shape", genre, w.shape)
		b.add("genre match", genre, w.match)
	}
}
