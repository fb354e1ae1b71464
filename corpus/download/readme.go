package download

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

func (b *bundle) writeReadme(w io.Writer) error {
	task := b.task
	var out bytes.Buffer
	fmt.Fprintf(&out, "Task: %s (%s)\n", task.Name, task.Kind)
	if len(task.Types) > 0 {
		fmt.Fprintf(&out, "Types: %s\n", strings.Join(task.Types, ", "))
	}
	if len(task.MentionTypes) > 0 {
		fmt.Fprintf(&out, "Types of mention: %s\n", strings.Join(task.MentionTypes, ", "))
	}
	out.WriteByte('\n')
	for _, split := range b.splits {
		if split.contents.Blind {
			fmt.Fprintf(&out, "%s/ has no answers.\n", split.name)
		} else {
			fmt.Fprintf(&out, "%s/ has the answers.\n", split.name)
		}
		if b.writer.LeftOut == nil {
			continue
		}
		lack, err := b.writer.LeftOut(task, split.contents)
		if err != nil {
			return err
		}
		if lack != "" {
			fmt.Fprintf(&out, "It lacks the %s\n", lack)
		}
	}
	fmt.Fprintf(&out, "\n%s\n", b.writer.Describe(task))
	if !isLikeDDI(task) {
		fmt.Fprintf(&out, "\n%s\n", b.writer.DescribeRun(task))
	}
	if b.writer.ReadBack != nil {
		out.WriteString("\nTo check a run offline: ddiboard check --data THIS_FILE.zip RUN\n")
	}
	if task.Credit != "" {
		fmt.Fprintf(&out, "\n%s\n", task.Credit)
	}
	_, err := out.WriteTo(w)
	return err
}

// isLikeDDI reports whether the task's official runs are those of the DDI challenges, which the teams' guide describes.
func isLikeDDI(task corpus.Task) bool {
	asksOneThing := task.Kind.GivesMentions() || task.Kind.AsksMentions() && !task.Kind.AsksRelations()
	return asksOneThing && task.Format == "" && !task.RunningText && !task.Directed && !task.MultiLabel
}
