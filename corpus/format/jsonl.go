package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// JSONL is a JSON object a sentence or, where a task has whole texts, a document.
const JSONL Name = "jsonl"

var jsonlFormat = definition{
	name:   JSONL,
	reader: &Reader{Title: "JSON Lines", Recognises: isJSONL, Read: readJSONLFiles},
	writer: &Writer{
		Parts:       []Part{{Suffix: ".jsonl", Write: writeJSONL}},
		Describe:    describeJSONL,
		DescribeRun: describeJSONLRun,
		ReadBack:    readBackWith(readJSONLFiles),
	},
}

// isJSONL takes a JSON array too, so that the error can say what is wrong with it.
func isJSONL(file File, _ map[string]bool) bool {
	if file.hasExtension(JSONL) {
		return true
	}
	return (file.startsWith("{") || file.startsWith("[")) && strings.Contains(file.Text, `"text"`)
}

func readJSONLFiles(files []File, take func(*Document)) error {
	return readEach(JSONL, files, take, func(file File, take func(*Document)) error {
		if err := checkUTF8(file.Text); err != nil {
			return err
		}
		for _, lines := range linesByDocument(file.Text) {
			d, err := parseJSONL(lines)
			if err != nil {
				return err
			}
			take(d)
		}
		return nil
	})
}

// A sentenceRecord is a sentenceLine, or the like of one as other tools write it.
type sentenceRecord struct {
	ID        scalar          `json:"id"`
	Document  scalar          `json:"document"`
	Name      scalar          `json:"name"`
	Source    scalar          `json:"source"`
	Text      *string         `json:"text"`
	Mentions  []mentionRecord `json:"mentions"`
	Entities  []mentionRecord `json:"entities"`
	Pairs     []pairRecord    `json:"pairs"`
	Relations []pairRecord    `json:"relations"`
	// Sentences makes it the line of a whole document.
	Sentences sentenceList `json:"sentences"`
	Concepts  conceptList  `json:"concepts"`
}

type mentionRecord struct {
	ID    scalar       `json:"id"`
	Spans []spanRecord `json:"spans"`
	spanRecord
	Text     scalar      `json:"text"`
	Type     scalar      `json:"type"`
	Label    scalar      `json:"label"`
	Aliases  []string    `json:"aliases"`
	Concepts conceptList `json:"concepts"`
}

type spanRecord struct {
	Start scalar `json:"start"`
	End   scalar `json:"end"`
}

type pairRecord struct {
	ID          scalar `json:"id"`
	E1          scalar `json:"e1"`
	E2          scalar `json:"e2"`
	Head        scalar `json:"head"`
	Tail        scalar `json:"tail"`
	Label       scalar `json:"label"`
	DDI         scalar `json:"ddi"`
	Interaction scalar `json:"interaction"`
	Type        scalar `json:"type"`
	Relation    scalar `json:"relation"`
	Directed    scalar `json:"directed"`
	HeadConcept scalar `json:"head_concept"`
	TailConcept scalar `json:"tail_concept"`
	Novel       scalar `json:"novel"`

	// flags and negated are from keys that have many names.
	flags   []scalar
	negated bool
}

// A scalar is a JSON string, number or boolean as text. Null is given, and has no text.
type scalar struct {
	text  string
	given bool
}

func (s *scalar) UnmarshalJSON(value []byte) error {
	s.given = true
	switch value[0] {
	case '"':
		if !bytes.ContainsRune(value, '\\') {
			s.text = string(value[1 : len(value)-1])
			return nil
		}
		return json.Unmarshal(value, &s.text)
	case '[':
		return &json.UnmarshalTypeError{Value: "array", Type: reflect.TypeFor[string]()}
	case '{':
		return &json.UnmarshalTypeError{Value: "object", Type: reflect.TypeFor[string]()}
	case 'n':
		return nil
	}
	s.text = WholeNumber(string(value))
	return nil
}

