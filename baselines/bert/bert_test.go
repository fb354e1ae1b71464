package bert

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained/pretrainedtest"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
)

func must[T any](value T, err error) T { return corpustest.Must(value, err) }

// tiny has a random encoder that knows the training data's words.
func tiny(t *testing.T, data model.Data, epochs int) *Baseline {
	words := []string{placeholder}
	for _, doc := range data.Train.Documents {
		for _, token := range prep.Tokenize(doc.Text) {
			words = append(words, token.Text)
		}
	}
	b := New()
	b.Encoder, b.Rate, b.Epochs = pretrainedtest.Write(t, words), 0.002, epochs
	return b
}

func sample(t *testing.T, kind corpus.Kind) corpustest.Invented {
	data, test := fixture.Sample(t, kind)
	data.Task.Name = string(kind)
	return corpustest.Invented{Task: data.Task, Corpus: &corpus.Corpus{Train: data.Train, Dev: data.Dev, Test: test}}
}

func dataOf(x corpustest.Invented) model.Data {
	return model.Data{Task: x.Task, Train: x.Train, Dev: x.Dev}
}

func everyKind(t *testing.T) []corpustest.Invented {
	return []corpustest.Invented{
		sample(t, corpus.Detection), sample(t, corpus.Classification), sample(t, corpus.Entities),
		corpustest.Directed(), corpustest.DocumentRelations(),
	}
}

var oneThread = model.Options{Threads: 1}

func TestEveryKindIsLearnedAndSaved(t *testing.T) {
	for _, x := range everyKind(t) {
		t.Run(x.Task.Name, func(t *testing.T) {
			b := tiny(t, dataOf(x), 20)
			result := must(b.Fit(t.Context(), dataOf(x), oneThread))
			blind := x.Test.Blind(x.Task)
			answers := must(result.Model.Predict(t.Context(), blind, oneThread))
			f1 := scoring.NewScorer(x.Task, x.Test).Count(answers).Ranking().F1
			if dev := *result.Report.DevF1; f1 < 0.6 || dev < 0.6 || len(result.Report.Curve) != b.Epochs {
				t.Errorf("F1 is %.3f, and %.3f on dev, after %v", f1, dev, result.Report.Curve)
			}
			loaded := must(New().Load(x.Task, must(result.Model.MarshalBinary())))
			if !reflect.DeepEqual(must(loaded.Predict(t.Context(), blind, model.Options{Threads: 3})), answers) {
				t.Error("the loaded model answers differently")
			}
		})
	}
}

func TestAnUncasedEncoderLearnsTypesThatOnlyCapitalsTellApart(t *testing.T) {
	doc := fixture.Document("Take {Zorb|brand} now.", "Take {zorb|drug} now.")
	brandOnly, drugOnly := fixture.Document("Take {Zorb|brand} now."), fixture.Document("Take {zorb|drug} now.")
	task := corpus.Task{Name: "names", Kind: corpus.Entities, Types: []string{"brand", "drug"}}
	data := model.Data{Task: task, Train: fixture.Split(doc), Dev: fixture.Split(brandOnly, drugOnly)}
	result := must(tiny(t, data, 100).Fit(t.Context(), data, oneThread))
	if f1 := *result.Report.DevF1; f1 != 1 {
		t.Errorf("F1 is %.3f", f1)
	}
}

func TestAResumedTrainingEndsAsAnUnbrokenOne(t *testing.T) {
	data := dataOf(sample(t, corpus.Classification))
	b := tiny(t, data, 2)
	want := must(b.Fit(t.Context(), data, oneThread))
	for stopAt := 1; stopAt <= 3; stopAt++ {
		ctx, stop := context.WithCancel(t.Context())
		checkpoint := &fixture.Checkpoint{Stop: stop, StopAt: stopAt}
		opts := model.Options{Threads: 3, Checkpoint: checkpoint}
		if _, err := b.Fit(ctx, data, opts); stopAt < 3 && !errors.Is(err, context.Canceled) {
			t.Errorf("stopped after epoch %d: %v", stopAt, err)
		}
		stop()
		got := must(b.Fit(t.Context(), data, opts))
		if !reflect.DeepEqual(got, want) || checkpoint.Saves != 3 {
			t.Errorf("stopped after epoch %d, it differs or ran %d epochs", stopAt, checkpoint.Saves)
		}
	}
}

