// Package baselines is the registry of the built-in systems: it finds, trains,
// saves and loads them. It knows nothing of the command line, HTTP or SQL.
package baselines

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/bayes"
	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/crf"
	"github.com/ddiboard/ddiboard/baselines/dictionary"
	"github.com/ddiboard/ddiboard/baselines/forest"
	"github.com/ddiboard/ddiboard/baselines/majority"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/pipeline"
	"github.com/ddiboard/ddiboard/baselines/rules"
	"github.com/ddiboard/ddiboard/baselines/svm"
	"github.com/ddiboard/ddiboard/baselines/vote"
	"github.com/ddiboard/ddiboard/corpus"
)

// All returns every baseline with its default settings, cheapest first.
func All() []model.Baseline {
	return []model.Baseline{
		majority.New(),
		majority.Cooccurrence(),
		rules.New(),
		dictionary.New(),
		bayes.New(),
		svm.New(),
		forest.New(),
		crf.New(),
		pipeline.Baseline{Mentions: crf.New(), Relations: svm.New()},
		bilstm.New(),
		vote.New(),
		bert.New(),
	}
}

// For returns the baselines that fit a task, cheapest first.
func For(task corpus.Task) []model.Baseline {
	return slices.DeleteFunc(All(), func(b model.Baseline) bool { return !b.Describe().Fits(task) })
}

// withMentions puts a stage before a baseline that needs mentions, if the task gives none.
// That is the baseline itself if it can find what is wanted, and else the dictionary.
func withMentions(b model.Baseline, task corpus.Task) model.Baseline {
	_, findsItsOwn := b.(pipeline.Baseline)
	if findsItsOwn || !task.Kind.AsksRelations() || task.GivesMentions() {
		return b
	}
	if task.Kind.AsksMentions() && slices.Contains(b.Describe().Kinds, corpus.Entities) {
		return pipeline.Baseline{Mentions: b, Relations: b}
	}
	return pipeline.Baseline{Mentions: dictionary.New(), Relations: b}
}

// Find returns the baseline of that name, with its default settings.
func Find(name string) (model.Baseline, error) {
	for _, b := range All() {
		if b.Describe().Name == name {
			return b, nil
		}
	}
	return nil, fmt.Errorf("no baseline is called %q: there are %s", name, names(All()))
}

func names(baselines []model.Baseline) string {
	var all []string
	for _, b := range baselines {
		all = append(all, b.Describe().Name)
	}
	return strings.Join(all, ", ")
}
