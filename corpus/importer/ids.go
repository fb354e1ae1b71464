package importer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// nameMentions gives the mentions that have no id one from their place.
func nameMentions(sentence *corpus.Sentence) {
	for i := range sentence.Mentions {
		if sentence.Mentions[i].ID == "" {
			sentence.Mentions[i].ID = fmt.Sprintf("%s.e%d", sentence.ID, i)
		}
	}
}

// numberDuplicateIDs adds a number to each id that an earlier document, sentence, mention or pair of its own sort has.
func numberDuplicateIDs(split *corpus.SentenceSplit, report reporter) {
	claim := func(taken names.Unique, id string) string {
		free := taken.Claim(id)
		if free != id {
			report(DuplicateID, id)
		}
		return free
	}
	documents, sentences, mentions, pairs := names.Unique{}, names.Unique{}, names.Unique{}, names.Unique{}
	for d := range split.Documents {
		split.Documents[d].ID = claim(documents, split.Documents[d].ID)
	}
	for _, sentence := range split.Sentences() {
		sentence.ID = claim(sentences, sentence.ID)
		for i := range sentence.Mentions {
			m := &sentence.Mentions[i]
			m.ID = claim(mentions, m.ID)
			m.Aliases = slices.Clone(m.Aliases) // a view shares them with its document
			for j, alias := range m.Aliases {
				m.Aliases[j] = claim(mentions, alias)
			}
		}
		for i := range sentence.Pairs {
			sentence.Pairs[i].ID = claim(pairs, sentence.Pairs[i].ID)
		}
	}
}

// checkIDs reports the ids that a run would have to name, and could not.
func checkIDs(sentences []*corpus.Sentence, report reporter) {
	check := func(id string) {
		if !fitsRunFile(id) || strings.ContainsFunc(id, unicode.IsSpace) {
			report(NameUnusable, fmt.Sprintf("%q", id))
		}
	}
	for _, sentence := range sentences {
		check(sentence.ID)
		for _, m := range sentence.Mentions {
			check(m.ID)
			for _, alias := range m.Aliases {
				check(alias)
			}
		}
		for _, pair := range sentence.Pairs {
			check(pair.ID)
		}
	}
}

// fitsRunFile says whether a name can be a column of the official run formats.
func fitsRunFile(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r == '|' || unicode.IsControl(r) })
}
