package baselines_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
)

// invented lists a small task of each form that is not model.LikeDDI.
func invented() []corpustest.Invented {
	fromText := corpustest.DocumentRelations()
	fromText.Task.Name = "from-text"
	fromText.Task.GiveMentions = false
	return append(corpustest.AllInvented(), fromText, eitherWay())
}

// eitherWay is a task like SemEval-2010's. Its mentions are of one type, so only the words tell a
// relation's direction, and in "the X of the Y" only the mentions' own. Some are what the drug filter drops.
func eitherWay() corpustest.Invented {
	task := corpus.Task{
		Name: "either-way", Kind: corpus.Classification, Types: []string{"cause", "part"},
		Directed: true, RankBy: "mean_f1", Dialect: corpus.SemEval,
	}
	patterns := []struct {
		text  string
		class model.Class
	}{
		{"The {smoke} led to the {alarm} on day %d.", model.Class{Label: "cause"}},
		{"The {smoke} came from the {alarm} on day %d.", model.Class{Label: "cause", Reversed: true}},
		{"We saw the {handle} of the {door} on day %d.", model.Class{Label: "part"}},
		{"We saw the {ring} of the {keys} on day %d.", model.Class{Label: "part", Reversed: true}},
		{"We saw the {owner} of the {shop} on day %d.", model.Class{}},
		{"Then {fear} bred {fear} on day %d.", model.Class{Label: "cause"}},
		{"A {car} ({wheel}) broke on day %d.", model.Class{Label: "part", Reversed: true}},
	}
	split := func(name string, from, to int) *corpus.Split {
		split := &corpus.Split{Name: name}
		for n := from; n < to; n++ {
			pattern := patterns[n%len(patterns)]
			doc := fixture.Named(fmt.Sprint("d", n), fmt.Sprintf(pattern.text, n))
			var gold []corpus.Relation
			if class := pattern.class; class.Reversed {
				gold = append(gold, doc.IndexPairs().Relate(1, 0, class.Label, true))
			} else if class.Label != corpus.None {
				gold = append(gold, doc.Relate(0, class.Label))
			}
			split.Add(doc, gold)
		}
		return split
	}
	return corpustest.Invented{Task: task, Corpus: &corpus.Corpus{
		Train: split(corpus.Train, 0, 70), Dev: split(corpus.Dev, 70, 84), Test: split(corpus.Test, 84, 98),
	}}
}

func dataOf(x corpustest.Invented) model.Data {
	return model.Data{Task: x.Task, Train: x.Train, Dev: x.Dev}
}

func eachInvented(t *testing.T, test func(t *testing.T, name string, x corpustest.Invented)) {
	for _, x := range invented() {
		for _, name := range quick(x.Task) {
			t.Run(x.Task.Name+"/"+name, func(t *testing.T) { test(t, name, x) })
		}
	}
}

func rankingF1(x corpustest.Invented, answers corpus.Answers) float64 {
	return scoring.NewScorer(x.Task, x.Test).Count(answers).Ranking().F1
}

func TestEachKindHasItsBaselines(t *testing.T) {
	want := map[string]string{
		"directed":           "majority cooccurrence naive-bayes svm forest",
		"either-way":         "majority cooccurrence naive-bayes svm forest",
		"end-to-end":         "cooccurrence pipeline",
		"concepts":           "majority dictionary",
		"document-relations": "cooccurrence naive-bayes svm forest",
		"from-text":          "cooccurrence naive-bayes svm forest",
	}
	for _, x := range invented() {
		if got := strings.Join(quick(x.Task), " "); got != want[x.Task.Name] {
			t.Errorf("%s has %s", x.Task.Name, got)
		}
	}
	_, err := baselines.Train(t.Context(), must(baselines.Find("rules")), dataOf(eitherWay()), model.Options{})
	if err == nil || !strings.Contains(err.Error(), "written for the DDI challenges") {
		t.Errorf("rules gives %v", err)
	}
}

