package scoring

import (
	"path"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

func (m member) isXML() bool {
	return strings.HasPrefix(strings.TrimSpace(m.text), "<") && (strings.Contains(m.text, "</") || strings.Contains(m.text, "/>"))
}

// isJSON is not misled by a title such as "[run 1]".
func isJSON(text string) bool {
	text, isArray := strings.CutPrefix(strings.TrimSpace(text), "[")
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "{") || isArray && strings.HasPrefix(text, "]")
}

func (m member) isBrat() bool { return strings.EqualFold(path.Ext(m.name), ".ann") }

// readMembers finds the run among the files of an upload. XML and brat have a
// file a document; in any other layout a run is one file.
func (g *reading) readMembers(members []member) {
	if g.task.Kind == corpus.Entities && slices.ContainsFunc(members, member.isBrat) {
		g.readBrat(members)
		return
	}
	var documents, runs, others []member
	for _, m := range members {
		switch {
		case strings.TrimSpace(m.text) == "":
		case m.isXML():
			documents = append(documents, m)
		case len(members) == 1 || g.namesAnID(m.text):
			runs = append(runs, m)
		default:
			others = append(others, m)
		}
	}
	switch {
	case len(runs) > 1 || len(runs) == 1 && len(documents) > 0:
		g.add(place{}, "several files hold predictions (%s); send one run, as one file", listNames(append(runs, documents...)))
	case len(runs) == 1:
		g.readText(runs[0])
	case len(documents) > 0:
		for _, m := range documents {
			if len(documents) == 1 {
				m.name = ""
			}
			g.readXML(m)
		}
	case len(others) > 0:
		// The largest is the likeliest to be a run for something else, which the refusal should explain.
		g.readText(slices.MaxFunc(others, func(a, b member) int { return len(a.text) - len(b.text) }))
	}
	if len(others) > 0 {
		g.notice("Not read, for lack of any id of this split: %s.", listNames(others))
	}
}

func listNames(members []member) string {
	var names []string
	for _, m := range members[:min(3, len(members))] {
		names = append(names, quoted(m.name).String())
	}
	if len(members) > len(names) {
		names = append(names, plural(len(members)-len(names), "other"))
	}
	return strings.Join(names, ", ")
}

func (g *reading) readText(m member) {
	if strings.Contains(m.text, "\x00") {
		g.add(place{}, "the file is not text, xlsx, zip or gzip; save it as one of these, and text as UTF-8 or as UTF-16 with a byte-order mark")
		return
	}
	text := withLineFeeds(m.text)
	if body, ok := g.findJSON(text); ok {
		g.readJSON(body)
	} else {
		g.readLines(text)
	}
}

// withLineFeeds mends a text whose lines end in a bare CR, as Excel for Mac still offers.
func withLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

// findJSON looks under a title too. It blanks the title, so that lines keep their numbers.
func (r *Reader) findJSON(text string) (string, bool) {
	const longestTitle = 10
	for skipped := range longestTitle {
		if isJSON(text) {
			return strings.Repeat("\n", skipped) + text, true
		}
		title, rest, _ := strings.Cut(text, "\n")
		if len(title) > MaxLineLength || r.hasIDToken(title) {
			break
		}
		text = rest
	}
	return "", false
}
