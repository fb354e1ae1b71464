package scoring_test

import (
	"reflect"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func findMeasure(t *testing.T, name string) scoring.Measure {
	t.Helper()
	measure, found := scoring.FindMeasure(name)
	if !found {
		t.Fatalf("there is no measure %q", name)
	}
	return measure
}

// A kind that names a measure or a column wrongly, or out of order, fails here.
func TestEveryKindHasItsMeasuresAndColumns(t *testing.T) {
	for _, kind := range corpus.Kinds() {
		f := kindFixture(kind)
		score := f.scorer.Count(f.split.Gold(kind)).Score()
		var names []string
		for _, line := range score.Lines() {
			names = append(names, line.Name)
		}
		if !reflect.DeepEqual(names, kind.Measures()) {
			t.Errorf("%s scores %v, want %v", kind, names, kind.Measures())
		}
		for _, column := range scoring.Columns(f.task, "") {
			if got := column.Of(&score); !column.Count && got != 1 {
				t.Errorf("%s: the gold's %s is %v, want 1", kind, column.Title, got)
			}
		}
	}
}

func TestAMeanOverTypesHasIntervalsAndTests(t *testing.T) {
	f, random := statisticsFixture()
	good, poor := f.scorer.Count(f.noisy(random, 0.05)).Counts, f.scorer.Count(f.noisy(random, 0.6)).Counts
	score := good.Score()
	for name, want := range map[string]float64{"mean_f1": score.Macro.MeanF1, "macro_f1": score.Macro.F1} {
		measure := findMeasure(t, name)
		result := good.Result(measure)
		if result.F1 != want || result.TP != score.Classification.TP {
			t.Errorf("%s is %+v, want %v", name, result, want)
		}
		interval := good.Interval(measure)
		if interval.Low >= want || interval.High <= want || interval == score.Interval {
			t.Errorf("%s of %v has the interval %+v", name, want, interval)
		}
		c := scoring.Compare(measure, good, poor)
		if !c.Significant() || c.Difference != want-poor.Result(measure).F1 {
			t.Errorf("%s compares as %+v", name, c)
		}
		if p := scoring.Compare(measure, good, good).PValue; p != 1 {
			t.Errorf("%s tells a run from itself, with p %v", name, p)
		}
	}
}

func TestStoredCountsGiveTheSameScores(t *testing.T) {
	for _, kind := range corpus.Kinds() {
		f := kindFixture(kind)
		answers := f.split.Gold(kind)
		answers[0] = f.blind.NoAnswers()[0]
		if kind.AsksMentions() {
			answers[1] = corpus.Annotations{Mentions: []corpus.Mention{{Spans: span(0, 30), Type: "brand"}}}
		}
		counts := f.scorer.Count(answers).Counts
		stored := must(counts.MarshalBinary())
		read := must(f.scorer.ReadCounts(stored))
		odd := func(d int) bool { return d%2 == 1 }
		if !reflect.DeepEqual(read.Score(), counts.Score()) {
			t.Errorf("%s: read back as %+v", kind, read.Score())
		}
		if !reflect.DeepEqual(read.Select(odd).Confusion(), counts.Select(odd).Confusion()) {
			t.Errorf("%s: a part is read back as %+v", kind, read.Select(odd).Confusion())
		}
		if _, err := f.scorer.ReadCounts(stored[:len(stored)-1]); err == nil {
			t.Errorf("%s: counts that were cut short are read", kind)
		}
		if _, err := tinyFixture(kind).scorer.ReadCounts(stored); err == nil {
			t.Errorf("%s: another gold's counts are read", kind)
		}
	}
}

// Databases hold these bytes: a document's index, two labels, the units, three ways to differ, and a count.
func TestTheStoredFormOfCountsStays(t *testing.T) {
	const stored = "\x00\x00\x00\x00" + "\x03\x00\x03\x00" + "\x03\x00\x00\x00" + "\x01\x00\x00\x00" +
		"\x00\x00\x00\x00" + "\x00\x00\x00\x00" + "\x20\x00\x00\x00" + "\x02\x00\x00\x00" +
		"\x01\x00\x00\x00" + "\x04\x00\x00\x00" + "\x03\x00\x00\x00" + "\x01\x00\x00\x00"
	counts := tinyFixture(corpus.Classification).count(t, "$1.p0,effect\n").Counts
	if got := string(must(counts.MarshalBinary())); got != stored {
		t.Errorf("stored as %q", got)
	}
}

func TestRelationsAreMatchedAsSets(t *testing.T) {
	mention := func(head, tail int, label corpus.Label) corpus.Relation {
		return corpus.Relation{Head: corpus.Argument{Mention: head}, Tail: corpus.Argument{Mention: tail}, Label: label}
	}
	concept := func(head, tail string) corpus.Relation {
		return corpus.Relation{Head: corpus.Argument{Concept: head}, Tail: corpus.Argument{Concept: tail}, Label: "int"}
	}
	type relations = []corpus.Relation
	gold := relations{mention(0, 1, "effect"), mention(0, 1, "advise"), concept("D1", "D2")}
	doc := tinySplit().Documents[0]
	doc.Pairs = nil
	split := &corpus.Split{Name: corpus.Test}
	split.Add(doc, gold)
	task := taskOf(corpus.Classification)
	task.AnyPair, task.Directed = true, true
	scorer := scoring.NewScorer(task, split)

	for _, c := range []struct {
		name       string
		run        relations
		tp, fp, fn int
	}{
		{"in any order, with repeats", relations{gold[2], gold[1], gold[0], gold[1]}, 3, 0, 0},
		{"one of two labels", relations{gold[1]}, 1, 0, 2},
		{"a right and a wrong label", relations{mention(0, 1, "mechanism"), gold[1]}, 1, 1, 2},
		{"a third label", relations{gold[0], gold[1], mention(0, 1, "int")}, 2, 1, 1},
		{"the other direction", relations{mention(1, 0, "effect"), concept("D2", "D1")}, 0, 2, 3},
		{"other concepts", relations{concept("D1", "D3"), gold[2]}, 1, 1, 2},
	} {
		got := scorer.Count(corpus.Answers{{Mentions: doc.Mentions, Relations: c.run}}).Ranking()
		if want := scoring.NewMeasures(c.tp, c.fp, c.fn); got != want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, want)
		}
	}
}