func TestTheCheckpointOfAnotherTrainingIsNotUsed(t *testing.T) {
	data := dataOf(sample(t, corpus.Classification))
	b := tiny(t, data, 1)
	first := &fixture.Checkpoint{}
	original := must(must(b.Fit(t.Context(), data, model.Options{Checkpoint: first})).Model.MarshalBinary())
	for name, change := range map[string]func(*Baseline, *model.Data, *model.Options){
		"seed":    func(_ *Baseline, _ *model.Data, opts *model.Options) { opts.Seed++ },
		"rate":    func(b *Baseline, _ *model.Data, _ *model.Options) { b.Rate /= 2 },
		"encoder": func(b *Baseline, _ *model.Data, _ *model.Options) { b.Encoder = pretrainedtest.Write(t, nil) },
		"gold": func(_ *Baseline, data *model.Data, _ *model.Options) {
			*data = dataOf(sample(t, corpus.Classification))
			fixture.Relabel(data.Train, func(corpus.Label) corpus.Label { return "int" })
		},
	} {
		settings, changed := *b, data
		opts := model.Options{Checkpoint: &fixture.Checkpoint{State: first.State}}
		change(&settings, &changed, &opts)
		if bytes.Equal(must(must(settings.Fit(t.Context(), changed, opts)).Model.MarshalBinary()), original) {
			t.Errorf("another %s gives the checkpoint's model", name)
		}
	}
}

// With dev's gold made unlearnable, only a model that had seen it could score on it.
func TestTheDevFigureIsOfAModelThatNeverSawDev(t *testing.T) {
	data := dataOf(sample(t, corpus.Classification))
	data.Task.Types = append(data.Task.Types, "new")
	fixture.Relabel(data.Dev, func(corpus.Label) corpus.Label { return "new" })
	b := tiny(t, data, 3)
	b.FinalEpochs = 20
	result := must(b.Fit(t.Context(), data, oneThread))
	after := *data.DevF1(must(result.Model.Predict(t.Context(), data.Dev.Blind(data.Task), oneThread)))
	if before := *result.Report.DevF1; before != 0 || after == 0 {
		t.Errorf("dev F1 is %v in the report and %v of the final model, want 0 and more", before, after)
	}
}

func TestOddMentionsAndLongSentencesAreAnswered(t *testing.T) {
	odd := fixture.Document("{KRX1|Chemical} {kinase|Gene} {binds|Gene} {Ω±3|Chemical}.", "",
		"{ |Gene}{\u200b|Chemical}",
		"{A|Chemical}{B|Gene} "+strings.Repeat("and then {C|Chemical} met {D|Gene} ", 30))
	odd.Mentions[1].Spans = odd.Mentions[0].Spans
	odd.Mentions[2].Spans = []corpus.Span{{Start: 2, End: 11}, {Start: 13, End: 14}}
	for m := range odd.Mentions {
		odd.Mentions[m].Concepts = []string{odd.Mentions[m].ID}
	}
	for _, x := range everyKind(t) {
		data := model.Data{Task: x.Task, Train: fixture.Split(odd), Dev: &corpus.Split{}}
		result := must(tiny(t, data, 1).Fit(t.Context(), data, oneThread))
		for _, split := range []*corpus.Split{data.Train, x.Test, fixture.Split(fixture.Document(""))} {
			answers := must(result.Model.Predict(t.Context(), split.Blind(x.Task), oneThread))
			if len(answers) != len(split.Documents) || result.Report.DevF1 != nil {
				t.Errorf("%s: %d documents have %d answers", x.Task.Name, len(split.Documents), len(answers))
			}
		}
	}
}

func TestWhatCannotBeLearnedOrLoadedIsRefused(t *testing.T) {
	data := dataOf(sample(t, corpus.Classification))
	b := tiny(t, data, 1)
	state := must(must(b.Fit(t.Context(), data, oneThread)).Model.MarshalBinary())
	other := data.Task
	other.Types = slices.Clone(other.Types[:2])
	if _, err := b.Load(other, state); err == nil || !strings.Contains(err.Error(), "do not fit") {
		t.Errorf("a model of other classes gives %v", err)
	}
	data.Train = fixture.Split(fixture.Document("{A} or {B}"))
	if _, err := b.Fit(t.Context(), data, oneThread); err == nil || !strings.Contains(err.Error(), "nothing to learn") {
		t.Errorf("a split whose pairs are all filtered gives %v", err)
	}
	b.Batch = 1
	if _, err := b.Fit(t.Context(), data, oneThread); err == nil || !strings.Contains(err.Error(), "--batch is 1") {
		t.Errorf("a batch of 1 gives %v", err)
	}
}
