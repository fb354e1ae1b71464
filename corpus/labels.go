package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// addLabelled adds a relation whose label may be in any of several fields, the
// likeliest first. A flag that says yes gives way to a type beside it.
func (d *draft) addLabelled(r relation, fields ...string) {
	for _, field := range fields {
		word := strings.TrimSpace(field)
		switch {
		case word == "":
		case r.label == None:
			r.label = Label(word)
		case strings.EqualFold(word, "true"):
		case isRelationWord(string(r.label)):
			r.label, r.affirmed = Label(word), true
		case strings.EqualFold(word, "false") && !r.affirmed:
			r.label = Label(word)
		case strings.EqualFold(string(r.label), "false"):
		case !isRelationWord(word) && !isNoRelationWord(word) && !strings.EqualFold(word, string(r.label)):
			d.passOver(fmt.Sprintf("the label %.40q of a pair, beside %.40q", word, r.label))
		}
	}
	if r.label == "?" {
		r.label, r.unlabelled = None, true
	}
	d.relations = append(d.relations, r)
}

// mentionType takes the values of a mention's fields "type" and "label".
func (d *draft) mentionType(kind, label string) string {
	if kind != "" && label != "" && !strings.EqualFold(kind, label) {
		d.passOver(`the "label" of a mention, beside its "type"`)
	}
	return cmp.Or(kind, label)
}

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

// A labelReader knows a task's words by their LabelKey.
type labelReader struct {
	task Task
	// own are the task's words, which come before the common ones.
	own, common map[string]meaning
	// unlisted are the other words that it has met, as they are written.
	unlisted map[string]meaning
}

func newLabelReader(task Task) labelReader {
	l := labelReader{task, map[string]meaning{}, map[string]meaning{"": meansNone}, map[string]meaning{}}
	define := func(words map[string]meaning, names []string, m meaning) {
		for _, name := range names {
			words[LabelKey(name)] = m
		}
	}
	define(l.common, NoRelationWords(), meansNone)
	define(l.common, DoubtfulWords(), meansDoubtful)
	define(l.common, RelationWords(), meansUntyped)
	define(l.own, task.Ignored, meansLeftOut)
	define(l.own, task.None, meansNone)
	define(l.own, task.Counted, meansUntyped)
	define(l.own, task.Types, meansType)
	return l
}

func (l labelReader) meaning(r relation) meaning {
	key := LabelKey(string(r.label))
	if own, ok := l.own[key]; ok {
		return own
	}
	switch common := l.commonMeaning(string(r.label)); {
	case common == meansNone && r.affirmed:
		return meansUntyped // such as ddi="true" type="null"
	case common == meansDoubtful && r.affirmed:
		return meansNew
	case common == meansDoubtful && l.task.LabelsChosen:
		return meansLeftOut
	default:
		return common
	}
}

// commonMeaning remembers its answers, as a corpus has few words and many pairs.
func (l labelReader) commonMeaning(word string) meaning {
	if m, ok := l.common[LabelKey(word)]; ok {
		return m
	}
	m, ok := l.unlisted[word]
	switch {
	case ok:
	case isNoRelationWord(strings.TrimPrefix(LabelKey(word), "ddi_")):
		m = meansNone
	case looksNegative(word):
		m = meansDoubtful
	}
	l.unlisted[word] = m
	return m
}

// read turns the relation's label from its file's word into the task's.
func (l labelReader) read(r *relation, file string, report reporter) {
	word, m := string(r.label), l.meaning(*r)
	switch {
	case m == meansNone:
		r.label = None
	case m == meansDoubtful:
		report(TypeAmbiguous, fmt.Sprintf("%q on %s and %s in %s", word, r.e1, r.e2, file))
	case m == meansLeftOut || m == meansNew && l.task.LabelsChosen:
		r.label, r.leftOut = None, true
		report(LabelLeftOut, fmt.Sprintf("%q on %s and %s in %s", word, r.e1, r.e2, file))
	case m == meansUntyped || l.task.Kind != Classification:
		r.label = Untyped
	default:
		r.label = Label(l.task.spell(word, report))
	}
	if r.negated && r.label != None {
		report(Negated, fmt.Sprintf("%q on %s and %s in %s", word, r.e1, r.e2, file))
	}
}

// spell returns the task's own spelling of a type.
func (t Task) spell(name string, report reporter) string {
	at := indexOfLabel(t.Types, name)
	switch {
	case !fitsRunFile(name):
		report(NameUnusable, fmt.Sprintf("%q", name))
	case at < 0:
		report(TypeUnknown, name)
	default:
		return t.Types[at]
	}
	return name
}

// indexOfLabel finds a word in any spelling, but its own first.
func indexOfLabel(labels []string, word string) int {
	if at := slices.Index(labels, word); at >= 0 {
		return at
	}
	key := LabelKey(word)
	return slices.IndexFunc(labels, func(label string) bool { return LabelKey(label) == key })
}

func hasLabel(labels []string, word string) bool { return indexOfLabel(labels, word) >= 0 }

func isRelationWord(word string) bool { return slices.Contains(RelationWords(), LabelKey(word)) }

func isNoRelationWord(word string) bool { return slices.Contains(NoRelationWords(), LabelKey(word)) }
