package format

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file knows what BioC's parts mean. Its XML and its JSON are both read into biocNodes.

// MaxBioCParts is how many elements, or JSON values, one BioC document may have.
const MaxBioCParts = 1_000_000

var (
	errBioCParts = fmt.Errorf("a document has more than %d parts, which is the limit", MaxBioCParts)
	// errStopped ends a walk whose caller wants no more records.
	errStopped = errors.New("stopped")
)

// A biocNode is a document, passage, sentence, annotation, location, relation, or a relation's node.
type biocNode struct {
	name     string
	line     int
	infons   []infon
	children []*biocNode

	id, offset, length, text, refid, role string
}

// An infon is a key and a value. Each corpus chooses its own keys.
type infon struct{ key, value string }

// set takes what XML has as an attribute or as an element's text. It ignores other names.
func (n *biocNode) set(name, value string) {
	switch name {
	case "id":
		n.id = strings.TrimSpace(value)
	case "offset":
		n.offset = value
	case "length":
		n.length = value
	case "text":
		n.text = value
	case "refid":
		n.refid = strings.TrimSpace(value)
	case "role":
		n.role = strings.ToLower(value)
	}
}

func (n *biocNode) childrenCalled(name string) []*biocNode {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *biocNode) bool { return child.name != name })
}

// A biocWalker gives each document of a file to visit, and returns the first error.
type biocWalker func(text string, visit func(document *biocNode) error) error

func biocRecords(text string, walk biocWalker) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		err := walk(text, func(document *biocNode) error {
			for _, record := range document.records() {
				if !yield(record) {
					return errStopped
				}
			}
			return nil
		})
		if fault, ok := errors.AsType[*LineError](err); ok {
			yield(Record{Line: fault.Line, Err: errors.New(fault.Message)})
		}
	}
}

// records returns those of a document, its text first.
func (n *biocNode) records() []Record {
	if n.id == "" {
		return []Record{{Line: n.line, Err: errors.New("a document needs an id")}}
	}
	var passages, annotations []Record
	var collect func(parent *biocNode)
	collect = func(parent *biocNode) {
		for _, child := range parent.children {
			switch child.name {
			case "passage", "sentence":
				if len(child.childrenCalled("sentence")) == 0 {
					passages = append(passages, child.passage())
				}
				collect(child)
			case "annotation":
				annotations = append(annotations, child.annotation())
			case "relation":
				annotations = append(annotations, child.relation())
			}
		}
	}
	collect(n)
	mendEscapedTitle(passages, annotations)
	markOverlaps(passages)
	records := append(passages, annotations...)
	for i := range records {
		records[i].Document = n.id
	}
	return records
}

func (n *biocNode) passage() Record {
	r := Record{Kind: Passage, Line: n.line, Text: n.text, IsSentence: n.name == "sentence"}
	offset, ok := ParseOffset(n.offset)
	if !ok || offset < 0 {
		r.Err = fmt.Errorf("a %s needs an offset from the start of its document, and %.20q is none", n.name, n.offset)
	}
	r.Offset = offset
	return r
}

var xmlEntities = strings.NewReplacer("&", "&amp;", "'", "&apos;", `"`, "&quot;", "<", "&lt;", ">", "&gt;")

// mendEscapedTitle undoes a fault of BC5CDR's files, where the offset of an abstract counts
// an apostrophe of the title as its XML entity, and those of the annotations count it as one character.
func mendEscapedTitle(passages, annotations []Record) {
	if len(passages) != 2 || passages[0].Offset != 0 {
		return
	}
	title, abstract := passages[0].Text, &passages[1]
	if abstract.Offset != utf8.RuneCountInString(xmlEntities.Replace(title))+1 {
		return
	}
	mended := utf8.RuneCountInString(title) + 1
	if mended == abstract.Offset {
		return
	}
	asStated := []rune(strings.Repeat(" ", abstract.Offset) + abstract.Text)
	fits := func(r Record) bool {
		if len(r.Spans) != 1 || r.Spans[0].End-r.Spans[0].Start > len(r.Text) {
			return false
		}
		return isPossible(r.Spans[0]) && spansHold(asStated, r.Spans, r.Text)
	}
	fitting, inAbstract := 0, 0
	for _, r := range annotations {
		if len(r.Spans) > 0 && r.Spans[0].Start >= mended {
			inAbstract++
		}
		if fits(r) {
			fitting++
		}
	}
	if 2*fitting <= inAbstract {
		abstract.Offset = mended
	}
}

