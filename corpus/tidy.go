package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// tidy makes of an imported document what the rest of the program relies on:
// it has ids, its spans lie in their sentences, and its types are spelt as the task spells them.
func (d *draft) tidy(task Task, report reporter) error {
	d.ID = cmp.Or(d.ID, strings.Map(idRune, cmp.Or(d.Name, stem(d.file))))
	d.Name = cmp.Or(d.Name, d.ID)
	for s := range d.Sentences {
		sentence := &d.Sentences[s]
		sentence.ID = cmp.Or(sentence.ID, fmt.Sprintf("%s.s%d", d.ID, s))
		text := []rune(sentence.Text)
		if len(text) > MaxSentenceLength {
			return fmt.Errorf("sentence %s has %d characters, more than the limit of %d", sentence.ID, len(text), MaxSentenceLength)
		}
		for i := range sentence.Mentions {
			m := &sentence.Mentions[i]
			m.ID = cmp.Or(m.ID, fmt.Sprintf("%s.e%d", sentence.ID, i))
			for i := range m.Spans {
				if m.Spans[i].End = min(m.Spans[i].End, len(text)); m.Spans[i].End <= m.Spans[i].Start {
					report(SpanEmpty, m.ID+" in "+d.file)
				}
			}
			m.Type = m.typeName()
			if m.Text == "" {
				m.Text = covered(text, m.Spans, 0)
			}
			if task.Kind == Entities {
				m.Type = task.spell(m.Type, report)
			}
		}
	}
	for i, r := range d.relations {
		if task.Kind == Classification && r.label != None && r.label != Untyped {
			d.relations[i].label = Label(task.spell(string(r.label), report))
		}
	}
	return nil
}

// spell returns the task's own spelling of a type.
func (t Task) spell(name string, report reporter) string {
	at := slices.IndexFunc(t.Types, func(known string) bool { return strings.EqualFold(known, name) })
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

// fitsRunFile says whether a name can be a column of the official run formats.
func fitsRunFile(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r == '|' || unicode.IsControl(r) })
}
