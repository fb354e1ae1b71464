package runfile

import (
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// layouts are all the ways to write a run, in the order in which the upload form offers them. Of those that
// recognise a file, the first of the widest scope reads it, and if none does it is a table.
// A new layout is a file that defines its value, and a line here.
var layouts = []*layoutReader{
	tableLayout,
	jsonLayout,
	xmlLayout,
	semEvalLayout,
	ddi2011Layout,
	bioLayout,
	bratLayout,
	pubTatorLayout,
	biocXMLLayout,
	biocJSONLayout,
	chemProtLayout,
	semEval2010Layout,
}

// A Layout is the name of a way to write a run. The empty one is whichever the content shows.
type Layout string

// A layoutReader is all that the parser knows of one layout.
type layoutReader struct {
	name Layout
	// describe tells teams of it. It is empty for a task in which the layout is not used.
	describe func(corpus.Task) string
	scope    scope
	// recognises reports whether a file is in this layout. If it is nil, a team must name the layout.
	recognises func(*parsing, member) bool
	// read sends the records to the receiver and the problems to the refusal, and describes how it read them.
	// Where a team named the layout, the files may not be in it.
	read func(*parsing, []member)
}

// A scope is which files of an upload a layout reads.
type scope int

const (
	// oneFile is the file that has ids of the split. An upload with two is refused.
	oneFile scope = iota
	// recognisedFiles are all that the layout recognises, such as a file for each document.
	recognisedFiles
	// wholeUpload is every file, with its line ends untouched, once the layout recognises any.
	wholeUpload
)

// describedIf returns the description if the layout is used, and otherwise nothing.
func describedIf(isUsed bool, description string) string {
	if isUsed {
		return description
	}
	return ""
}

// A LayoutInfo describes a layout to those who choose one.
type LayoutInfo struct {
	Name        Layout
	Description string
}

// Layouts lists those of a task.
func Layouts(task corpus.Task) []LayoutInfo {
	var offered []LayoutInfo
	for _, l := range layouts {
		if description := l.describe(task); description != "" {
			offered = append(offered, LayoutInfo{l.name, description})
		}
	}
	return offered
}

// LayoutNames lists the layouts of all kinds of task, as in "table, json or xml".
func LayoutNames() string {
	var names []string
	for _, l := range layouts {
		names = append(names, string(l.name))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// ParseLayout returns the layout of that name, if the task has it.
func ParseLayout(task corpus.Task, name string) (Layout, error) {
	if name == "" || strings.EqualFold(name, "auto") {
		return "", nil
	}
	var names []string
	for _, layout := range Layouts(task) {
		if strings.EqualFold(name, string(layout.Name)) {
			return layout.Name, nil
		}
		names = append(names, string(layout.Name))
	}
	return "", fmt.Errorf("this task has no layout %s: choose from %s", Quoted(name), strings.Join(names, ", "))
}

// findLayout returns nil for the empty name.
func findLayout(name Layout) *layoutReader {
	for _, l := range layouts {
		if l.name == name {
			return l
		}
	}
	return nil
}

// recognise returns the layout of this scope that one of the files is in, or nil.
// If the team named a layout, no other is tried.
func (f *parsing) recognise(scope scope, files ...member) *layoutReader {
	for _, l := range layouts {
		isAllowed := f.layout == l || f.layout == nil && l.describe(f.task) != ""
		if !isAllowed || l.scope != scope || l.recognises == nil {
			continue
		}
		for _, file := range files {
			if l.recognises(f, file) {
				return l
			}
		}
	}
	return nil
}
