package overlap_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// textSplit is a split of these sentences, with no annotations.
func textSplit(texts ...string) *corpus.Split {
	doc := corpus.SentenceDocument{ID: "other"}
	for _, text := range texts {
		doc.Sentences = append(doc.Sentences, corpus.Sentence{Text: text})
	}
	return corpustest.SplitOf(corpus.Test, doc)
}

// shared counts the answers of test that lie in the other split's text.
func shared(test *corpus.Split, kind corpus.Kind, other *corpus.Split) overlap.Overlap {
	return overlap.NewFingerprint(test, kind).Overlap(overlap.NewFingerprint(other, corpus.Entities))
}

func TestACopyIsFoundHoweverItIsWritten(t *testing.T) {
	test := builtin.Sample().Test
	var texts, paired []string
	for _, sentence := range corpus.Sentences(test.Documents) {
		texts = append(texts, sentence.Text)
		if len(sentence.Pairs) > 0 {
			paired = append(paired, sentence.Text)
		}
	}
	whole := strings.Join(texts, "\n")
	tokenise := strings.NewReplacer(".", " . ", "-", " - ")
	dropStops := strings.NewReplacer(".", "", ";", "")
	isStop := func(r rune) bool { return r == '.' || r == ';' }
	for name, copied := range map[string]*corpus.Split{
		"only sentences with pairs": textSplit(paired...),
		"as one sentence":           textSplit(whole),
		"in capitals, tokenised":    textSplit(tokenise.Replace(strings.ToUpper(whole))),
		"cut at every stop":         textSplit(strings.FieldsFunc(whole, isStop)...),
		"without punctuation":       textSplit(strings.Split(dropStops.Replace(whole), "\n")...),
	} {
		if got := shared(test, corpus.Classification, copied); got != (overlap.Overlap{Given: 38, Answers: 38}) {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if got := shared(test, corpus.Entities, builtin.Sample().Train); got != (overlap.Overlap{Given: 0, Answers: 107}) {
		t.Errorf("with no copy: %+v", got)
	}
}

func TestASharedHeadingIsNoCopy(t *testing.T) {
	test := textSplit("Zorbamide: its levels rise when it is taken with a meal.")
	test.Documents[0].Mentions = []corpus.Mention{{Spans: corpustest.Spans(0, 9)}}
	other := textSplit("Zorbamide: no study has been made in children.")
	if got := shared(test, corpus.Entities, other); got != (overlap.Overlap{Given: 0, Answers: 1}) {
		t.Errorf("%+v", got)
	}
}
