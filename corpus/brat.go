package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// readBrat reads a document in brat's standoff format: its text, and its .ann
// file. Ids are made of the document's name and brat's own ids, so that they
// stay the same when the gold is corrected.
func readBrat(name, text, annotations string, symmetric map[string]bool) (*draft, error) {
	d := &draft{Document: Document{ID: strings.Map(idRune, name), Name: name}}
	var mentions []Mention
	number := 0
	for line := range strings.Lines(annotations) {
		number++
		fields := strings.Fields(line)
		var err error
		switch {
		case len(fields) == 0:
		case fields[0][0] == 'T':
			var m Mention
			m, err = bratMention(line)
			m.ID = d.ID + "." + fields[0]
			mentions = append(mentions, m)
		case fields[0][0] == 'R':
			err = d.addBratRelation(fields, symmetric)
		case fields[0][0] == 'E' || fields[0] == "*":
			d.events = append(d.events, d.ID+"."+fields[0])
		case fields[0][0] == 'N':
			d.passOver("concept ids (lines that start with N)")
		case fields[0][0] == 'A' || fields[0][0] == 'M':
			d.passOver("attributes (lines that start with A or M)")
		case fields[0][0] != '#': // an annotator's note
			err = fmt.Errorf("%.20q is not the id of a brat annotation", fields[0])
		}
		if err != nil {
			return nil, &LineError{number, err.Error()}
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

// bratMention reads "T1 TAB type 0 5;9 12 TAB text".
func bratMention(line string) (Mention, error) {
	columns := strings.SplitN(strings.TrimRight(line, "\r\n"), "\t", 3)
	if len(columns) < 3 {
		return Mention{}, errors.New("a mention needs three columns with tabs between them: id, type and offsets, text")
	}
	kind, offsets, _ := strings.Cut(columns[1], " ")
	m := Mention{Type: kind, Text: strings.TrimSpace(columns[2])}
	for part := range strings.SplitSeq(offsets, ";") {
		start, end, _ := strings.Cut(strings.TrimSpace(part), " ")
		span, err := parseSpan(start, end)
		if err != nil {
			return m, err
		}
		m.Spans = append(m.Spans, span)
	}
	slices.SortFunc(m.Spans, compareSpans)
	return m, nil
}

func compareSpans(a, b Span) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

// addBratRelation reads "R1 type Arg1:T1 Arg2:T2".
func (d *draft) addBratRelation(fields []string, symmetric map[string]bool) error {
	if len(fields) < 4 || !strings.Contains(fields[2], ":") || !strings.Contains(fields[3], ":") {
		return errors.New("a relation needs a type and two arguments, such as Arg1:T1 Arg2:T2")
	}
	// Sorting by role makes the order on the line immaterial.
	role1, e1, _ := strings.Cut(min(fields[2], fields[3]), ":")
	role2, e2, _ := strings.Cut(max(fields[2], fields[3]), ":")
	r := relation{e1: d.ID + "." + e1, e2: d.ID + "." + e2, label: Label(fields[1])}
	if !symmetric[fields[1]] {
		r.ordered, r.directed = true, role1 != "Arg1" || role2 != "Arg2"
	}
	d.relations = append(d.relations, r)
	return nil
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
			for line := range strings.Lines(string(file.Content)) {
				if strings.Contains(line, "<REL-TYPE>:symmetric") {
					types[strings.Fields(line)[0]] = true
				}
			}
		}
	}
	return types
}