func TestEveryKindIsLearned(t *testing.T) {
	eachInvented(t, func(t *testing.T, name string, x corpustest.Invented) {
		trained := train(t, name, dataOf(x), model.Options{Threads: 1})
		file := must(trained.Encode())
		answers := predict(t, must(baselines.Load(file)), x.Test)
		if !reflect.DeepEqual(answers, predict(t, trained, x.Test)) {
			t.Error("the loaded model differs")
		}
		if !bytes.Equal(file, must(train(t, name, dataOf(x), model.Options{Threads: 4}).Encode())) {
			t.Error("the model depends on the threads")
		}
		least := 0.85
		if floor(name) == 0 {
			least = 0.1
		}
		if name == "majority" && x.Task.Kind.AsksRelations() {
			least = 0
		}
		if f1, dev := rankingF1(x, answers), *trained.Report.DevF1; f1 < least || dev < least {
			t.Errorf("F1 is %.3f, and %.3f on dev", f1, dev)
		}
	})
}

// Only a relation across sentences is out of a pair model's reach.
func TestEveryRelationOnAPairIsFound(t *testing.T) {
	network := bilstm.New()
	network.WordSize, network.Hidden, network.Epochs, network.MinEpochs = 16, 16, 80, 80
	network.Rate, network.Dropout = 0.01, 0
	for _, x := range []corpustest.Invented{corpustest.Directed(), eitherWay()} {
		for _, b := range []model.Baseline{must(baselines.Find("svm")), must(baselines.Find("forest")), network} {
			trained := must(baselines.Train(t.Context(), b, dataOf(x), model.Options{Threads: 1}))
			for d, answer := range predict(t, must(baselines.Load(must(trained.Encode()))), x.Test) {
				want := slices.DeleteFunc(slices.Clone(x.Test.Relations[d]), x.Test.Documents[d].CrossesSentences)
				if !slices.Equal(answer.Relations, want) {
					t.Errorf("%s on document %d: got %v, want %v", trained.Baseline, d, answer.Relations, want)
				}
			}
		}
	}
}

// Without the relations across sentences, or without second labels, recall would be under 0.9.
func TestConceptsAreRelatedAcrossSentencesWithTheirNovelty(t *testing.T) {
	x := corpustest.DocumentRelations()
	answers := predict(t, train(t, "svm", dataOf(x), model.Options{}), x.Test)
	got := scoring.NewScorer(x.Task, x.Test).Count(answers).Score().Novelty
	if got.Recall < 0.95 || got.Precision < 0.95 {
		t.Errorf("got %+v", got)
	}
}

func TestOddMentionsAndTinyCorporaOfEveryKind(t *testing.T) {
	odd := fixture.Document("{KRX1|Chemical} {kinase|Gene} {binds|Gene} {it|Chemical}.", "So {ZAB2|Gene} rose.")
	odd.Mentions[1].Spans = odd.Mentions[0].Spans
	odd.Mentions[2].Spans = []corpus.Span{{Start: 2, End: 11}}
	odd.Mentions[3].Spans[0].End += 4 // into the next sentence
	for m := range odd.Mentions {
		odd.Mentions[m].Concepts = []string{fmt.Sprint("D", m)}
	}
	eachInvented(t, func(t *testing.T, name string, x corpustest.Invented) {
		splits := []*corpus.Split{fixture.Split(odd), fixture.Split(fixture.Document("Nothing here.")), x.Dev}
		for _, learned := range splits {
			trained := train(t, name, model.Data{Task: x.Task, Train: learned}, model.Options{})
			loaded := must(baselines.Load(must(trained.Encode())))
			for _, asked := range splits {
				got := must(loaded.Predict(t.Context(), x.Task, asked.Blind(x.Task), model.Options{}))
				want := must(trained.Predict(t.Context(), x.Task, asked.Blind(x.Task), model.Options{}))
				if len(got) != len(asked.Documents) || !reflect.DeepEqual(got, want) {
					t.Errorf("the loaded model gives %v, want %v", got, want)
				}
			}
		}
	})
}

func TestAModelRefusesATaskOfAnotherForm(t *testing.T) {
	x := corpustest.Directed()
	trained := train(t, "svm", dataOf(x), model.Options{})
	x.Task.Directed = false
	_, err := trained.Predict(t.Context(), x.Task, x.Test.Blind(x.Task), model.Options{})
	if err == nil || !strings.Contains(err.Error(), "only one of them has directed relations") {
		t.Errorf("got %v", err)
	}
}
