package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// tidy makes of an imported document what the rest of the program relies on: it
// has an id, its spans lie in their sentences, and its labels are the task's.
func (d *draft) tidy(labels labelReader, report reporter) error {
	if d.ID == "" {
		d.ID = names.ToID(cmp.Or(d.Name, names.Stem(d.file)))
	}
	d.Name = cmp.Or(d.Name, d.ID)
	d.sortNumberedSentences()
	for s := range d.Sentences {
		sentence := &d.Sentences[s]
		if sentence.ID == "" {
			sentence.ID = fmt.Sprintf("%s.s%d", d.ID, s)
		}
		if err := tidyMentions(sentence, d.file, report); err != nil {
			return err
		}
		if labels.task.Kind.AsksMentions() {
			readMentionTypes(sentence, labels.task, d.file, report)
		}
	}
	if labels.task.Kind.AsksRelations() {
		for i := range d.relations {
			labels.read(&d.relations[i], d.file, report)
		}
	}
	return nil
}

func tidyMentions(sentence *corpus.Sentence, file string, report reporter) error {
	text := []rune(sentence.Text)
	if len(text) > corpus.MaxSentenceLength {
		return fmt.Errorf("sentence %s has %d characters, more than the limit of %d",
			sentence.ID, len(text), corpus.MaxSentenceLength)
	}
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
	return nil
}

func typeName(m corpus.Mention) string { return cmp.Or(strings.TrimSpace(m.Type), "entity") }

// readMentionTypes spells the types as a task that asks for mentions does, and leaves out those that do not count.
func readMentionTypes(sentence *corpus.Sentence, task corpus.Task, file string, report reporter) {
	var kept []corpus.Mention
	for _, m := range sentence.Mentions {
		found := func(check Check) { report(check, fmt.Sprintf("%q on %s in %s", m.Type, cmp.Or(m.ID, m.Text), file)) }
		known := hasLabel(task.Types, m.Type)
		switch {
		case !known && task.LabelsChosen:
			found(LabelLeftOut)
		case !known && corpus.IsNoRelationWord(m.Type):
			found(MentionAmbiguous)
		default:
			m.Type = spellType(task, m.Type, report)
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
func mergeMentions(sentence *corpus.Sentence, known map[string]corpus.Mention, report reporter) {
	var merged []corpus.Mention
	for _, m := range sentence.Mentions {
		if len(merged) == 0 || !sameMention(merged[len(merged)-1], m) {
			merged = append(merged, m)
			continue
		}
		kept := &merged[len(merged)-1]
		report(MentionRepeated, fmt.Sprintf("%q in %s", m.Text, sentence.ID))
		if _, ok := known[m.ID]; ok || kept.ID == "" {
			m, *kept = *kept, m
		}
		kept.Aliases = append(kept.Aliases, m.ID)
		kept.Aliases = append(kept.Aliases, m.Aliases...)
	}
	for i := range merged {
		tidyAliases(&merged[i])
	}
	sentence.Mentions = merged
}

func tidyAliases(m *corpus.Mention) {
	aliases := slices.DeleteFunc(m.Aliases, func(id string) bool { return id == "" || id == m.ID })
	sorted := slices.SortedFunc(slices.Values(aliases), compareIDs)
	m.Aliases = slices.Compact(sorted)
}
