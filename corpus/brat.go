package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus/format"
)

// readBrat reads a document in brat's standoff format: its text, and its .ann
// file. Ids are made of the document's name and brat's own ids, so that they
// stay the same when the gold is corrected.
func readBrat(name, text, annotations string, symmetric map[string]bool) (*draft, error) {
	d := &draft{Document: Document{ID: strings.Map(idRune, name), Name: name}}
	var mentions []Mention
	for record := range format.Brat(annotations) {
		if err := checkRecord(record); err != nil {
			return nil, &LineError{record.Line, err.Error()}
		}
		switch record.Kind {
		case format.Mention:
			mentions = append(mentions, d.mentionOf(record))
		case format.Relation:
			d.relations = append(d.relations, d.relationOf(record, symmetric[record.Type]))
		case format.Event:
			d.events = append(d.events, d.qualify(record.ID))
		case format.Concept:
			d.passOver("concept ids (lines that start with N)")
		case format.Attribute:
			d.passOver("attributes (lines that start with A or M)")
		}
	}
	runes := countedText(text, mentions)
	if len(runes) > 0 && string(runes[0]) == byteOrderMark {
		runes = runes[1:]
		moveBack(mentions)
	}
	d.offsets.check(runes, 0, mentions)
	if err := d.placeMentions(runes, mentions); err != nil {
		if cause := d.offsets.cause(); cause != "" {
			return nil, fmt.Errorf("%w; %s", err, cause)
		}
		return nil, err
	}
	return d, nil
}

const byteOrderMark = "\ufeff"

// countedText returns the text as its offsets count it. brat counts carriage returns and
// a byte-order mark, but Git or an editor may have added them later. The mentions decide.
func countedText(text string, mentions []Mention) []rune {
	bare := strings.ReplaceAll(text, "\r\n", "\n")
	forms := []string{bare, text, strings.TrimPrefix(bare, byteOrderMark), strings.TrimPrefix(text, byteOrderMark)}
	var best []rune
	most := -1
	for i, form := range forms {
		if slices.Contains(forms[:i], form) {
			continue
		}
		runes := []rune(form)
		if n := matches(runes, mentions, 0); n > most {
			best, most = runes, n
		}
	}
	return best
}

// moveBack makes the offsets count from after a byte-order mark, which a mention at the very start may have taken in.
func moveBack(mentions []Mention) {
	for i := range mentions {
		m := &mentions[i]
		m.Text = strings.TrimPrefix(m.Text, byteOrderMark)
		for j, span := range m.Spans {
			m.Spans[j] = Span{max(span.Start-1, 0), max(span.End-1, 0)}
		}
	}
}

func idRune(r rune) rune {
	if unicode.In(r, unicode.Letter, unicode.Digit) || r == '.' || r == '-' {
		return r
	}
	return '_'
}

// checkRecord holds gold to its format: a flaw that a run may have is an error here.
func checkRecord(record format.Record) error {
	if record.Err != nil {
		return record.Err
	}
	for _, span := range record.Spans {
		if err := span.Check(); err != nil {
			return err
		}
	}
	return nil
}

// qualify makes an id that is unique in its document unique in the corpus.
func (d *draft) qualify(id string) string { return d.ID + "." + id }

func (d *draft) mentionOf(record format.Record) Mention {
	m := Mention{ID: d.qualify(record.ID), Type: record.Type, Text: record.Text}
	for _, span := range record.Spans {
		m.Spans = append(m.Spans, Span(span))
	}
	slices.SortFunc(m.Spans, compareSpans)
	return m
}

func compareSpans(a, b Span) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

func (d *draft) relationOf(record format.Record, symmetric bool) relation {
	r := relation{e1: d.qualify(record.Head), e2: d.qualify(record.Tail), label: Label(record.Type)}
	if !symmetric {
		r.ordered, r.directed = true, record.Directed
	}
	return r
}

// placeMentions cuts the text into sentences, but never through a mention.
func (d *draft) placeMentions(text []rune, mentions []Mention) error {
	slices.SortStableFunc(mentions, func(a, b Mention) int { return slices.CompareFunc(a.Spans, b.Spans, compareSpans) })
	sentences := SplitSentences(string(text))
	for len(sentences) > 0 {
		bounds, held := sentences[0], 0
		sentences = sentences[1:]
		for ; held < len(mentions) && (len(sentences) == 0 || mentions[held].Spans[0].Start < sentences[0].Start); held++ {
			m := mentions[held]
			for _, span := range m.Spans {
				if span.End > len(text) {
					return fmt.Errorf("%s ends at %d, but the text has %d characters", m.ID, span.End, len(text))
				}
				bounds = Span{min(bounds.Start, span.Start), max(bounds.End, span.End)}
			}
			if crossed := sort.Search(len(sentences), func(i int) bool { return sentences[i].Start >= bounds.End }); crossed > 0 {
				bounds.End, sentences = max(bounds.End, sentences[crossed-1].End), sentences[crossed:]
			}
		}
		sentence := Sentence{Text: string(text[bounds.Start:bounds.End]), Mentions: append([]Mention(nil), mentions[:held]...)}
		for _, m := range sentence.Mentions {
			for i, span := range m.Spans {
				m.Spans[i] = Span{span.Start - bounds.Start, span.End - bounds.Start}
			}
		}
		d.Sentences, mentions = append(d.Sentences, sentence), mentions[held:]
	}
	if len(mentions) > 0 {
		return errors.New("it has mentions, but its text is empty")
	}
	return nil
}

// symmetricTypes lists the relations that an annotation.conf says have no direction.
func symmetricTypes(files []File) map[string]bool {
	types := map[string]bool{}
	for _, file := range files {
		if strings.HasSuffix(file.Name, "annotation.conf") {
			for _, name := range format.BratSymmetricTypes(string(file.Content)) {
				types[name] = true
			}
		}
	}
	return types
}
