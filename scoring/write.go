package scoring

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// WriteRun writes answers in the task's official run format: that of task 9.1
// for entities, of 2011 for detection in the 2011 dialect, and else of task 9.2.
func WriteRun(w io.Writer, t corpus.Task, b *corpus.Blind, a corpus.Answers) error {
	documents := b.Documents()
	if len(a) != len(documents) {
		return fmt.Errorf("%d answers for %d documents", len(a), len(documents))
	}
	out := bufio.NewWriter(w)
	for d := range documents {
		if t.Kind.AsksRelations() {
			writePairs(out, t, &documents[d], a[d].Relations)
		} else {
			writeMentions(out, &documents[d], a[d].Mentions)
		}
	}
	return out.Flush()
}

func writePairs(out *bufio.Writer, t corpus.Task, doc *corpus.Document, relations []corpus.Relation) {
	for i, label := range doc.PairLabels(relations) {
		e1, e2 := doc.Mentions[doc.Pairs[i].E1], doc.Mentions[doc.Pairs[i].E2]
		flag, name := 0, "null"
		if label != corpus.None {
			flag = 1
		}
		if label != corpus.None && label != corpus.Untyped {
			name = string(label)
		}
		if uses2011Runs(t) {
			fmt.Fprintf(out, "%s\t%s\t%d\n", e1.ID, e2.ID, flag)
		} else {
			fmt.Fprintf(out, "%s|%s|%s|%d|%s\n", doc.Bounds[e1.Sentence].ID, e1.ID, e2.ID, flag, name)
		}
	}
}

func uses2011Runs(t corpus.Task) bool { return !t.Kind.Typed() && t.Dialect == corpus.Unified }

func writeMentions(out *bufio.Writer, doc *corpus.Document, mentions []corpus.Mention) {
	texts := doc.SentenceTexts()
	for _, m := range mentions {
		spans := doc.InSentence(m).Spans
		text := cmp.Or(m.Text, spanText(texts[m.Sentence], spans...))
		// A name may run over a line break, and a record may not.
		text = strings.Join(strings.Fields(text), " ")
		fmt.Fprintf(out, "%s|%s|%s|%s\n", doc.Bounds[m.Sentence].ID, formatSpans(spans), text, cmp.Or(m.Type, "null"))
	}
}
