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
	out := bufio.NewWriter(w)
	write := writePairs
	if t.Kind == corpus.Entities {
		write = writeMentions
	}
	if err := write(out, t, b, a); err != nil {
		return err
	}
	return out.Flush()
}

func writePairs(out *bufio.Writer, t corpus.Task, b *corpus.Blind, a corpus.Answers) error {
	candidates := corpus.Candidates(b.Documents())
	if len(a.Labels) != len(candidates) {
		return fmt.Errorf("%d answers for %d pairs", len(a.Labels), len(candidates))
	}
	for i, c := range candidates {
		e1, e2 := c.Mentions()
		flag, name := 0, "null"
		if label := a.Labels[i]; label != corpus.None {
			flag = 1
			if label != corpus.Untyped {
				name = string(label)
			}
		}
		if t.Kind == corpus.Detection && t.Dialect == corpus.Unified {
			fmt.Fprintf(out, "%s\t%s\t%d\n", e1.ID, e2.ID, flag)
		} else {
			fmt.Fprintf(out, "%s|%s|%s|%d|%s\n", c.Sentence.ID, e1.ID, e2.ID, flag, name)
		}
	}
	return nil
}

func writeMentions(out *bufio.Writer, _ corpus.Task, b *corpus.Blind, a corpus.Answers) error {
	sentences := corpus.Sentences(b.Documents())
	if len(a.Mentions) != len(sentences) {
		return fmt.Errorf("%d answers for %d sentences", len(a.Mentions), len(sentences))
	}
	for i, sentence := range sentences {
		for _, m := range a.Mentions[i] {
			// A name may run over a line break, and a record may not.
			text := strings.Join(strings.Fields(cmp.Or(m.Text, spanText(sentence.Text, m.Spans...))), " ")
			fmt.Fprintf(out, "%s|%s|%s|%s\n", sentence.ID, formatSpans(m.Spans), text, cmp.Or(m.Type, "null"))
		}
	}
	return nil
}
