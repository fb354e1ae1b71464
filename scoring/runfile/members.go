package runfile

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// readMembers finds the run among the files of an upload, and has its layout read it.
func (f *parsing) readMembers(members []member) {
	members = withoutBackups(members)
	if l := cmp.Or(f.layout, f.recognise(wholeUpload, members...)); l != nil && l.scope == wholeUpload {
		l.read(f, members)
		return
	}
	found := f.sortMembers(members)
	unread := found.others
	switch {
	case len(found.runs) > 1 || len(found.runs) == 1 && len(found.documents) > 0:
		names := memberNames(slices.Concat(found.runs, found.documents))
		f.Add(Place{}, "several files hold predictions (%s); send one run, as one file", names)
	case len(found.runs) == 1:
		f.readOneFile(found.runs[0])
	case len(found.documents) > 0:
		found.documentLayout.read(f, found.documents)
	case len(unread) > 0:
		// The largest is the likeliest to be a run that has no ids, or one for something else.
		slices.SortStableFunc(unread, func(a, b member) int { return cmp.Compare(len(b.text), len(a.text)) })
		f.readOneFile(unread[0])
		unread = unread[1:]
	}
	if len(unread) > 0 {
		f.notice("Not read, for lack of any id of this split: " + memberNames(unread) + ".")
	}
}

// withoutBackups leaves out what an editor put beside a file: run.txt.bak or run.bak, and Office's
// lock ~$run.csv. A backup without its original is what the team meant to send.
func withoutBackups(members []member) []member {
	if len(members) == 1 {
		return members
	}
	originals := map[string]bool{}
	for _, m := range members {
		if m.extension() != ".bak" {
			originals[m.name], originals[m.stem()] = true, true
		}
	}
	return slices.DeleteFunc(members, func(m member) bool {
		return m.extension() == ".bak" && originals[m.stem()] || strings.HasPrefix(path.Base(m.name), "~$")
	})
}

// sortedMembers are the files of an upload that are not blank.
type sortedMembers struct {
	// documents are one run together, in documentLayout.
	documents      []member
	documentLayout *layoutReader
	// runs could each be the whole run, and others have no id of the split.
	runs, others []member
}

func (f *parsing) sortMembers(members []member) sortedMembers {
	var found sortedMembers
	for _, m := range members {
		m.text = f.stripFence(f.withLineFeeds(m.text))
		if strings.TrimSpace(m.text) == "" {
			continue
		}
		l := f.recognise(recognisedFiles, m)
		found.documentLayout = cmp.Or(found.documentLayout, l)
		switch {
		case l != nil && l == found.documentLayout:
			found.documents = append(found.documents, m)
		case l != nil || len(members) == 1 || f.refersToSplit(m.text) || f.isBareLabels(m):
			found.runs = append(found.runs, m)
		default:
			found.others = append(found.others, m)
		}
	}
	return found
}

func (f *parsing) readOneFile(file member) {
	if strings.Contains(file.text, "\x00") {
		f.Add(Place{}, "the file is not text, xlsx, zip, tar or gzip; "+
			"save it as one of these, and text as UTF-8 or as UTF-16 with a byte-order mark")
		return
	}
	l := cmp.Or(f.layout, f.recognise(oneFile, file), tableLayout)
	l.read(f, []member{file})
}

// isBareLabels finds predictions with no ids, beside which a file with ids may be the gold.
func (f *parsing) isBareLabels(m member) bool {
	text := strings.TrimSpace(m.text)
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return newHeading(path.Base(m.name)).has(predictedWord) && f.labels.find(strings.TrimSpace(lastLine)).known
}

func memberNames(members []member) string {
	var names []string
	for _, m := range members {
		names = append(names, m.name)
	}
	return listNames(names)
}

// hasBareReturns finds a text whose lines end in a bare CR, as Excel for Mac still offers.
// A cell of such a file may still hold a line feed.
func hasBareReturns(text string) bool {
	return strings.Contains(text, "\r") && strings.Count(text, "\r") > 2*strings.Count(text, "\n")
}

// withLineFeeds mends such a text.
func (f *parsing) withLineFeeds(text string) string {
	if !hasBareReturns(text) {
		return text
	}
	for start := 0; start < len(text); start += MaxLineLength {
		f.write(strings.ReplaceAll(text[start:min(start+MaxLineLength, len(text))], "\r", "\n"))
	}
	return f.written()
}
