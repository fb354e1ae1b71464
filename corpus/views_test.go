package corpus

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// randomSentence may be empty, or have line breaks, spans past its end and two pairs of the same mentions.
func randomSentence(random *rand.Rand, id string) Sentence {
	words := []string{"a", "β", "𝛂", "字", "e\u0301", " ", "\n", "\r\n", "zinc"}
	sentence := Sentence{ID: id}
	for range random.IntN(3) * random.IntN(6) {
		sentence.Text += words[random.IntN(len(words))]
	}
	length := utf8.RuneCountInString(sentence.Text)
	for i := range random.IntN(4) {
		m := Mention{ID: fmt.Sprint(id, ".e", i), Text: words[random.IntN(len(words))], Type: "drug"}
		for range 1 + random.IntN(2) {
			start := random.IntN(length + 3)
			m.Spans = append(m.Spans, Span{Start: start, End: start + 1 + random.IntN(4)})
		}
		if random.IntN(4) == 0 {
			m.Aliases = []string{m.ID + "x"}
		}
		sentence.Mentions = append(sentence.Mentions, m)
	}
	mentions := len(sentence.Mentions)
	for i := range random.IntN(3) * mentions {
		pair := Pair{ID: fmt.Sprint(id, ".p", i), E1: random.IntN(mentions), E2: random.IntN(mentions)}
		sentence.Pairs = append(sentence.Pairs, pair)
	}
	return sentence
}

// randomSplits may have no documents, documents with no sentences, and no pairs.
func randomSplits() []*SentenceSplit {
	random := rand.New(rand.NewPCG(5, 6))
	labels := []Label{None, None, Untyped, "effect", "advise"}
	splits := make([]*SentenceSplit, 300)
	for i := range splits {
		split := &SentenceSplit{Name: Test}
		for d := range random.IntN(4) {
			doc := SentenceDocument{ID: fmt.Sprint("d", d), Name: "name", Source: "source"}
			for s := range random.IntN(4) {
				sentence := randomSentence(random, fmt.Sprint(doc.ID, ".s", s))
				doc.Sentences = append(doc.Sentences, sentence)
				for range sentence.Pairs {
					split.Labels = append(split.Labels, labels[random.IntN(len(labels))])
				}
			}
			split.Documents = append(split.Documents, doc)
		}
		splits[i] = split
	}
	return splits
}

func TestSentencesSurviveBeingJoinedIntoDocuments(t *testing.T) {
	for _, want := range randomSplits() {
		if err := want.Check(); err != nil {
			t.Fatal(err)
		}
		split := want.Split()
		if got := split.BySentence(); !reflect.DeepEqual(got, want) {
			t.Fatalf("got  %+v\nwant %+v", got, want)
		}
		if got := Sentences(split.Documents); !reflect.DeepEqual(got, want.Sentences()) {
			t.Fatalf("the sentences of %+v changed", want)
		}
	}
}

func TestADocumentsSpansCoverWhatItsSentencesDo(t *testing.T) {
	for _, flat := range randomSplits() {
		for _, written := range flat.Documents {
			doc := written.Document()
			text := []rune(doc.Text)
			for s, bounds := range doc.Bounds {
				if got := string(text[bounds.Start:bounds.End]); got != written.Sentences[s].Text {
					t.Fatalf("%s covers %q in %q", bounds.ID, got, doc.Text)
				}
			}
			for _, m := range doc.Mentions {
				upToItsEnd := text[:doc.Bounds[m.Sentence].End]
				want := TextUnder([]rune(written.Sentences[m.Sentence].Text), doc.InSentence(m).Spans)
				if got := TextUnder(upToItsEnd, m.Spans); got != want {
					t.Fatalf("%s covers %q in its document, and %q in its sentence", m.ID, got, want)
				}
			}
		}
	}
}

func TestSentencesMayLeaveGapsInTheText(t *testing.T) {
	doc := Document{
		Text:   " βa.\n\n 𝛂b. ",
		Bounds: []SentenceBounds{{"s0", Span{1, 4}}, {"s1", Span{7, 10}}},
	}
	if got := doc.SentenceTexts(); !slices.Equal(got, []string{"βa.", "𝛂b."}) {
		t.Errorf("got %q", got)
	}
}

