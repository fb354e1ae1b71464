package baselines_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// isNetwork leaves out the pipeline, which is slow only on a large corpus.
func isNetwork(about model.Description) bool { return about.Slow && about.Name != "pipeline" }

// quick names the baselines that train in seconds here. The others have tests of their own.
func quick(task corpus.Task) (names []string) {
	for _, b := range baselines.For(task) {
		if about := b.Describe(); !isNetwork(about) {
			names = append(names, about.Name)
		}
	}
	return names
}

func eachQuick(t *testing.T, test func(t *testing.T, name string, data model.Data, test *corpus.Split)) {
	for _, kind := range []corpus.Kind{corpus.Detection, corpus.Classification, corpus.Entities} {
		for _, name := range quick(corpus.Task{Kind: kind}) {
			t.Run(string(kind)+"/"+name, func(t *testing.T) {
				data, split := fixture.Sample(t, kind)
				test(t, name, data, split)
			})
		}
	}
}

func train(t testing.TB, name string, data model.Data, opts model.Options) *baselines.Trained {
	t.Helper()
	trained, err := baselines.Train(t.Context(), must(baselines.Find(name)), data, opts)
	if err != nil {
		t.Fatal(err)
	}
	return trained
}

// predict also passes the answers through the official run format, as a team's would be.
func predict(t testing.TB, trained *baselines.Trained, split *corpus.Split) corpus.Answers {
	t.Helper()
	blind := split.Blind(trained.Task)
	answers, err := trained.Predict(t.Context(), trained.Task, blind, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := scoring.WriteRun(&file, trained.Task, blind, answers); err != nil {
		t.Fatal(err)
	}
	if file.Len() > 0 {
		run, err := scoring.NewReader(trained.Task, blind).Read(file.Bytes())
		if err != nil {
			t.Fatalf("the run does not read back: %v", err)
		}
		documents, scorer := blind.Documents(), scoring.NewScorer(trained.Task, split)
		if !slices.Equal(run.Answers.PairLabels(documents), answers.PairLabels(documents)) ||
			scorer.Count(run.Answers).Ranking() != scorer.Count(answers).Ranking() {
			t.Fatal("the run reads back as another")
		}
	}
	return answers
}

// floor is an F1 on the sample that only a baseline which reads the text can reach.
func floor(name string) float64 {
	if name == "majority" || name == "cooccurrence" {
		return 0
	}
	return 0.6
}

func TestEveryBaselineLearnsTheSample(t *testing.T) {
	eachQuick(t, func(t *testing.T, name string, data model.Data, test *corpus.Split) {
		trained := train(t, name, data, model.Options{})
		if f1 := scoring.NewScorer(data.Task, test).Count(predict(t, trained, test)).Ranking().F1; f1 < floor(name) {
			t.Errorf("F1 is %.3f", f1)
		}
		if dev := trained.Report.DevF1; dev == nil {
			t.Error("the report has no figure for dev")
		}
	})
}

func TestTrainingRepeatsWhateverTheThreads(t *testing.T) {
	eachQuick(t, func(t *testing.T, name string, data model.Data, _ *corpus.Split) {
		one := must(train(t, name, data, model.Options{Seed: 7, Threads: 1}).Encode())
		if many := must(train(t, name, data, model.Options{Seed: 7, Threads: 4}).Encode()); !bytes.Equal(one, many) {
			t.Error("the model files differ")
		}
	})
}

func TestTheSeedMatters(t *testing.T) {
	kinds := map[string]corpus.Kind{"svm": corpus.Detection, "forest": corpus.Detection, "crf": corpus.Entities}
	for name, kind := range kinds {
		data, _ := fixture.Sample(t, kind)
		state := func(seed uint64) []byte {
			return must(train(t, name, data, model.Options{Seed: seed}).Model.MarshalBinary())
		}
		if bytes.Equal(state(1), state(2)) {
			t.Errorf("%s ignores its seed", name)
		}
	}
}

func TestAnOrganizersOwnLabels(t *testing.T) {
	own := map[string]string{
		"mechanism": "other", "effect": "erhöht", "advise": "do not mix", "int": "other",
		"drug": "Wirkstoff", "brand": "trade name", "group": "Wirkstoff", "drug_n": "Wirkstoff",
	}
	eachQuick(t, func(t *testing.T, name string, data model.Data, test *corpus.Split) {
		for i, kind := range data.Task.Types {
			data.Task.Types[i] = own[kind]
		}
		if data.Task.Kind != corpus.Detection {
			data.Task.Types = slices.Compact(slices.Sorted(slices.Values(append(data.Task.Types, "unused"))))
		}
		for _, split := range []*corpus.Split{data.Train, data.Dev, test} {
			fixture.Relabel(split, func(label corpus.Label) corpus.Label { return corpus.Label(own[string(label)]) })
			for _, doc := range split.Documents {
				for m := range doc.Mentions {
					doc.Mentions[m].Type = own[doc.Mentions[m].Type]
				}
			}
		}
		answers := predict(t, train(t, name, data, model.Options{}), test)
		for _, label := range answers.PairLabels(test.Documents) {
			if !slices.Contains(model.Classes(data.Task), model.Class{Label: label}) || label == "unused" {
				t.Fatalf("it answers %q", label)
			}
		}
		score := scoring.NewScorer(data.Task, test).Count(answers).Score()
		f1 := score.Ranking().F1
		if name == "rules" { // it knows no other types than those of 2013
			f1 = score.Detection.F1
		}
		if f1 < floor(name) {
			t.Errorf("F1 is %.3f", f1)
		}
	})
}

func TestTinyAndOddCorpora(t *testing.T) {
	nested := fixture.Document("{Iron salts} bind {the} {Ω-3}.", "", "{A}{B}")
	mentions := nested.Mentions
	mentions[1].Spans = []corpus.Span{{Start: 0, End: 4}, {Start: 90, End: 99}}
	untyped := fixture.Split(fixture.Document("{A} blocks {B}."))
	fixture.SetLabels(untyped, corpus.Untyped)
	for title, split := range map[string]*corpus.Split{
		"no mention":      fixture.Split(fixture.Document("Nothing here.")),
		"no interaction":  fixture.Split(fixture.Document("{A} was given after {B}.")),
		"all filtered":    fixture.Split(fixture.Document("{A} or {B}")),
		"odd spans":       fixture.Split(nested),
		"an untyped pair": untyped,
	} {
		t.Run(title, func(t *testing.T) {
			eachQuick(t, func(t *testing.T, name string, data model.Data, test *corpus.Split) {
				trained := train(t, name, model.Data{Task: data.Task, Train: split}, model.Options{})
				loaded := must(baselines.Load(must(trained.Encode())))
				if !reflect.DeepEqual(predict(t, loaded, test), predict(t, trained, test)) ||
					loaded.Report.DevF1 != nil {
					t.Error("the loaded model differs, or has a figure for a dev split that was not there")
				}
				predict(t, loaded, split)
			})
		})
	}
}

// With dev's gold made unlearnable, only a model that had seen it could score on it.
func TestTheDevFigureIsOfAModelThatNeverSawDev(t *testing.T) {
	kinds := map[string]corpus.Kind{
		"svm":        corpus.Classification,
		"forest":     corpus.Classification,
		"dictionary": corpus.Entities,
		"crf":        corpus.Entities,
	}
	for name, kind := range kinds {
		data, _ := fixture.Sample(t, kind)
		data.Task.Types = append(data.Task.Types, "new")
		fixture.Relabel(data.Dev, func(corpus.Label) corpus.Label { return "new" })
		for _, doc := range data.Dev.Documents {
			for m := range doc.Mentions {
				doc.Mentions[m].Type = "new"
			}
		}
		trained := train(t, name, data, model.Options{})
		before, after := *trained.Report.DevF1, *data.DevF1(predict(t, trained, data.Dev))
		if before != 0 || after == 0 {
			t.Errorf("%s: dev F1 is %v in the report and %v of the final model, want 0 and more", name, before, after)
		}
	}
}

func TestProbabilitiesAreDistributions(t *testing.T) {
	data, test := fixture.Sample(t, corpus.Classification)
	for _, name := range []string{"naive-bayes", "svm", "forest"} {
		m := train(t, name, data, model.Options{}).Model.(model.Probabilistic)
		gold := model.Targets(data.Task, test)
		ofGold := 0.0
		for i, row := range must(m.Probabilities(t.Context(), test.Blind(data.Task), model.Options{})) {
			sum := 0.0
			for _, p := range row {
				sum += p
			}
			if !(math.Abs(sum-1) < 1e-9) || slices.Min(row) < 0 || len(row) != 5 {
				t.Fatalf("%s gives %v", name, row)
			}
			ofGold += row[gold[i]] / float64(len(gold))
		}
		if ofGold < 0.7 {
			t.Errorf("%s gives the gold a mean probability of %.2f", name, ofGold)
		}
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	kinds := map[string]corpus.Kind{"svm": corpus.Classification, "forest": corpus.Detection, "crf": corpus.Entities}
	for name, kind := range kinds {
		data, _ := fixture.Sample(t, kind)
		for _, stage := range []string{"Finding", "itting"} {
			ctx, cancel := context.WithCancel(t.Context())
			b := must(baselines.Find(name))
			_, err := baselines.Train(ctx, b, data, model.Options{Progress: func(p model.Progress) {
				if strings.Contains(p.Stage, stage) {
					cancel()
				}
			}})
			cancel()
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled at %q: %v", name, stage, err)
			}
		}
	}
}

func TestAModelWithParsesNeedsThem(t *testing.T) {
	data, test := fixture.Sample(t, corpus.Classification)
	var conllu strings.Builder // each word hangs on the one before
	for _, sentence := range corpus.Sentences(corpus.Join("", data.Train, data.Dev, test).Documents) {
		for i, token := range prep.Tokenize(sentence.Text) {
			fmt.Fprintf(&conllu, "%d\t%s\t_\t_\t_\t_\t%d\tdep\t_\t_\n", i+1, token.Text, i)
		}
		conllu.WriteString("\n")
	}
	opts := model.Options{Parses: must(prep.ReadParses(strings.NewReader(conllu.String())))}
	trained := must(baselines.Load(must(train(t, "svm", data, opts).Encode())))
	blind := test.Blind(data.Task)
	answers := must(trained.Predict(t.Context(), data.Task, blind, opts))
	if f1 := scoring.NewScorer(data.Task, test).Count(answers).Ranking().F1; f1 < floor("svm") {
		t.Errorf("F1 is %.3f", f1)
	}
	_, err := trained.Predict(t.Context(), data.Task, blind, model.Options{})
	if err == nil || !strings.Contains(err.Error(), "trained with dependency parses") {
		t.Errorf("without parses, got %v", err)
	}
}

func TestMisfitsAreRefused(t *testing.T) {
	pairs, test := fixture.Sample(t, corpus.Classification)
	mentions, _ := fixture.Sample(t, corpus.Entities)
	refused := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	svm := must(baselines.Find("svm"))
	_, err := baselines.Find("SVM ")
	refused(err, "there are majority, ")
	_, err = baselines.Train(t.Context(), svm, mentions, model.Options{})
	refused(err, "use one of dictionary, crf")
	_, err = baselines.Train(t.Context(), svm, model.Data{Task: pairs.Task}, model.Options{})
	refused(err, "no training documents")
	other := corpus.Task{Name: "other", Kind: corpus.Classification, Types: []string{"effect"}}
	trained := train(t, "svm", pairs, model.Options{})
	_, err = trained.Predict(t.Context(), other, test.Blind(other), model.Options{})
	refused(err, "cannot answer other (classification: effect)")
}
