package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A meaning is what a task makes of the word with which a file labels a relation.
type meaning int

const (
	// meansNew is a word that the task and the vocabulary both lack.
	meansNew meaning = iota
	meansType
	meansUntyped
	meansNone
	meansLeftOut
	meansDoubtful
)

// meanings are by LabelKey.
type meanings map[string]meaning

func (m meanings) define(words []string, as meaning) {
	for _, word := range words {
		m[corpus.LabelKey(word)] = as
	}
}

// A labelReader turns the words of files into a task's labels.
type labelReader struct {
	task corpus.Task
	// own are the task's words, which come before the common ones.
	own, common meanings
	// guessed has the other words that it has met, as they are written. A corpus has few words and many pairs.
	guessed map[string]meaning
}

func newLabelReader(task corpus.Task) labelReader {
	l := labelReader{task: task, own: meanings{}, common: meanings{"": meansNone}, guessed: map[string]meaning{}}
	l.common.define(corpus.NoRelationWords(), meansNone)
	l.common.define(corpus.DoubtfulWords(), meansDoubtful)
	l.common.define(corpus.RelationWords(), meansUntyped)
	l.own.define(task.Ignored, meansLeftOut)
	l.own.define(task.None, meansNone)
	l.own.define(task.Counted, meansUntyped)
	l.own.define(task.Types, meansType)
	return l
}

func (l labelReader) meaning(label statedLabel) meaning {
	word := label.word
	if own, ok := l.own[corpus.LabelKey(word)]; ok {
		return own
	}
	common := l.commonMeaning(word)
	switch {
	case common == meansNone && label.affirmed:
		return meansUntyped // such as ddi="true" type="null"
	case common == meansDoubtful && label.affirmed:
		return meansNew
	case common == meansDoubtful && l.task.LabelsChosen:
		return meansLeftOut
	}
	return common
}

func (l labelReader) commonMeaning(word string) meaning {
	if m, ok := l.common[corpus.LabelKey(word)]; ok {
		return m
	}
	if _, ok := l.guessed[word]; !ok {
		l.guessed[word] = guessMeaning(word)
	}
	return l.guessed[word]
}

// guessMeaning is for a word that no list has.
func guessMeaning(word string) meaning {
	if corpus.IsNoRelationWord(strings.TrimPrefix(corpus.LabelKey(word), "ddi_")) {
		return meansNone
	}
	if corpus.LooksNegative(word) {
		return meansDoubtful
	}
	return meansNew
}

// read turns the relation's label from its file's word into the task's.
func (l labelReader) read(r *relation, file string, report reporter) {
	word := string(r.Label)
	found := func(check Check) { report(check, fmt.Sprintf("%q on %s and %s in %s", word, r.E1, r.E2, file)) }
	switch m := l.meaning(statedLabel{word, r.Affirmed}); {
	case m == meansNone:
		r.Label = corpus.None
	case m == meansDoubtful:
		found(TypeAmbiguous)
	case m == meansLeftOut, m == meansNew && l.task.LabelsChosen:
		r.Label = corpus.None
		r.leftOut = true
		found(LabelLeftOut)
	case m == meansUntyped, !l.task.Kind.TypesRelations():
		r.Label = corpus.Untyped
	default:
		r.Label = corpus.Label(spellType(l.task.Types, word, report))
	}
	if r.Negated && r.Label != corpus.None {
		found(Negated)
	}
}

// spellType returns the task's own spelling of a type.
func spellType(types []string, name string, report reporter) string {
	if !fitsRunFile(name) {
		report(NameUnusable, fmt.Sprintf("%q", name))
		return name
	}
	at := indexOfLabel(types, name)
	if at < 0 {
		report(TypeUnknown, name)
		return name
	}
	return types[at]
}

// indexOfLabel finds a word in any spelling, but its own first.
func indexOfLabel(labels []string, word string) int {
	if at := slices.Index(labels, word); at >= 0 {
		return at
	}
	key := corpus.LabelKey(word)
	return slices.IndexFunc(labels, func(label string) bool { return corpus.LabelKey(label) == key })
}

func hasLabel(labels []string, word string) bool { return indexOfLabel(labels, word) >= 0 }
