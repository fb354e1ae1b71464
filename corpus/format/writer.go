package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Writer writes the files of a download.
type Writer struct {
	// offeredWith, if set, limits the format to the tasks whose own format is one of these.
	offeredWith []Name
	// refuses, if set, names what the task has and the format cannot hold, or returns "".
	// It sees no split, so a refusal tells nothing of any gold.
	refuses func(task corpus.Task) string
	// FilePerDocument says that the parts take one document at a time, whose name and source they do not hold.
	FilePerDocument bool
	// NamedByID says that they do not hold its id either, so their names must.
	NamedByID bool
	// Parts are the files that hold a split, or a document.
	Parts []Part
	// Configure, if set, returns a file that is about all the splits.
	Configure func(task corpus.Task) File
	// Describe tells the reader of a download what its files hold, and DescribeRun how to answer them.
	Describe, DescribeRun func(task corpus.Task) string
	// LeftOut, if set, names the answers that the files lack, or returns "".
	LeftOut func(task corpus.Task, contents Contents) (string, error)
	// ReadBack reads the parts that were written of one Contents. It is nil if the format leaves out ids or spans.
	ReadBack func(files []File, task corpus.Task) ([]*Document, error)
}

// A Part is one of the files that a format needs.
type Part struct {
	// Suffix ends its name.
	Suffix string
	// needed, if set, says whether there is such a file.
	needed func(contents Contents, task corpus.Task) bool
	// Write must always give the same bytes for the same arguments. It refuses what the file cannot hold.
	Write func(w io.Writer, task corpus.Task, contents Contents) error
}

// PartsOf lists the files that the contents need.
func (w *Writer) PartsOf(task corpus.Task, contents Contents) []Part {
	return slices.DeleteFunc(slices.Clone(w.Parts), func(part Part) bool {
		return part.needed != nil && !part.needed(contents, task)
	})
}

// Writer returns nil if there is no such format.
func (n Name) Writer() *Writer { return n.definition().writer }

func (w *Writer) isOffered(task corpus.Task) bool {
	return w.offeredWith == nil || slices.Contains(w.offeredWith, Name(task.Format))
}

func (w *Writer) cannotHold(task corpus.Task) string {
	if w.refuses == nil {
		return ""
	}
	return w.refuses(task)
}

// Writable lists the formats in which a task can be downloaded. The first is the default: its own, if it has one.
func Writable(task corpus.Task) []Name {
	var names []Name
	for _, format := range formats {
		switch {
		case !format.writer.isOffered(task) || format.writer.cannotHold(task) != "":
		case format.name == Name(task.Format):
			names = slices.Insert(names, 0, format.name)
		default:
			names = append(names, format.name)
		}
	}
	return names
}

// ParseName returns the format of that name, if the task can be downloaded in it. No name gives the default.
func ParseName(task corpus.Task, name string) (Name, error) {
	var choices []string
	for _, format := range Writable(task) {
		if name == "" || strings.EqualFold(name, string(format)) {
			return format, nil
		}
		choices = append(choices, string(format))
	}
	reason := ""
	if writer := Name(strings.ToLower(name)).Writer(); writer != nil && writer.cannotHold(task) != "" {
		reason = ", which cannot hold " + writer.cannotHold(task)
	}
	return "", fmt.Errorf("this task has no format %q%s: choose from %s", name, reason, strings.Join(choices, ", "))
}

// readBackWith is the ReadBack of a format whose Reader needs no word from the task.
func readBackWith(read readFunc) func([]File, corpus.Task) ([]*Document, error) {
	return func(files []File, _ corpus.Task) ([]*Document, error) { return read.all(files) }
}

// An UnwritableError says that a split has something for which a format has no place. Its message is
// fit for whoever may have the download: of a blind split it tells only what that split shows.
type UnwritableError struct {
	Document string
	// What is, for example, "a discontinuous mention".
	What string
}

func (e *UnwritableError) Error() string {
	return fmt.Sprintf("the format cannot hold %s, which document %s has: choose jsonl", e.What, e.Document)
}

// exampleLabel is a label of the task's relations, for a README.
func exampleLabel(task corpus.Task) string {
	if len(task.Types) == 0 {
		return string(corpus.Untyped)
	}
	return task.Types[0]
}

func exampleMentionType(task corpus.Task) string {
	if len(task.MentionTypes) > 0 {
		return task.MentionTypes[0]
	}
	return exampleLabel(task)
}

// aboutPairLabels goes on from the description of a format that has a label for each pair.
func aboutPairLabels(task corpus.Task) string {
	if !task.Kind.GivesMentions() {
		return ""
	}
	about := ""
	if task.Directed {
		about += "\nA pair's mentions are in the order of the text. A label ends in (e1,e2) if the relation\n" +
			"runs from the first to the second, and in (e2,e1) if it runs the other way."
	}
	if task.MultiLabel {
		about += "\nA pair that has several labels is written once for each."
	}
	return about
}
