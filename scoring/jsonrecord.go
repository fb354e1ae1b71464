package scoring

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A scalar is any JSON value as the text that a cell would hold. Null is empty,
// and an object stands for its id.
type scalar struct {
	text string
	set  bool
}

func (s *scalar) UnmarshalJSON(data []byte) (err error) {
	switch data[0] {
	case '"':
		err = json.Unmarshal(data, &s.text)
	case '{':
		var object struct{ ID string }
		_ = json.Unmarshal(data, &object) // an id that is no string names nothing
		s.text = cmp.Or(object.ID, string(data))
	case 'n':
		s.text = ""
	default:
		s.text = string(data)
	}
	s.text, s.set = strings.TrimSpace(s.text), true
	return err
}

// A jsonRecord is a pair or a mention, or a sentence or document that lists them.
type jsonRecord struct {
	ID         scalar `json:"id"`
	PairID     scalar `json:"pair_id"`
	Sentence   scalar `json:"sentence"`
	SentenceID scalar `json:"sentence_id"`
	E1         scalar `json:"e1"`
	E2         scalar `json:"e2"`

	Label       scalar `json:"label"`
	Type        scalar `json:"type"`
	Prediction  scalar `json:"prediction"`
	Pred        scalar `json:"pred"`
	DDI         scalar `json:"ddi"`
	Interaction scalar `json:"interaction"`

	jsonSpan
	Spans      []jsonSpan `json:"spans"`
	CharOffset scalar     `json:"charOffset"`
	Text       scalar     `json:"text"`

	Sentences []jsonRecord `json:"sentences"`
	Pairs     []jsonRecord `json:"pairs"`
	Mentions  []jsonRecord `json:"mentions"`
	Entities  []jsonRecord `json:"entities"`
}

// A jsonSpan excludes its end, as in the downloads.
type jsonSpan struct {
	Start scalar `json:"start"`
	End   scalar `json:"end"`
}

func (g *reading) exampleJSON() string {
	if g.task.Kind == corpus.Entities {
		return `{"sentence": ID, "start": 0, "end": 7, "type": TYPE}`
	}
	return `{"id": PAIR, "label": LABEL} or {"e1": ID, "e2": ID, "label": LABEL}`
}

// oneLabel returns the value of the keys that are set, which must agree.
func (g *reading) oneLabel(at place, values ...scalar) (label scalar, ok bool) {
	for _, value := range values {
		if !value.set {
			continue
		}
		a, aKnown := g.words.find(label.text)
		if b, bKnown := g.words.find(value.text); label.set && (a.class != b.class || aKnown != bKnown) {
			g.add(at, "the record has two labels, %s and %s; keep only the prediction", quoted(label.text), quoted(value.text))
			return label, false
		}
		label = value
	}
	return label, true
}

func (g *reading) addJSONPairs(at place, r *jsonRecord) {
	if r.Sentences != nil || r.Pairs != nil || r.Mentions != nil && !r.Label.set {
		for _, parts := range [][]jsonRecord{r.Sentences, r.Pairs} {
			for i := range parts {
				g.addJSONPairs(at, &parts[i])
			}
		}
		return
	}
	flags, labels := []scalar{r.DDI, r.Interaction}, []scalar{r.Type}
	for _, value := range []scalar{r.Label, r.Prediction, r.Pred} {
		if w, _ := g.words.find(value.text); w.binary && r.Type.set {
			flags = append(flags, value)
		} else {
			labels = append(labels, value)
		}
	}
	flag, flagOK := g.oneLabel(at, flags...)
	label, labelOK := g.oneLabel(at, labels...)
	if !flagOK || !labelOK {
		return
	}
	record := pairRecord{id: cmp.Or(r.PairID.text, r.ID.text), flag: cmp.Or(flag.text, "0"), label: label.text, hasFlag: flag.set}
	// Beside two mentions, an id may be the record's own number; and e1 may be a drug's name.
	if g.index.mentionIDs.has(r.E1.text) || record.id == "" {
		record.e1, record.e2 = r.E1.text, r.E2.text
		if !g.index.pairIDs.has(record.id) {
			record.id = ""
		}
	}
	if !flag.set && !label.set || record.id+record.e1 == "" {
		g.add(at, "the record lacks its pair or its label; write %s", g.exampleJSON())
		return
	}
	g.addPair(at, record)
}

func (g *reading) addJSONMentions(at place, sentence string, r *jsonRecord) {
	// "sentence" may be the text, and "id" the mention's own.
	for _, id := range []string{r.ID.text, r.Sentence.text, r.SentenceID.text} {
		if g.index.sentenceIDs.has(id) {
			sentence = id
		}
	}
	sentence = cmp.Or(sentence, r.SentenceID.text, r.ID.text, r.Sentence.text)
	if r.Start.set || r.End.set {
		r.Spans = append(r.Spans, r.jsonSpan)
	}
	if len(r.Spans) == 0 && !r.CharOffset.set {
		for i := range r.Sentences {
			g.addJSONMentions(at, "", &r.Sentences[i])
		}
		for _, mention := range append(r.Mentions, r.Entities...) {
			g.addJSONMentions(at, sentence, &mention)
		}
		switch listed := r.Mentions != nil || r.Entities != nil; {
		case r.Sentences != nil:
		case !listed && (r.Type.set || r.Label.set || !r.Text.set || !g.index.sentenceIDs.has(r.ID.text)):
			g.add(at, "the record has no offsets; write %s", g.exampleJSON())
		case listed && len(r.Mentions)+len(r.Entities) == 0 && !g.index.sentenceIDs.has(sentence):
			g.unknown(at, "sentence", sentence)
		case listed:
			g.lines++ // that a sentence has no mentions is a prediction too
		}
		return
	}
	label, ok := g.oneLabel(at, r.Type, r.Label, r.Prediction, r.Pred)
	if ok && !label.set {
		g.add(at, "the mention has no type; write %s", g.exampleJSON())
	} else if spans, spansOK := g.jsonSpans(at, r); ok && spansOK {
		g.addMention(at, mentionRecord{sentence, spans, r.Text.text, label.text})
	}
}

func (g *reading) jsonSpans(at place, r *jsonRecord) ([]corpus.Span, bool) {
	if len(r.Spans) == 0 {
		return g.parseOffsets(at, r.CharOffset.text, true)
	}
	spans := make([]corpus.Span, len(r.Spans))
	for i, span := range r.Spans {
		start, startErr := strconv.ParseInt(strings.TrimSuffix(span.Start.text, ".0"), 10, 31)
		end, endErr := strconv.ParseInt(strings.TrimSuffix(span.End.text, ".0"), 10, 31)
		if startErr != nil || endErr != nil {
			g.add(at, "start and end must be whole numbers, not %s and %s", quoted(span.Start.text), quoted(span.End.text))
			return nil, false
		}
		spans[i] = corpus.Span{Start: int(start), End: int(end)}
	}
	return spans, true
}