func TestCandidatesAndTheirLabelsFollowTheSentences(t *testing.T) {
	for _, flat := range randomSplits() {
		split := flat.Split()
		candidates := Candidates(split.Documents)
		if len(candidates) != len(flat.Labels) || CountPairs(split.Documents) != len(flat.Labels) {
			t.Fatalf("%d candidates for %d labels", len(candidates), len(flat.Labels))
		}
		for _, sentence := range flat.Sentences() {
			for _, pair := range sentence.Pairs {
				c := candidates[0]
				candidates = candidates[1:]
				inDocument := strings.HasPrefix(c.ID, c.Document.ID+".")
				if c.Pair != pair || !reflect.DeepEqual(c.Sentence, sentence) || !inDocument {
					t.Fatalf("%s is %+v", pair.ID, c)
				}
			}
		}
		answers := AnswerPairs(split.Documents, flat.Labels)
		if !reflect.DeepEqual(answers, split.Gold(Classification)) {
			t.Fatalf("the gold's labels give other answers: %+v", answers)
		}
		if got := answers.PairLabels(split.Documents); !slices.Equal(got, flat.Labels) {
			t.Fatalf("got %q, want %q", got, flat.Labels)
		}
	}
}

func TestTwoPairsOfTheSameMentionsKeepTheirOwnLabels(t *testing.T) {
	mentions := []Mention{{ID: "a", Spans: []Span{{0, 1}}}, {ID: "b", Spans: []Span{{2, 3}}}}
	sentence := Sentence{Text: "a b", Mentions: mentions, Pairs: []Pair{{"p0", 0, 1}, {"p1", 0, 1}}}
	flat := SentenceSplit{
		Documents: []SentenceDocument{{Sentences: []Sentence{sentence, sentence}}},
		Labels:    []Label{None, None, None, "effect"},
	}
	want := []Relation{{Head: Argument{Mention: 2}, Tail: Argument{Mention: 3}, Label: "effect", Pair: 3}}
	if got := flat.Split().Relations[0]; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestMentionsBySentenceBecomeAnswersAndBack(t *testing.T) {
	for _, flat := range randomSplits() {
		var found [][]Mention
		for _, sentence := range flat.Sentences() {
			found = append(found, sentence.Mentions)
		}
		split := flat.Split()
		documents := split.Blind(Task{Kind: Entities}).Documents()
		answers := AnswerSentences(documents, found)
		if !reflect.DeepEqual(answers, split.Gold(Entities)) {
			t.Fatalf("the gold's mentions give other answers: %+v", answers)
		}
		if got := answers.SentenceMentions(documents); !reflect.DeepEqual(got, found) {
			t.Fatalf("got %+v, want %+v", got, found)
		}
	}
}

func TestADocumentSurvivesItsJSON(t *testing.T) {
	for _, flat := range randomSplits() {
		for _, want := range flat.Split().Documents {
			data, err := json.Marshal(want)
			if err != nil {
				t.Fatal(err)
			}
			var got Document
			if err := json.Unmarshal(data, &got); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s gives %+v", data, got)
			}
		}
	}
}

// A stored gold's digest is of this JSON, in which null and [] differ.
func TestWhatASplitLacksIsNullInItsJSON(t *testing.T) {
	bare := SentenceDocument{ID: "d", Sentences: []Sentence{{ID: "s"}}}
	for want, documents := range map[string][]SentenceDocument{
		`null`: nil,
		`[{"id":"d","name":"","sentences":null}]`:                   {{ID: "d"}},
		`[{"id":"d","name":"","sentences":[{"id":"s","text":""}]}]`: {bare},
	} {
		flat := SentenceSplit{Name: Dev, Documents: documents}
		got, err := json.Marshal(flat.Split().BySentence())
		if err != nil || string(got) != `{"name":"dev","documents":`+want+`,"labels":null}` {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestCheckRefusesASplitThatContradictsItself(t *testing.T) {
	mentions := []Mention{{Spans: []Span{{0, 1}}}}
	for want, sentence := range map[string]Sentence{
		`"late" is of a mention`:  {Mentions: mentions, Pairs: []Pair{{"late", 0, 1}}},
		`"early" is of a mention`: {Mentions: mentions, Pairs: []Pair{{"early", -1, 0}}},
		"has no span":             {Mentions: []Mention{{}}},
		"0 labels for 1 pairs":    {Mentions: mentions, Pairs: []Pair{{}}},
	} {
		flat := SentenceSplit{Documents: []SentenceDocument{{Sentences: []Sentence{sentence}}}}
		if err := flat.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