// linesByDocument gathers the lines of each document, wherever in the file they are.
func linesByDocument(text string) [][]numberedLine {
	var documents [][]numberedLine
	places := map[string]int{}
	for number, line := range anyLines(text) {
		line = strings.TrimSpace(line)
		var record struct {
			Document scalar `json:"document"`
		}
		_ = json.Unmarshal([]byte(line), &record) // parseJSONL says what is wrong with it
		at, known := places[record.Document.text]
		if !known {
			at = len(documents)
			places[record.Document.text] = at
			documents = append(documents, nil)
		}
		documents[at] = append(documents[at], numberedLine{number, line})
	}
	return documents
}

type numberedLine struct {
	number int
	text   string
}

// parseJSONL takes the lines of one document.
func parseJSONL(lines []numberedLine) (*Document, error) {
	d := &Document{}
	for i, line := range lines {
		record, unread, err := parseSentenceRecord([]byte(line.text))
		if err != nil {
			return nil, &LineError{line.number, err.Error()}
		}
		if i == 0 {
			d.ID = record.Document.text
			d.Name = cmp.Or(record.Name.text, d.ID)
			d.Source = record.Source.text
		}
		for _, what := range unread {
			d.noteUnread(what)
		}
		if err := d.addLine(record); err != nil {
			return nil, &LineError{line.number, err.Error()}
		}
	}
	return d, nil
}

// parseSentenceRecord also describes the keys of the line that the record has no field for.
func parseSentenceRecord(line []byte) (record sentenceRecord, unread []string, err error) {
	if line[0] == '[' {
		return record, nil, errors.New("this is a JSON array: write one object a line, with no brackets around them")
	}
	// Most lines have no other keys, and are parsed once.
	strict := json.NewDecoder(bytes.NewReader(line))
	strict.DisallowUnknownFields()
	parsed := strict.Decode(&record) == nil
	if !parsed || strict.InputOffset() < int64(len(line)) {
		record = sentenceRecord{}
		if err := json.Unmarshal(line, &record); err != nil {
			return record, nil, explainJSON(err)
		}
		unread = record.readOtherKeys(line)
	}
	if record.Text == nil || record.Document.text == "" {
		return record, nil, errors.New(`a sentence needs its "text" and the id of its "document"`)
	}
	return record, unread, nil
}

func explainJSON(err error) error {
	var mismatch *json.UnmarshalTypeError
	switch {
	case !errors.As(err, &mismatch):
		return fmt.Errorf("a line must be one JSON object: %w", err)
	case mismatch.Field == "":
		return fmt.Errorf("a line must be one JSON object, not a JSON %s", mismatch.Value)
	}
	key := strings.ReplaceAll(mismatch.Field, "spanRecord.", "")
	return fmt.Errorf("%q cannot be a JSON %s", key, mismatch.Value)
}

type jsonObject map[string]json.RawMessage

// readOtherKeys finds the pairs' flags, and describes the keys that are still unread.
// The record was parsed from the line, which so cannot fail to parse again.
func (record *sentenceRecord) readOtherKeys(line []byte) []string {
	var sentence jsonObject
	var lists struct{ Mentions, Entities, Pairs, Relations []jsonObject }
	_ = json.Unmarshal(line, &sentence)
	_ = json.Unmarshal(line, &lists)
	for i, object := range lists.Pairs {
		record.Pairs[i].takeFlags(object)
	}
	for i, object := range lists.Relations {
		record.Relations[i].takeFlags(object)
	}
	return slices.Concat(
		keysBeyond[sentenceRecord]("sentence", sentence),
		keysBeyond[mentionRecord]("mention", slices.Concat(lists.Mentions, lists.Entities)...),
		keysBeyond[pairRecord]("pair", slices.Concat(lists.Pairs, lists.Relations)...),
	)
}

