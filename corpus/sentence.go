package corpus

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// A Sentence is a view of a part of a document, for the formats and models that
// take a sentence at a time. Its spans count from its own start.
type Sentence struct {
	ID       string    `json:"id"`
	Text     string    `json:"text"`
	Mentions []Mention `json:"mentions,omitempty"`
	Pairs    []Pair    `json:"pairs,omitempty"`
}

// Sentences cuts the document into its sentences. Each call makes them anew.
func (d *Document) Sentences() []Sentence {
	if len(d.Bounds) == 0 {
		return nil // a stored digest is of JSON that has null here
	}
	sentences := make([]Sentence, len(d.Bounds))
	for i, text := range d.SentenceTexts() {
		sentences[i] = Sentence{ID: d.Bounds[i].ID, Text: text}
	}
	// places has each mention's index in its sentence.
	places := make([]int, len(d.Mentions))
	for i, mention := range d.Mentions {
		sentence := &sentences[mention.Sentence]
		places[i] = len(sentence.Mentions)
		sentence.Mentions = append(sentence.Mentions, d.InSentence(mention))
	}
	for _, pair := range d.Pairs {
		sentence := &sentences[d.Mentions[pair.E1].Sentence]
		sentence.Pairs = append(sentence.Pairs, Pair{ID: pair.ID, E1: places[pair.E1], E2: places[pair.E2]})
	}
	return sentences
}

// SentenceTexts returns the text of each sentence.
func (d *Document) SentenceTexts() []string {
	texts := make([]string, len(d.Bounds))
	rest := d.Text
	position := 0
	for i, bounds := range d.Bounds {
		rest = rest[ByteOffset(rest, bounds.Start-position):]
		length := ByteOffset(rest, bounds.End-bounds.Start)
		texts[i] = rest[:length]
		rest = rest[length:]
		position = bounds.End
	}
	return texts
}

// SentenceAt returns the index of the last sentence that starts at or before an offset, or else 0.
func (d *Document) SentenceAt(offset int) int {
	next := sort.Search(len(d.Bounds), func(i int) bool { return d.Bounds[i].Start > offset })
	return max(next-1, 0)
}

// ByteOffset is where the nth character of text starts, or the text's end.
func ByteOffset(text string, n int) int {
	for offset := range text {
		if n <= 0 {
			return offset
		}
		n--
	}
	return len(text)
}

// InSentence returns a mention of the document as its sentence has it.
func (d *Document) InSentence(m Mention) Mention {
	m.Spans = shifted(m.Spans, -d.Bounds[m.Sentence].Start)
	m.Sentence = 0
	return m
}

// InDocument is the reverse of InSentence.
func (d *Document) InDocument(sentence int, m Mention) Mention {
	m.Spans = shifted(m.Spans, d.Bounds[sentence].Start)
	m.Sentence = sentence
	return m
}

func shifted(spans []Span, by int) []Span {
	moved := make([]Span, len(spans))
	for i, span := range spans {
		moved[i] = Span{Start: span.Start + by, End: span.End + by}
	}
	return moved
}

// A SentenceDocument is a document as the formats that list sentences have it.
type SentenceDocument struct {
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	Source    string     `json:"source,omitempty"`
	Sentences []Sentence `json:"sentences"`
}

// BySentence returns the document as its sentences.
func (d *Document) BySentence() SentenceDocument {
	return SentenceDocument{ID: d.ID, Name: d.Name, Source: d.Source, Sentences: d.Sentences()}
}

// Document joins the sentences, each on a line.
func (s SentenceDocument) Document() Document {
	doc := Document{ID: s.ID, Name: s.Name, Source: s.Source, Bounds: make([]SentenceBounds, len(s.Sentences))}
	mentions, pairs := 0, 0
	for _, sentence := range s.Sentences {
		mentions += len(sentence.Mentions)
		pairs += len(sentence.Pairs)
	}
	doc.Mentions = slices.Grow(doc.Mentions, mentions)
	doc.Pairs = slices.Grow(doc.Pairs, pairs)

	lines := make([]string, len(s.Sentences))
	start := 0
	for i, sentence := range s.Sentences {
		lines[i] = sentence.Text
		end := start + utf8.RuneCountInString(sentence.Text)
		doc.Bounds[i] = SentenceBounds{ID: sentence.ID, Span: Span{Start: start, End: end}}
		start = end + 1

		first := len(doc.Mentions)
		for _, mention := range sentence.Mentions {
			doc.Mentions = append(doc.Mentions, doc.InDocument(i, mention))
		}
		for _, pair := range sentence.Pairs {
			doc.Pairs = append(doc.Pairs, Pair{ID: pair.ID, E1: first + pair.E1, E2: first + pair.E2})
		}
	}
	doc.Text = strings.Join(lines, "\n")
	return doc
}

// Sentences lists the sentences of all the documents.
func Sentences(documents []Document) []*Sentence {
	var all []*Sentence
	for d := range documents {
		sentences := documents[d].Sentences()
		for s := range sentences {
			all = append(all, &sentences[s])
		}
	}
	return all
}

// AnswerSentences makes answers of the mentions found in each of Sentences(documents).
func AnswerSentences(documents []Document, found [][]Mention) Answers {
	answers := make(Answers, len(documents))
	for d := range documents {
		doc := &documents[d]
		for sentence, mentions := range found[:len(doc.Bounds)] {
			for _, mention := range mentions {
				answers[d].Mentions = append(answers[d].Mentions, doc.InDocument(sentence, mention))
			}
		}
		found = found[len(doc.Bounds):]
	}
	return answers
}

// SentenceMentions is the reverse of AnswerSentences.
func (a Answers) SentenceMentions(documents []Document) [][]Mention {
	var all [][]Mention
	for d := range documents {
		doc := &documents[d]
		found := make([][]Mention, len(doc.Bounds))
		for _, mention := range a[d].Mentions {
			found[mention.Sentence] = append(found[mention.Sentence], doc.InSentence(mention))
		}
		all = append(all, found...)
	}
	return all
}
