package runfile

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus/format"
)

const (
	// searchedLines is how far into a file the first id of the split is looked for.
	searchedLines = 20000
	// sampledLines with ids settle the separator.
	sampledLines = 10
)

// isIDOrTag reports whether a value shows its line to be a prediction: an id of the split, or a token's tag.
func (f *parsing) isIDOrTag(value string) bool { return f.isID(value) || f.isTag(value) }

// findSeparator picks the separator that brings out the most ids and tags.
// An id alone on its line, as a negative pair may be, speaks for none of them.
func (f *parsing) findSeparator(text string) (s separator, ok bool) {
	var found [len(separators)]int
	var cells []string
	searched, sampled := 0, 0
	for _, line := range format.Lines(text) {
		before := found
		for i := range found {
			s := separator(separators[i])
			if i > 0 && s.index(line) < 0 {
				continue
			}
			cells = s.splitUnwrapped(cells[:0], line)
			for position, cell := range cells {
				// After a line's first id, a number is likelier a word of its text.
				if found[i] > before[i] && f.mayBeNumberedID(cell) {
					continue
				}
				if f.isID(cell) || position > 0 && f.isTag(cell) {
					ok = true
					found[i] += oneIf(len(cells) > 1)
				}
			}
		}
		searched++
		sampled += oneIf(found != before)
		if searched == searchedLines || sampled == sampledLines {
			break
		}
	}
	return separator(separators[slices.Index(found[:], slices.Max(found[:]))]), ok
}

// refersToSplit reports whether a text, in any layout, could be a run on the split.
func (f *parsing) refersToSplit(text string) bool {
	_, ok := f.findSeparator(text)
	return ok || f.namesID(text[:min(len(text), MaxLineLength)])
}

func (f *parsing) namesID(text string) bool {
	for token := range idTokens(text) {
		if f.isID(token) {
			return true
		}
	}
	return false
}

// idTokens are what could be ids in a line of any layout.
func idTokens(line string) iter.Seq[string] {
	return strings.FieldsFuncSeq(line, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("|,;\"'[]{}()\ufeff", r)
	})
}

// looksLikeID tells DDI-DrugBank.d1.s0, by its last part, from a word, a number or a heading such as e1.
func looksLikeID(token string) bool {
	part := token[strings.LastIndexByte(token, '.')+1:]
	return len(part) > 1 && len(part) < len(token) && unicode.IsLetter(rune(part[0])) &&
		unicode.IsDigit(rune(part[len(part)-1])) && strings.IndexByte(token, ' ') < 0
}

// hasNumberedIDs finds the tasks whose ids are often bare numbers, as PubMed's are.
func (f *parsing) hasNumberedIDs() bool {
	return f.byDocument || f.task.Format == string(format.SemEval2010)
}

func (f *parsing) mayBeNumberedID(token string) bool {
	return f.hasNumberedIDs() && token != "" && strings.Trim(token, "0123456789") == ""
}

// explainLines says what is wrong with a file that has no id of the split in any field.
func (f *parsing) explainLines(text string) {
	started, others := false, 0
	for number, line := range format.Lines(text) {
		id, isFirst := "", true
		for token := range idTokens(line) {
			isNumbered := isFirst && len(token) > 1 && token != line && f.mayBeNumberedID(token)
			if looksLikeID(token) || f.receiver.Excused(token) || isNumbered {
				id = token
				break
			}
			isFirst = false
		}
		switch {
		case id != "" && !f.isID(id):
			started = true
			f.receiver.Unknown(Place{Line: number}, "id", id)
		case id != "" || started:
			f.Add(Place{Line: number}, "%s is not a prediction; a line should look like %s", Quoted(line), f.example)
		default:
			others++
		}
	}
	switch {
	case started || f.Failed():
	case strings.Contains(text, uncalculated):
		f.Add(Place{}, "%s", uncalculatedAdvice)
	case strings.HasPrefix(text, "T1\t") && f.wantsMentions(), strings.HasPrefix(text, "R1\t"):
		f.Add(Place{}, "%s", bratAdvice)
	case f.wantsMentions() && others > 1:
		f.Add(Place{}, "no line has an id of this split, or a token with a tag such as O or B-%s; "+
			"a line should look like %s", f.labels.someType(), f.example)
	case others > 1 || f.labels.find(strings.TrimSpace(text)).known:
		f.Add(Place{}, "no line has an id of this split, and labels alone are ambiguous; add the ids, as in %s",
			f.example)
	}
}
