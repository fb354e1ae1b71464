package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// tidy makes of an imported document what the rest of the program relies on: it
// has an id, its spans lie in their sentences, and its labels are the task's.
func (d *draft) tidy(labels labelReader, report reporter) error {
	d.ID = cmp.Or(d.ID, strings.Map(idRune, cmp.Or(d.Name, stem(d.file))))
	d.Name = cmp.Or(d.Name, d.ID)
	d.sortNumberedSentences()
	for s := range d.Sentences {
		sentence := &d.Sentences[s]
		sentence.ID = cmp.Or(sentence.ID, fmt.Sprintf("%s.s%d", d.ID, s))
		if err := sentence.tidyMentions(d.file, report); err != nil {
			return err
		}
		if labels.task.Kind == Entities {
			sentence.readMentionTypes(labels.task, d.file, report)
		}
	}
	if labels.task.Kind != Entities {
		for i := range d.relations {
			labels.read(&d.relations[i], d.file, report)
		}
	}
	return nil
}

func (s *Sentence) tidyMentions(file string, report reporter) error {
	text := []rune(s.Text)
	if len(text) > MaxSentenceLength {
		return fmt.Errorf("sentence %s has %d characters, more than the limit of %d", s.ID, len(text), MaxSentenceLength)
	}
	for i := range s.Mentions {
		m := &s.Mentions[i]
		for j := range m.Spans {
			span := &m.Spans[j]
			span.End = min(span.End, len(text))
			if span.End <= span.Start {
				report(SpanEmpty, cmp.Or(m.ID, s.ID)+" in "+file)
			}
		}
		m.Type = m.typeName()
		if m.Text == "" {
			m.Text = covered(text, m.Spans, 0)
		}
	}
	return nil
}

func (m Mention) typeName() string { return cmp.Or(strings.TrimSpace(m.Type), "entity") }

// readMentionTypes spells the types as an entities task does, and leaves out those that do not count.
func (s *Sentence) readMentionTypes(task Task, file string, report reporter) {
	var kept []Mention
	for _, m := range s.Mentions {
		if task.LabelsChosen && !hasLabel(task.Types, m.Type) {
			report(LabelLeftOut, fmt.Sprintf("%q on %s in %s", m.Type, cmp.Or(m.ID, m.Text), file))
			continue
		}
		if isNoRelationWord(m.Type) && !hasLabel(task.Types, m.Type) {
			report(MentionAmbiguous, fmt.Sprintf("%q on %s in %s", m.Type, cmp.Or(m.ID, m.Text), file))
			continue
		}
		m.Type = task.spell(m.Type, report)
		kept = append(kept, m)
	}
	s.Mentions = kept
}

// sameMention reports whether two annotations are one mention.
func sameMention(a, b Mention) bool {
	return slices.Equal(a.Spans, b.Spans) && strings.EqualFold(a.Type, b.Type)
}

// mergeMentions makes one of the sorted mentions that were annotated twice.
// It has the id that teams already know, or else the first.
func (s *Sentence) mergeMentions(known map[string]Mention, report reporter) {
	var merged []Mention
	for _, m := range s.Mentions {
		if len(merged) == 0 || !sameMention(merged[len(merged)-1], m) {
			merged = append(merged, m)
			continue
		}
		kept := &merged[len(merged)-1]
		report(MentionRepeated, fmt.Sprintf("%q in %s", m.Text, s.ID))
		if _, ok := known[m.ID]; ok || kept.ID == "" {
			m, *kept = *kept, m
		}
		kept.Aliases = append(append(kept.Aliases, m.ID), m.Aliases...)
	}
	for i := range merged {
		merged[i].tidyAliases()
	}
	s.Mentions = merged
}

func (m *Mention) tidyAliases() {
	aliases := slices.DeleteFunc(m.Aliases, func(id string) bool { return id == "" || id == m.ID })
	m.Aliases = slices.Compact(slices.SortedFunc(slices.Values(aliases), compareIDs))
}

// nameMentions gives the mentions that have no id one from their place.
func (s *Sentence) nameMentions() {
	for i := range s.Mentions {
		if s.Mentions[i].ID == "" {
			s.Mentions[i].ID = fmt.Sprintf("%s.e%d", s.ID, i)
		}
	}
}

// fitsRunFile says whether a name can be a column of the official run formats.
func fitsRunFile(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r == '|' || unicode.IsControl(r) })
}
