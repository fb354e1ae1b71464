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
		case !strings.ContainsAny(fields[0][:1], "AMN#"): // attributes, normalisations and notes
			err = fmt.Errorf("%.20q is not the id of a brat annotation", fields[0])
		}
		if err != nil {
			return nil, &LineError{number, err.Error()}
		}
	}
	// Offsets count the carriage returns, unless those came later, as Git on Windows adds them.
	runes, bare := []rune(text), []rune(strings.ReplaceAll(text, "\r\n", "\n"))
	if matches(bare, mentions, 0) >= matches(runes, mentions, 0) {
		runes = bare
	}
	return d, d.placeMentions(runes, mentions)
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
	r := relation{e1: d.ID + "." + e1, e2: d.ID + "." + e2, label: parseLabel(fields[1])}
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
