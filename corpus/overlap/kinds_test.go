package overlap_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

func TestEveryKindsAnswersAreFoundInACopy(t *testing.T) {
	for _, x := range corpustest.AllInvented() {
		kind, stats := x.Task.Kind, x.Test.Stats()
		answers := stats.Interactions
		if kind.AsksMentions() {
			answers += stats.Mentions
		}
		if kind.AsksConcepts() {
			answers += stats.Concepts
		}
		var texts []string
		for _, doc := range x.Test.Documents {
			texts = append(texts, strings.ToUpper(doc.Text))
		}
		want := overlap.Overlap{Given: answers, Answers: answers}
		if got := shared(x.Test, kind, textSplit(texts...)); got != want {
			t.Errorf("%s: %+v of %d in a copy", x.Task.Name, got, answers)
		}
		if got := shared(x.Test, kind, x.Train); got.Given > 0 {
			t.Errorf("%s: %+v in train", x.Task.Name, got)
		}
	}
}

func TestARelationAcrossSentencesNeedsBoth(t *testing.T) {
	// The title of this document states one relation, and its next two sentences another.
	test := corpustest.Directed().Test.Select(corpus.Test, func(d int) bool { return d == 1 })
	texts := test.Documents[0].SentenceTexts()
	for want, copied := range [][]string{texts[2:], texts[1:3], texts[:3]} {
		if got := shared(test, corpus.Classification, textSplit(copied...)); got.Given != want {
			t.Errorf("%q: %+v", copied, got)
		}
	}
}
