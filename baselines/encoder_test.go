package baselines_test

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/vote"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

// tinyBERT learns from nothing, so it needs a higher rate and more steps than a pretrained encoder does.
func tinyBERT(t *testing.T, data model.Data) bert.Baseline {
	b := *bert.New()
	b.Encoder = fixture.Encoder(t, data.Train)
	b.Rate, b.Epochs, b.Batch = 0.003, 10, 128
	return b
}

func tinyVote(t *testing.T, data model.Data) *vote.Baseline {
	b := vote.New()
	b.Networks.WordSize, b.Networks.Hidden, b.Networks.Epochs, b.Networks.Rate = 8, 4, 2, 0.05
	b.BERT = tinyBERT(t, data)
	b.BERT.Epochs = 2
	return b
}

func TestBERTLearnsEveryKindOfTaskThatHasMentions(t *testing.T) {
	for _, x := range invented() {
		t.Run(x.Task.Name, func(t *testing.T) {
			b := tinyBERT(t, dataOf(x))
			trained, err := baselines.Train(t.Context(), &b, dataOf(x), model.Options{})
			if x.Task.Kind == corpus.Concepts {
				if err == nil || !strings.Contains(err.Error(), "bert does not fit") {
					t.Errorf("the error is %v", err)
				}
				return
			}
			answers := predict(t, must(trained, err), x.Test)
			f1 := rankingF1(x, answers)
			t.Log(f1)
			if f1 < 0.6 || trained.Report.DevF1 == nil {
				t.Errorf("F1 is %.3f, and the report %+v", f1, trained.Report)
			}
			if !reflect.DeepEqual(predict(t, must(baselines.Load(must(trained.Encode()))), x.Test), answers) {
				t.Error("the loaded model answers differently")
			}
		})
	}
}

// trainUntil returns the model's state, and the stages that it began in turn. It is stopped at the named one.
func trainUntil(
	t *testing.T, b model.Baseline, data model.Data, checkpoint model.Checkpoint, stopAt string,
) (state []byte, stages []string, err error) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	opts := model.Options{Checkpoint: checkpoint, Progress: func(p model.Progress) {
		stages = append(stages, p.Stage)
		if stopAt != "" && strings.HasPrefix(p.Stage, stopAt) {
			stop()
		}
	}}
	trained, err := baselines.Train(ctx, b, data, opts)
	if err != nil {
		return nil, nil, err
	}
	return must(trained.Model.MarshalBinary()), slices.Compact(stages), nil
}

func TestAModelWithBERTAsAPartResumes(t *testing.T) {
	sample, _ := fixture.Sample(t, corpus.Classification)
	endToEnd := dataOf(corpustest.EndToEnd())
	twoStages := tinyBERT(t, endToEnd)
	twoStages.Epochs = 2
	for _, c := range []struct {
		baseline model.Baseline
		data     model.Data
		part     string
	}{{tinyVote(t, sample), sample, "bert"}, {&twoStages, endToEnd, "Relations"}} {
		want, _, err := trainUntil(t, c.baseline, c.data, nil, "")
		if err != nil {
			t.Fatal(err)
		}
		folder := t.TempDir()
		checkpoint := model.CheckpointFile(filepath.Join(folder, "run.checkpoint"))
		_, _, err = trainUntil(t, c.baseline, c.data, checkpoint, c.part+": Epoch 2")
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("the error is %v", err)
		}
		got, stages, err := trainUntil(t, c.baseline, c.data, checkpoint, "")
		repeated := slices.ContainsFunc(stages, func(stage string) bool { return strings.Contains(stage, "Epoch 1") })
		if err != nil || repeated || !slices.Equal(got, want) {
			t.Errorf("it ends otherwise, or with the error %v, after %q", err, stages)
		}
		if err := checkpoint.Remove(); err != nil || len(must(filepath.Glob(folder+"/*"))) > 0 {
			t.Errorf("files are left, with the error %v", err)
		}
	}
}

func TestAnEncoderHasAThirdOfTheVote(t *testing.T) {
	data, test := fixture.Sample(t, corpus.Classification)
	with := tinyVote(t, data)
	plain := vote.New()
	plain.Networks = with.Networks
	probabilities := func(b model.Baseline, format int) [][]float64 {
		file := must(must(baselines.Train(t.Context(), b, data, model.Options{})).Encode())
		// A program that knows no encoder reads up to format 2.
		if got := int(file[len("ddiboard model\n")+3]); got != format {
			t.Errorf("%+v is written in format %d, want %d", b, got, format)
		}
		loaded := must(baselines.Load(file)).Model.(model.Probabilistic)
		return must(loaded.Probabilities(t.Context(), test.Blind(data.Task), model.Options{}))
	}
	others, alone := probabilities(plain, 1), probabilities(&with.BERT, 3)
	for pair, row := range probabilities(with, 3) {
		for class, got := range row {
			if want := (2*others[pair][class] + alone[pair][class]) / 3; math.Abs(got-want) > 1e-9 {
				t.Fatalf("pair %d has %v for class %d, want %v", pair, got, class, want)
			}
		}
	}
}