func markOverlaps(passages []Record) {
	end := 0
	for i := range passages {
		p := &passages[i]
		if p.Err == nil && p.Offset < end {
			p.Err = overlapError(p.Offset, end)
		}
		end = p.Offset + utf8.RuneCountInString(p.Text)
	}
}

func (n *biocNode) annotation() Record {
	r := Record{Kind: Mention, Line: n.line, ID: n.id, Text: n.text}
	for _, in := range n.infons {
		switch key := strings.ToLower(in.key); key {
		case "type":
			r.Type = in.value
		case "identifier", "concept_id", "mesh":
			r.Concepts = append(r.Concepts, SplitConcepts(in.value)...)
		case "omim", "chebi":
			r.Concepts = append(r.Concepts, inDatabase(strings.ToUpper(key), SplitConcepts(in.value))...)
		case "compositerole":
			// BC5CDR repeats the parts of "renal and hepatic failure", which its scorer does not count.
			if in.value == "IndividualMention" {
				return Record{Kind: Note, Line: n.line}
			}
		default:
			r.noteInfon(in, "an annotation")
		}
	}
	r.Concepts = withoutRepeats(r.Concepts)
	r.Spans, r.Err = biocSpans(n.childrenCalled("location"))
	if r.Err == nil && r.Spans == nil {
		r.Kind = Concept
	}
	return r
}

// inDatabase writes bare numbers as PubTator does: OMIM:215600.
func inDatabase(database string, ids []string) []string {
	for i, id := range ids {
		if isNumber(id) {
			ids[i] = database + ":" + id
		}
	}
	return ids
}

func biocSpans(locations []*biocNode) ([]corpus.Span, error) {
	if len(locations) > MaxSpans {
		return nil, fmt.Errorf("the mention has more than %d parts, which is the limit", MaxSpans)
	}
	var spans []corpus.Span
	for _, location := range locations {
		start, hasStart := ParseOffset(location.offset)
		length, hasLength := ParseOffset(location.length)
		if !hasStart || !hasLength {
			return nil, fmt.Errorf("a location needs two numbers, not the offset %.20q and the length %.20q",
				location.offset, location.length)
		}
		spans = append(spans, corpus.Span{Start: start, End: start + length})
	}
	return spans, nil
}

// relation takes its arguments from BioRED's infons, from BC5CDR's, or else from its nodes.
func (n *biocNode) relation() Record {
	r := Record{Kind: Relation, Line: n.line, ID: n.id}
	var heads, tails, others []string
	for _, in := range n.infons {
		switch strings.ToLower(in.key) {
		case "type", "relation", "relation type":
			r.Type = cmp.Or(r.Type, in.value)
		case "entity1", "chemical":
			heads = append(heads, in.value)
		case "entity2", "disease":
			tails = append(tails, in.value)
		case "entity3":
			others = append(others, in.value)
		case "novel":
			if r.Novel = parseNovelty(in.value); r.Novel == nil {
				r.noteInfon(in, "a relation")
			}
		default:
			r.noteInfon(in, "a relation")
		}
	}
	nodes := n.childrenCalled("node")
	switch {
	case len(heads)+len(tails)+len(others) > 2:
		r.Kind = Event
	case len(heads) == 1 && len(tails) == 1:
		r.OfConcepts = true
		r.Head, r.Tail = NormalConcept(heads[0]), NormalConcept(tails[0])
	case len(nodes) > 2:
		r.Kind = Event
	case len(nodes) == 2:
		r.Head, r.Tail = headAndTail(nodes[0], nodes[1])
	default:
		r.Err = errors.New("a relation needs two nodes, or the infons entity1 and entity2, or Chemical and Disease")
	}
	if r.Kind == Relation && r.Type == "" {
		r.Type = string(corpus.Untyped)
	}
	return r
}

// headAndTail goes by the roles, as in Arg1 and Arg2, so that the order of the nodes is immaterial.
func headAndTail(a, b *biocNode) (head, tail string) {
	if a.role != "subject" && (b.role == "subject" || b.role < a.role) {
		a, b = b, a
	}
	return a.refid, b.refid
}

// noteInfon passes over a run's confidence.
func (r *Record) noteInfon(in infon, owner string) {
	if in.value != "" && !strings.EqualFold(in.key, "score") && !strings.EqualFold(in.key, "confidence") {
		r.Unread = append(r.Unread, fmt.Sprintf("the infon %.40q of %s", in.key, owner))
	}
}
