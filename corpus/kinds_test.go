package corpus_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func TestEveryAnswerChangesTheDigestsAndNotTheBlindSplit(t *testing.T) {
	for _, x := range corpustest.AllInvented() {
		seen := map[string]string{x.Test.Digest(x.Task.Kind): "no change", x.Test.Checksum(): "no change"}
		for name, edited := range x.Edits() {
			for _, digest := range []string{edited.Digest(x.Task.Kind), edited.Checksum()} {
				if other, ok := seen[digest]; ok {
					t.Errorf("%s: %s has the digest of %s", x.Task.Name, name, other)
				}
				seen[digest] = name
			}
			if !reflect.DeepEqual(edited.Blind(x.Task), x.Test.Blind(x.Task)) || edited.Check() != nil {
				t.Errorf("%s: %s changes the blind split, or gives %v", x.Task.Name, name, edited.Check())
			}
		}
	}
}

func TestTheChecksumIsOfTheSentencesOnlyIfTheyHoldAll(t *testing.T) {
	ofSentences := func(s *corpus.Split) bool {
		return s.Checksum() == fmt.Sprintf("%x", sha256.Sum256(corpustest.Must(json.Marshal(s.BySentence()))))
	}
	if !ofSentences(builtin.Sample().Test) {
		t.Error("the sample has another checksum")
	}
	for name, change := range map[string]func(doc *corpus.Document, r *corpus.Relation){
		"a direction":     func(_ *corpus.Document, r *corpus.Relation) { r.Head, r.Tail = r.Tail, r.Head },
		"no pair":         func(_ *corpus.Document, r *corpus.Relation) { r.Pair = corpus.NoPair },
		"novelty":         func(_ *corpus.Document, r *corpus.Relation) { r.Novel = true },
		"text at the end": func(doc *corpus.Document, _ *corpus.Relation) { doc.Text += " " },
	} {
		split := builtin.Sample().Test
		change(&split.Documents[0], &split.Relations[0][0])
		if ofSentences(split) {
			t.Errorf("the checksum leaves out %s", name)
		}
	}
	none, empty := corpustest.Concepts().Test, corpustest.Concepts().Test
	empty.Relations[0] = []corpus.Relation{}
	if none.Checksum() != empty.Checksum() {
		t.Error("an empty list of relations changes the checksum")
	}
}

func TestCheckRefusesWhatWouldBreakAView(t *testing.T) {
	// A first has a split, its first document and that one's first relation.
	type first struct {
		split    *corpus.Split
		doc      *corpus.Document
		relation *corpus.Relation
	}
	for want, change := range map[string]func(f first){
		"lists of relations":           func(f first) { f.split.Relations = nil },
		"outside the text":             func(f first) { f.doc.Text = "A" },
		"in no sentence":               func(f first) { f.doc.Mentions[0].Sentence = 9 },
		"has no span":                  func(f first) { f.doc.Mentions[0].Spans = nil },
		"impossible span":              func(f first) { f.doc.Mentions[2].Spans[0].Start = 0 },
		`"1061.T1-T2" is of a mention`: func(f first) { f.doc.Pairs[0].E1 = -1 },
		"not in one sentence":          func(f first) { f.doc.Pairs[0].E2 = 2 },
		"has no label":                 func(f first) { f.relation.Label = corpus.None },
		"a concept and a mention":      func(f first) { f.relation.Tail.Concept = "D1" },
		"relation is of a mention":     func(f first) { f.relation.Tail.Mention = 99 },
		"on a pair that":               func(f first) { f.relation.Pair = -2 },
		"of other mentions":            func(f first) { f.relation.Pair = 1 },
	} {
		s := corpustest.Directed().Test
		change(first{s, &s.Documents[0], &s.Relations[0][0]})
		if err := s.Check(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestCheckPassesTheBuiltinCorpora(t *testing.T) {
	for _, name := range []string{"sample", "ddi2011", "ddi2013", "ddi2013-ner"} {
		_, c := corpustest.Load(t, name)
		for _, split := range c.Splits() {
			if err := split.Check(); err != nil || !corpus.FitsSentences(split) {
				t.Errorf("%s %s: %v, or it does not fit sentences", name, split.Name, err)
			}
		}
	}
}

func TestRelateOrdersTheArgumentsUnlessDirected(t *testing.T) {
	doc := corpus.Document{Pairs: []corpus.Pair{{E1: 0, E2: 1}, {E1: 2, E2: 1}}}
	for _, c := range []struct {
		head, tail int
		directed   bool
		want       [3]int
	}{
		{1, 0, false, [3]int{0, 1, 0}},
		{1, 0, true, [3]int{1, 0, 0}},
		{1, 2, false, [3]int{2, 1, 1}},
		{2, 0, false, [3]int{0, 2, corpus.NoPair}},
		{2, 0, true, [3]int{2, 0, corpus.NoPair}},
	} {
		r := doc.IndexPairs().Relate(c.head, c.tail, "binds", c.directed)
		if got := [3]int{r.Head.Mention, r.Tail.Mention, r.Pair}; got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
	if corpus.RelateConcepts("b", "a", "x", false) != corpus.RelateConcepts("a", "b", "x", true) {
		t.Error("the lesser concept is not the head")
	}
}

func TestDetectionMakesOneRelationOfTwoLabels(t *testing.T) {
	split := corpustest.Directed().Test
	typed, detected := split.Gold(corpus.Classification)[0], split.Gold(corpus.Detection)[0]
	if len(typed.Relations) != 3 || len(detected.Relations) != 2 {
		t.Errorf("%+v\n%+v", typed.Relations, detected.Relations)
	}
}

func TestDevGetsItsShareOfRelationsWithoutPairs(t *testing.T) {
	x := corpustest.DocumentRelations()
	training := corpus.Join(corpus.Train, x.Train, x.Dev)
	_, dev := corpus.CarveDev(training)
	for label, all := range training.Stats().ByType {
		if n := dev.Stats().ByType[label]; 10*n < all-10 || 10*n > all+10 {
			t.Errorf("dev has %d of the %d %s", n, all, label)
		}
	}
}
