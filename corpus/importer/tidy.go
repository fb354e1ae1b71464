package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// tidy makes of an imported document what the rest of the program relies on: its sentences
// have ids, its spans lie in its text, and its labels are the task's.
func (d *draft) tidy(labels labelReader, report reporter) error {
	task := labels.task
	if task.RunningText && d.whole == nil {
		report(TextNotWhole, d.ID+" in "+d.file)
	}
	d.sortNumberedSentences()
	for s := range d.Sentences {
		sentence := &d.Sentences[s]
		if sentence.ID == "" {
			sentence.ID = fmt.Sprintf("%s.s%d", d.ID, s)
		}
		if length := utf8.RuneCountInString(sentence.Text); length > corpus.MaxSentenceLength {
			return fmt.Errorf("sentence %s has %d characters, more than the limit of %d",
				sentence.ID, length, corpus.MaxSentenceLength)
		}
		tidyMentions(sentence, d.textFrom(s), d.file, report)
		d.readMentionTypes(sentence, task, report)
	}
	d.tidyConcepts(task.Kind, report)
	if !task.Kind.AsksRelations() {
		return nil
	}
	for i := range d.relations {
		r := &d.relations[i]
		word := string(r.Label)
		labels.read(r, d.file, report)
		if r.leftOut {
			d.leftOut = append(d.leftOut, word)
		}
	}
	return nil
}

// tidyConcepts keeps the concepts only in a task that is about them. There no answer
// names a mention, so mentions get their ids from their places, as those of PubTator always do.
func (d *draft) tidyConcepts(kind corpus.Kind, report reporter) {
	ofConcepts := kind.AsksConcepts() || kind.RelatesConcepts()
	for _, sentence := range d.Sentences {
		for i := range sentence.Mentions {
			m := &sentence.Mentions[i]
			if ofConcepts || d.format == format.PubTator {
				m.ID, m.Aliases = "", nil
			}
			if !ofConcepts && len(m.Concepts) > 0 {
				report(ConceptsIgnored, fmt.Sprintf("%s on %q in %s", m.Concepts[0], m.Text, d.file))
				m.Concepts = nil
			}
		}
	}
}

func tidyMentions(sentence *corpus.Sentence, text []rune, file string, report reporter) {
	for i := range sentence.Mentions {
		m := &sentence.Mentions[i]
		for j := range m.Spans {
			span := &m.Spans[j]
			span.End = min(span.End, len(text))
			if span.End <= span.Start {
				report(SpanEmpty, cmp.Or(m.ID, sentence.ID)+" in "+file)
			}
		}
		m.Type = typeName(*m)
		if m.Text == "" {
			m.Text = corpus.TextUnder(text, m.Spans)
		}
	}
}

func typeName(m corpus.Mention) string { return cmp.Or(strings.TrimSpace(m.Type), "entity") }

// readMentionTypes spells the types as the task does, if it lists them, and leaves out those that do not count.
func (d *draft) readMentionTypes(sentence *corpus.Sentence, task corpus.Task, report reporter) {
	types, chosen := task.Types, task.LabelsChosen
	if task.Kind.AsksRelations() {
		if !task.Kind.AsksMentions() {
			return
		}
		types, chosen = task.MentionTypes, false
	}
	var kept []corpus.Mention
	for _, m := range sentence.Mentions {
		name := cmp.Or(m.ID, m.Text)
		found := func(check Check) { report(check, fmt.Sprintf("%q on %s in %s", m.Type, name, d.file)) }
		known := hasLabel(types, m.Type)
		switch {
		case !known && chosen:
			found(LabelLeftOut)
			d.leftOut = append(d.leftOut, m.Type)
		case !known && corpus.IsNoRelationWord(m.Type):
			found(MentionAmbiguous)
		default:
			m.Type = spellType(types, m.Type, report)
			kept = append(kept, m)
		}
	}
	sentence.Mentions = kept
}

// sameMention reports whether two annotations are one mention.
func sameMention(a, b corpus.Mention) bool {
	return slices.Equal(a.Spans, b.Spans) && strings.EqualFold(a.Type, b.Type)
}

// mergeMentions makes one of the sorted mentions that were annotated twice.
// It has the id that teams already know, or else the first.
func mergeMentions(sentence *corpus.Sentence, isKnown func(id string) bool, report reporter) {
	var merged []corpus.Mention
	for _, m := range sentence.Mentions {
		if len(merged) == 0 || !sameMention(merged[len(merged)-1], m) {
			merged = append(merged, m)
			continue
		}
		kept := &merged[len(merged)-1]
		report(MentionRepeated, fmt.Sprintf("%q in %s", m.Text, sentence.ID))
		if isKnown(m.ID) || kept.ID == "" {
			m, *kept = *kept, m
		}
		kept.Aliases = append(kept.Aliases, m.ID)
		kept.Aliases = append(kept.Aliases, m.Aliases...)
		kept.Concepts = append(kept.Concepts, m.Concepts...)
	}
	for i := range merged {
		m := &merged[i]
		if len(m.Aliases) > 0 { // it has one for each twin, even if that is empty
			m.Concepts = slices.Compact(slices.Sorted(slices.Values(m.Concepts)))
		}
		tidyAliases(m)
	}
	sentence.Mentions = merged
}

func tidyAliases(m *corpus.Mention) {
	aliases := slices.DeleteFunc(m.Aliases, func(id string) bool { return id == "" || id == m.ID })
	sorted := slices.SortedFunc(slices.Values(aliases), compareIDs)
	m.Aliases = slices.Compact(sorted)
}
