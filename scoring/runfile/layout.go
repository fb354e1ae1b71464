package runfile

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Layout is a way to write a run. The empty one is whichever the content shows.
type Layout string

// The layouts that a team can name.
const (
	SemEval Layout = "semeval"
	DDI2011 Layout = "ddi2011"
	Table   Layout = "table"
	BIO     Layout = "bio"
	JSON    Layout = "json"
	XML     Layout = "xml"
	Brat    Layout = "brat"
)

// A LayoutInfo describes a layout to those who choose one.
type LayoutInfo struct {
	Name        Layout
	Description string
}

// Layouts lists those of a kind of task.
func Layouts(kind corpus.Kind) []LayoutInfo {
	common := []LayoutInfo{{Table, "Any table: CSV, TSV or xlsx"}, {JSON, "JSON or JSON Lines"}, {XML, "The corpus's XML"}}
	if kind == corpus.Entities {
		return append(common, LayoutInfo{SemEval, "SemEval-2013: sentence, offsets, text, type"},
			LayoutInfo{BIO, "Tokens with BIO, IOB1 or BIOES tags"}, LayoutInfo{Brat, "An archive of brat files"})
	}
	return append(common, LayoutInfo{SemEval, "SemEval-2013: sentence, e1, e2, 0 or 1, type"},
		LayoutInfo{DDI2011, "DDIExtraction 2011: e1, e2, 0 or 1"})
}

// ParseLayout returns the layout of that name, if a task of this kind has it.
func ParseLayout(kind corpus.Kind, name string) (Layout, error) {
	if name == "" || strings.EqualFold(name, "auto") {
		return "", nil
	}
	var names []string
	for _, layout := range Layouts(kind) {
		if strings.EqualFold(name, string(layout.Name)) {
			return layout.Name, nil
		}
		names = append(names, string(layout.Name))
	}
	return "", fmt.Errorf("this task has no layout %s: choose from %s", Quoted(name), strings.Join(names, ", "))
}

// readsAs reports whether to use a layout: if one was named, only that, and else as the content suggests.
func (f *parsing) readsAs(layout Layout, suggested bool) bool {
	return f.layout == layout || f.layout == "" && suggested
}

// readMembers finds the run among the files of an upload. XML and brat have a
// file a document; in any other layout a run is one file.
func (f *parsing) readMembers(members []member) {
	if f.readsAs(Brat, f.wantsMentions() && slices.ContainsFunc(members, member.isBrat)) {
		f.readBrat(members)
		return
	}
	var documents, runs, others []member
	for _, m := range members {
		m.text = f.unfence(withLineFeeds(m.text))
		switch {
		case strings.TrimSpace(m.text) == "":
		case m.isXML() && f.readsAs(XML, true):
			documents = append(documents, m)
		case len(members) == 1 || f.refersToSplit(m.text) || f.isBareLabels(m):
			runs = append(runs, m)
		default:
			others = append(others, m)
		}
	}
	switch {
	case len(runs) > 1 || len(runs) == 1 && len(documents) > 0:
		f.Add(Place{}, "several files hold predictions (%s); send one run, as one file", memberNames(append(runs, documents...)))
	case len(runs) == 1:
		f.readText(runs[0].text)
	case len(documents) > 0:
		f.readXML(documents)
	case len(others) > 0:
		// The largest is the likeliest to be a run that has no ids, or one for something else.
		slices.SortStableFunc(others, func(a, b member) int { return cmp.Compare(len(b.text), len(a.text)) })
		f.readText(others[0].text)
		others = others[1:]
	}
	if len(others) > 0 {
		f.notice("Not read, for lack of any id of this split: " + memberNames(others) + ".")
	}
}

// isBareLabels finds predictions with no ids, beside which a file with ids may be the gold.
func (f *parsing) isBareLabels(m member) bool {
	text := strings.TrimSpace(m.text)
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return newHeading(path.Base(m.name)).has(predictedWord) && f.words.find(strings.TrimSpace(lastLine)).known
}

func memberNames(members []member) string {
	var names []string
	for _, m := range members {
		names = append(names, m.name)
	}
	return listNames(names)
}

// listNames quotes the first few.
func listNames(names []string) string {
	var shown []string
	for _, name := range names[:min(3, len(names))] {
		shown = append(shown, Quoted(name).String())
	}
	if len(names) > len(shown) {
		shown = append(shown, Plural(len(names)-len(shown), "other"))
	}
	return strings.Join(shown, ", ")
}

func (f *parsing) readText(text string) {
	body, isJSON := f.findJSON(text)
	switch {
	case strings.Contains(text, "\x00"):
		f.Add(Place{}, "the file is not text, xlsx, zip, tar or gzip; save it as one of these, and text as UTF-8 or as UTF-16 with a byte-order mark")
	case f.layout == XML:
		f.Add(Place{}, "the layout was given as xml, but the file is not XML")
	case f.readsAs(JSON, isJSON):
		f.readJSON(body)
	default:
		f.readSeparated(text)
	}
}

// withLineFeeds mends a text whose lines end in a bare CR, as Excel for Mac still offers.
// A cell of such a file may still hold a line feed.
func withLineFeeds(text string) string {
	if !strings.Contains(text, "\r") || strings.Count(text, "\r") <= 2*strings.Count(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

var fence = regexp.MustCompile("^\\s*(```+|~~~+) ?[\\w.-]*\\s*$")

// unfence takes a run out of a Markdown fence. It blanks the prose around it, so
// that lines keep their numbers, but never a line with an id: that may be a prediction.
func (f *parsing) unfence(text string) string {
	// A fence opens near the top, under a few lines of prose.
	top := text[:min(len(text), 1<<16)]
	if !strings.Contains(top, "```") && !strings.Contains(top, "~~~") {
		return text
	}
	var kept strings.Builder
	kept.Grow(len(text))
	fenced, inside := false, false
	read := 0
	for line := range strings.Lines(text) {
		read += len(line)
		switch {
		case fence.MatchString(line):
			fenced, inside = true, !inside
			kept.WriteString("\n")
		case inside || fenced && f.namesID(line):
			kept.WriteString(line)
		case !fenced && (f.namesID(line) || read > len(top)):
			return text // the run has begun, so any fence is in one of its fields
		default:
			kept.WriteString("\n")
		}
	}
	if !fenced {
		return text
	}
	return kept.String()
}
