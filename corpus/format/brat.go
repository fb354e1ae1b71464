package format

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

// Brat reads a .ann file of brat's standoff format, whose offsets count through a whole document.
func Brat(text string) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for number, line := range Lines(text) {
			record := bratRecord(line)
			record.Line = number
			record.Source = line
			if !yield(record) {
				return
			}
		}
	}
}

var (
	errBratColumns  = errors.New("a mention needs three columns with tabs between them: id, type and offsets, text")
	errBratRelation = errors.New("a relation needs a type and two arguments, such as Arg1:T1 Arg2:T2")

	bratArgument = regexp.MustCompile(`^[^:]+:[TER]\d+$`)
)

// bratRecord goes by the first character of the line's id.
func bratRecord(line string) Record {
	id, rest := cutField(line)
	r := Record{ID: id}
	switch id[0] {
	case 'T':
		r.Kind = Mention
		r.Err = r.readBratMention(line)
	case 'R':
		r.Kind = Relation
		r.Err = r.readBratRelation(rest)
	case 'E', '*':
		r.Kind = Event
		trigger, _ := cutField(rest)
		r.Type, r.Head, _ = strings.Cut(trigger, ":")
	case 'N':
		r.Kind = Concept
		r.readBratConcept(rest)
	case 'A', 'M':
		r.Kind = Attribute
	case '#':
		r.Kind = Note
	}
	if r.Kind == Unknown || id[0] == '*' && id != "*" {
		r.Err = fmt.Errorf("%.20q is not the id of a brat annotation", id)
	}
	return r
}

// cutField takes off the first of the fields that spaces or tabs part.
func cutField(text string) (field, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// readBratMention reads "T1 TAB type 0 5;9 12 TAB text".
func (r *Record) readBratMention(line string) error {
	_, rest, _ := strings.Cut(line, "\t")
	rest, text, hasText := strings.Cut(rest, "\t")
	name, offsets, _ := strings.Cut(rest, " ")
	spans, err := bratSpans(offsets)
	r.Type = name
	r.Spans = spans
	r.Text = strings.TrimSpace(text)
	if !hasText {
		return errBratColumns
	}
	return err
}

func bratSpans(offsets string) ([]corpus.Span, error) {
	var spans []corpus.Span
	for part := range strings.SplitSeq(offsets, ";") {
		if len(spans) == MaxSpans {
			return spans, fmt.Errorf("the mention has more than %d parts, which is the limit", MaxSpans)
		}
		start, end, _ := strings.Cut(strings.TrimSpace(part), " ")
		span, err := parseSpan(start, end)
		if err != nil {
			return nil, err
		}
		spans = append(spans, span)
	}
	return spans, nil
}

// readBratRelation reads the "type Arg1:T1 Arg2:T2" after a relation's id.
func (r *Record) readBratRelation(rest string) error {
	label, rest := cutField(rest)
	first, rest := cutField(rest)
	second, rest := cutField(rest)
	if third, _ := cutField(rest); bratArgument.MatchString(third) {
		r.Kind = Event
		return nil
	}
	// Sorting by role makes the order on the line immaterial.
	headRole, head, hasHead := strings.Cut(min(first, second), ":")
	tailRole, tail, hasTail := strings.Cut(max(first, second), ":")
	if !hasHead || !hasTail {
		return errBratRelation
	}
	r.Type = label
	r.Head, r.Tail = head, tail
	r.Directed = headRole != "Arg1" || tailRole != "Arg2"
	return nil
}

// readBratConcept reads brat's "Reference T1 MESH:D1" and BioNLP's "OntoBiotope Annotation:T1 Referent:OBT:1".
func (r *Record) readBratConcept(rest string) {
	_, rest = cutField(rest)
	mention, rest := cutField(rest)
	concept, _ := cutField(rest)
	r.Head = strings.TrimPrefix(mention, "Annotation:")
	if id := NormalConcept(strings.TrimPrefix(concept, "Referent:")); id != "" {
		r.Concepts = []string{id}
	}
}
