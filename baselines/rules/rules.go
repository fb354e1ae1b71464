// Package rules finds interactions by trigger words, negation and lists. Its
// rules were written against the training documents, and it learns no weights.
package rules

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/majority"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

const about = "Folds each list of drugs into one word, and says that two drugs interact if all of these hold:\n\n" +
	"1. They have different names, and are not in the same list.\n" +
	"2. They are in one clause: no *whereas*, *but* or colon stands between them.\n" +
	"3. Something links them: a word of change (*increases*), *interacts*, *with*, a word of giving " +
	"(*receiving*), or *and* in a\n" +
	"   clause about taking them together. Only a word of change or *interacts* reaches past another " +
	"drug, and only past one.\n" +
	"4. The clause has a trigger: advice (*caution*), a change, a caused effect, or *interact*.\n" +
	"5. The clause is not negated, unless it gives advice (*should not be given with*).\n\n" +
	"The type comes from the triggers too: advice, then words of pharmacokinetics for a mechanism, then a " +
	"bare *interacts*, and else an effect.\n" +
	"On a task with other types than those of 2013, every interaction gets the commonest type. Nothing " +
	"else is learned from the training data."

// Baseline is `rules`.
type Baseline struct{}

// New returns `rules`.
func New() Baseline { return Baseline{} }

// Describe implements model.Baseline.
func (Baseline) Describe() model.Description {
	return model.Description{
		Name:     "rules",
		Summary:  "Trigger words, negation and lists, with no training",
		About:    about,
		Kinds:    model.RelationKinds(),
		ForDrugs: true,
	}
}

// Train implements model.Baseline.
func (Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	return model.FitTwice(ctx, data, opts, func(split *corpus.Split) (model.Model, error) {
		return ruleBook{data.Task, majority.Commonest(data.Task, split, true).Label}, nil
	})
}

// Load implements model.Baseline.
func (Baseline) Load(task corpus.Task, state []byte) (model.Model, error) {
	return ruleBook{task, corpus.Label(state)}, nil
}

type ruleBook struct {
	task corpus.Task
	// fallback replaces a type that the task does not have.
	fallback corpus.Label
}

func (r ruleBook) MarshalBinary() ([]byte, error) { return []byte(r.fallback), nil }

func (r ruleBook) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	classes := model.Classes(r.task)
	var labels []corpus.Label
	for part := range model.Parts(blind.Documents()) {
		instances, err := prep.Prepare(ctx, part, opts.Parses)
		if err != nil {
			return nil, err
		}
		for i := range instances {
			label := judge(&instances[i])
			if !slices.Contains(classes, model.Class{Label: label}) {
				label = r.fallback
			}
			labels = append(labels, label)
		}
	}
	return corpus.AnswerPairs(blind.Documents(), labels), nil
}

// judge answers with a type of the 2013 corpus, or None.
func judge(in *prep.Instance) corpus.Label {
	if in.Dropped != prep.Kept {
		return corpus.None
	}
	view := in.Folded()
	start, end := view.First, view.Second
	for start > 0 && !endsClause(view.Tokens[start-1]) {
		start--
	}
	for end < len(view.Tokens) && !endsClause(view.Tokens[end]) {
		end++
	}
	has := cuesIn(view.Tokens[start:end])
	switch {
	case !linked(view.Tokens[min(view.First+1, view.Second):view.Second], has):
		return corpus.None
	case has[prep.Advice] && (!has[prep.Negation] || has[prep.Together] || has[prep.Give]):
		return "advise"
	case has[prep.Negation]:
		return corpus.None
	case has[prep.Change] && has[prep.Kinetics]:
		return "mechanism"
	case has[prep.Change], has[prep.Cause] && has[prep.Effect]:
		return "effect"
	case has[prep.Interact] && !has[prep.Study]:
		return "int"
	}
	return corpus.None
}

// linked reports whether the tokens between two drugs tie them together.
func linked(between []prep.Token, clause map[prep.Cue]bool) bool {
	others, with := 0, false
	for _, token := range between {
		if endsClause(token) {
			return false
		}
		if token.IsMention() {
			others++
		}
		with = with || token.Word == "with"
	}
	has := cuesIn(between)
	switch {
	case has[prep.Change] || has[prep.Interact]:
		return others <= 1
	case len(between) == 1 && between[0].Word == "and":
		return clause[prep.Together] || clause[prep.Interact]
	}
	return others == 0 && (with || has[prep.Together] || has[prep.Give])
}

func endsClause(token prep.Token) bool {
	return token.Word == ":" || prep.CueOf(token.Word) == prep.Clause
}

func cuesIn(tokens []prep.Token) map[prep.Cue]bool {
	has := map[prep.Cue]bool{}
	for _, token := range tokens {
		has[prep.CueOf(token.Word)] = true
	}
	return has
}
