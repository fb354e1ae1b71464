package format

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// PubTator has a line for a document's title, its abstract, and each of its mentions and relations.
const PubTator Name = "pubtator"

var pubTatorFormat = definition{
	name:    PubTator,
	detect:  isPubTator,
	records: pubTatorRecords,
	reader:  &Reader{Title: "PubTator", Recognises: byContent(hasPubTatorText), Read: readPubTatorFiles},
	writer:  pubTatorWriter,
}

var (
	pubTatorText    = regexp.MustCompile(`^\s*([^|\s]+)\|([ta])\|`)
	pubTatorMention = regexp.MustCompile(`^[^\t]+\t\d+\t\d+\t[^\t]+\t[^\t]+`)

	errPubTatorLine = errors.New("a line must be ID|t|title, ID|a|abstract, or columns with tabs between them: " +
		"ID, start, end, text, type and concept for a mention; ID, label and two concepts for a relation")
	errPubTatorMention = errors.New(
		"a mention needs five or six columns with tabs between them: document, start, end, text, type, concept")
)

func hasPubTatorText(text string) bool {
	return slices.ContainsFunc(firstLines(text), pubTatorText.MatchString)
}

func isPubTator(text string) bool {
	lines := firstLines(text)
	return hasPubTatorText(text) || len(lines) > 0 && pubTatorMention.MatchString(lines[0])
}

func readPubTatorFiles(files []File, take func(*Document)) error {
	if err := checkAllUTF8(files); err != nil {
		return err
	}
	return assembleFiles(PubTator, pubTatorRecords, files, take)
}

func pubTatorRecords(text string) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		var last Record
		parse := func(line string) []Record {
			match := pubTatorText.FindStringSubmatch(line)
			if match == nil {
				return []Record{pubTatorAnnotation(line)}
			}
			passage := Record{Kind: Passage, Document: match[1], Text: line[len(match[0]):]}
			if match[2] == "a" && last.Document == passage.Document {
				passage.Offset = last.Offset + utf8.RuneCountInString(last.Text) + 1
			}
			last = passage
			return []Record{passage}
		}
		recordsByLine(text, parse)(yield)
	}
}

func pubTatorAnnotation(line string) Record {
	if strings.HasPrefix(line, "#") {
		return Record{Kind: Note}
	}
	cells := columns(line)
	if len(cells) < 4 || cells[0] == "" {
		return Record{Err: errPubTatorLine}
	}
	if isMentionRow(cells) {
		return pubTatorMentionRecord(cells)
	}
	return pubTatorRelationRecord(cells)
}

// isMentionRow allows for a label or a concept that is a number, and for one damaged offset.
func isMentionRow(cells []string) bool {
	hasStart, hasEnd := isNumber(cells[1]), isNumber(cells[2])
	if hasStart && hasEnd {
		return true
	}
	hasType := len(cells) >= 6 && !isNumber(cells[4]) && parseNovelty(cells[4]) == nil
	return hasType && (hasStart || hasEnd)
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil
}

// pubTatorMentionRecord passes over a seventh column: a run's confidence, or the parts of a composite mention.
func pubTatorMentionRecord(cells []string) Record {
	r := Record{Kind: Mention, Document: cells[0], Text: cells[3]}
	span, err := parseSpan(cells[1], cells[2])
	if err != nil {
		r.Err = err
		return r
	}
	r.Spans = []corpus.Span{span}
	if len(cells) < 5 {
		r.Err = errPubTatorMention
		return r
	}
	r.Type = cells[4]
	if len(cells) > 5 {
		r.Concepts = SplitConcepts(cells[5])
	}
	return r
}

func pubTatorRelationRecord(cells []string) Record {
	r := Record{Kind: Relation, Document: cells[0], Type: cells[1], OfConcepts: true}
	r.Head, r.Tail = NormalConcept(cells[2]), NormalConcept(cells[3])
	for _, cell := range cells[4:] {
		novel := parseNovelty(cell)
		switch {
		case novel != nil:
			r.Novel = novel
		case IsListedID(cell):
			r.Kind = Event
			r.ID = r.Type
		case cell != "" && !isNumber(cell):
			r.Unread = []string{"a column after the two concepts of a relation"}
		}
	}
	return r
}
