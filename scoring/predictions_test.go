package scoring_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func (run spoiltRun) digest(answers corpus.Answers) string {
	return run.scorer.PredictionsDigest(run.split.Blind(run.task), answers)
}

func TestTheDigestOfPredictionsIgnoresOrderAndRepeats(t *testing.T) {
	forEachRanking(t, func(t *testing.T, run spoiltRun) {
		other := run.repeatedAndShuffled()
		if got, want := run.digest(other), run.digest(run.answers); got != want {
			t.Fatalf("the digest is %s, want %s", got, want)
		}
	})
}

func TestTheDigestOfPredictionsFollowsEachOne(t *testing.T) {
	forEachRanking(t, func(t *testing.T, run spoiltRun) {
		gold := run.split.Gold(run.task.Kind)
		d := slices.IndexFunc(gold, func(a corpus.Annotations) bool {
			return len(a.Relations)+len(a.Concepts) > 0 || !run.task.Kind.AsksRelations() && len(a.Mentions) > 0
		})
		fewer, renamed := slices.Clone(gold), slices.Clone(gold)
		switch a := gold[d]; {
		case run.task.Kind.AsksRelations():
			fewer[d].Relations = a.Relations[1:]
			renamed[d].Relations = slices.Clone(a.Relations)
			renamed[d].Relations[0].Label = "another"
		case run.task.Kind.AsksConcepts():
			fewer[d].Concepts = a.Concepts[1:]
			renamed[d].Concepts = append(slices.Clone(a.Concepts[1:]), corpus.Concept{ID: "another"})
		default:
			fewer[d].Mentions = a.Mentions[1:]
			renamed[d].Mentions = slices.Clone(a.Mentions)
			renamed[d].Mentions[0].Type = "another"
		}
		digests := []string{run.digest(gold), run.digest(fewer), run.digest(renamed), run.digest(run.answers)}
		slices.Sort(digests)
		if len(slices.Compact(digests)) != 4 {
			t.Fatalf("different predictions share a digest: %q", digests)
		}
	})
}

func TestTheExampleAndAnEmptyRunAreKnownByTheirDigests(t *testing.T) {
	forEachRanking(t, func(t *testing.T, run spoiltRun) {
		blind := run.split.Blind(run.task)
		var file bytes.Buffer
		if err := scoring.WriteRun(&file, run.task, blind, scoring.ExampleAnswers(run.task, blind)); err != nil {
			t.Fatal(err)
		}
		read := must(scoring.NewReader(run.task, blind).ReadWith(file.Bytes(), scoring.ReadOptions{}))
		if got, want := run.digest(read.Answers), run.scorer.ExampleDigest(blind); got != want {
			t.Errorf("the example's file has the digest %s, want %s", got, want)
		}
		if got := run.digest(blind.NoAnswers()); got != scoring.NoPredictions {
			t.Errorf("an empty run has the digest %s", got)
		}
	})
}