// takeFlags moves the flags out of the object that the pair was parsed from.
func (p *pairRecord) takeFlags(object jsonObject) {
	for key, raw := range object {
		value := strings.Trim(string(raw), `"`)
		if negates(key, value) {
			p.negated = true
		}
		// "interaction" and "relation" can also hold a type, and have their own fields.
		own := strings.EqualFold(key, "interaction") || strings.EqualFold(key, "relation")
		if isFlag(key, value) && !own {
			p.flags = append(p.flags, scalar{strconv.FormatBool(saysYes(value)), true})
			delete(object, key)
		}
	}
}

// keysBeyond describes the keys that hold something, and for which a Record has no field.
func keysBeyond[Record any](owner string, objects ...jsonObject) []string {
	known := map[string]bool{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Record]()) {
		known[field.Tag.Get("json")] = true
	}
	var unread []string
	for _, object := range objects {
		for key, value := range object {
			empty := slices.Contains([]string{"null", `""`, "[]", "{}"}, string(value))
			if !empty && !known[strings.ToLower(key)] {
				unread = append(unread, fmt.Sprintf("the key %.40q of a %s", key, owner))
			}
		}
	}
	return unread
}

func (d *Document) addSentenceRecord(record sentenceRecord) error {
	for _, pair := range slices.Concat(record.Pairs, record.Relations) {
		d.addPairRecord(pair)
	}
	mentions := record.Mentions
	if len(mentions) == 0 {
		mentions = record.Entities
	} else if len(record.Entities) > 0 {
		d.noteUnread(`"entities" beside "mentions"`)
	}
	sentence := corpus.Sentence{ID: record.ID.text, Text: *record.Text}
	for _, m := range mentions {
		spans, err := m.spans()
		if err != nil {
			return fmt.Errorf("mention %q: %w", m.ID.text, err)
		}
		sentence.Mentions = append(sentence.Mentions, corpus.Mention{
			ID:       m.ID.text,
			Spans:    spans,
			Text:     m.Text.text,
			Type:     d.mentionType(m.Type.text, m.Label.text),
			Aliases:  m.Aliases,
			Concepts: m.Concepts.ids,
		})
		if m.Concepts.unread {
			d.noteUnread(`the key "concepts" of a mention`)
		}
	}
	d.Sentences = append(d.Sentences, sentence)
	return nil
}

func (m mentionRecord) spans() ([]corpus.Span, error) {
	records := m.Spans
	if len(records) == 0 {
		records = []spanRecord{m.spanRecord}
	}
	spans := make([]corpus.Span, len(records))
	for i, record := range records {
		if !record.Start.given || !record.End.given {
			return nil, errors.New(`it needs "spans", each with a "start" and an "end"`)
		}
		span, err := parsePossibleSpan(record.Start.text, record.End.text)
		if err != nil {
			return nil, err
		}
		spans[i] = span
	}
	return spans, nil
}

func (d *Document) addPairRecord(p pairRecord) {
	r := RawRelation{
		Sentence: len(d.Sentences),
		E1:       cmp.Or(p.E1.text, p.Head.text),
		E2:       cmp.Or(p.E2.text, p.Tail.text),
		Listed:   true,
		PairID:   p.ID.text,
		Directed: corpus.IsRelationWord(p.Directed.text),
		Negated:  p.negated,
		Novel:    parseNovelty(p.Novel.text),
	}
	if p.HeadConcept.text != "" || p.TailConcept.text != "" {
		r.E1, r.E2 = NormalConcept(p.HeadConcept.text), NormalConcept(p.TailConcept.text)
		r.OfConcepts = true
	}
	flags := append([]scalar{p.DDI, p.Interaction}, p.flags...)
	if slices.ContainsFunc(flags, func(flag scalar) bool { return saysNo(flag.text) }) {
		d.addLabelled(r, "false")
		return
	}
	fields := slices.Concat([]scalar{p.Label}, flags, []scalar{p.Type, p.Relation})
	r.Unlabelled = !slices.ContainsFunc(fields, func(field scalar) bool { return field.given })
	words := make([]string, len(fields))
	for i, field := range fields {
		words[i] = field.text
	}
	d.addLabelled(r, words...)
}
