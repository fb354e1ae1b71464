package web

import (
	"html/template"
	"math"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/training"
)

type baselinesPage struct {
	*training.Baselines
	// Busy says that some baseline runs or waits its turn, and Unplanned that no process is to train some.
	Busy, Unplanned bool
}

func showBaselines(r *request) error {
	found, err := r.Training.Baselines(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	page := baselinesPage{Baselines: found}
	for _, b := range found.List {
		switch {
		case b.NeedsEncoder && (b.State == "" || b.Unattended):
			// Its own row says what it takes.
		case b.State == "" || b.Unattended:
			page.Unplanned = true
		case b.State == store.TrainingWaiting || b.State == store.TrainingRunning:
			page.Busy = true
		}
	}
	return render(r, "baselines", heading{Title: "Baselines", Task: &found.Task, Tab: "baselines"}, page)
}

type baselinePage struct {
	training.Baseline
	Hidden    bool
	Chart     template.HTML
	Sentences []attentionSentence
	// Format is that of the downloads which the offline commands read.
	Format format.Name
}

// An attentionSentence shows where a network looked.
type attentionSentence struct {
	PairID, Gold, Predicted string
	Words                   []attentionWord
}

// shades are the weights, as multiples of an even share, above which a word gets the next Level.
var shades = []float64{0.6, 1.2, 1.8, 2.7, 4}

// An attentionWord's Level goes from 0 to 5.
type attentionWord struct {
	model.WordWeight
	Level     int
	Candidate bool
}

func showBaseline(r *request) error {
	found, err := r.Training.Baseline(r, r.viewer, r.task(), r.http.Param("name"))
	if err != nil {
		return err
	}
	page := baselinePage{Baseline: found.List[0], Hidden: found.Hidden}
	page.Format = found.Task.Formats[0]
	if page.Format.Writer().ReadBack == nil {
		page.Format = format.JSONL
	}
	if len(page.Curve) > 0 {
		page.Chart = learningCurve(page.Report)
	}
	for _, example := range page.Attention {
		page.Sentences = append(page.Sentences, attentionOf(example, found.Task.Spec.Words()))
	}
	return render(r, "baseline", heading{Title: page.Name, Task: &found.Task, Tab: "baselines"}, page)
}

func learningCurve(report model.Report) template.HTML {
	epochs := make([]chart.Epoch, len(report.Curve))
	for i, epoch := range report.Curve {
		epochs[i] = chart.Epoch(epoch)
		if report.DevF1 == nil {
			epochs[i].DevF1 = math.NaN()
		}
	}
	return chart.LearningCurve(epochs).SVG()
}

func attentionOf(example model.AttentionExample, words corpus.Words) attentionSentence {
	sentence := attentionSentence{
		PairID: example.PairID, Gold: labelName(example.Gold, words), Predicted: labelName(example.Predicted, words),
	}
	for i, word := range example.Words {
		level, _ := slices.BinarySearch(shades, word.Weight*float64(len(example.Words)))
		sentence.Words = append(sentence.Words, attentionWord{word, level, i == example.First || i == example.Second})
	}
	return sentence
}

func labelName(label corpus.Label, words corpus.Words) string {
	switch label {
	case corpus.None:
		return "no " + words.Relation
	case corpus.Untyped:
		return words.Relation
	}
	return string(label)
}

func (r *request) doneWithTraining(err error, notice string) error {
	return r.done(err, "/tasks/"+r.task()+"/baselines", notice)
}

func cancelTraining(r *request) error {
	err := r.Training.Cancel(r, r.viewer, r.task(), r.http.Param("name"))
	return r.doneWithTraining(err, "The training is canceled.")
}

func retryTraining(r *request) error {
	name := r.http.Param("name")
	const queued = "The training is back in the queue."
	if err := r.Training.Restart(r, r.viewer, r.task(), name); err != nil {
		return r.doneWithTraining(err, queued)
	}
	found, err := r.Training.Baseline(r, r.viewer, r.task(), name)
	if err != nil {
		return err
	}
	if found.List[0].Unattended {
		const notice = "No running server or worker trains this baseline, so it will not start until one does."
		return r.doneWithTraining(nil, notice)
	}
	if found.List[0].NeedsEncoder {
		return r.doneWithTraining(nil, "The training is in the queue. It can take an hour or more.")
	}
	return r.doneWithTraining(nil, queued)
}
