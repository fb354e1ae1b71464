package scoring_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// TestMain seeds the properties. -rapid.seed still tries other seeds.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "2013"))
	must(0, flag.Set("rapid.nofailfile", "true"))
	os.Exit(m.Run())
}

// forEachKind checks a property of the kinds that the DDI tasks have.
func forEachKind(t *testing.T, property func(t *rapid.T, f fixture)) {
	for _, kind := range []corpus.Kind{corpus.Detection, corpus.Classification, corpus.Entities} {
		f := sampleFixture(kind)
		t.Run(string(kind), rapid.MakeCheck(func(t *rapid.T) { property(t, f) }))
	}
}

// drawAnswers draws a run that is right in places, and in an entities task often nearly right.
func drawAnswers(t *rapid.T, f fixture) corpus.Answers {
	gold := f.split.Gold(f.task.Kind)
	documents := f.blind.Documents()
	var labels []corpus.Label
	for _, label := range gold.PairLabels(documents) {
		choices := []corpus.Label{label, corpus.None, corpus.Untyped}
		for _, name := range f.task.Types {
			choices = append(choices, corpus.Label(name))
		}
		labels = append(labels, rapid.SampledFrom(choices).Draw(t, "label"))
	}
	if f.task.Kind.AsksRelations() {
		return corpus.AnswerPairs(documents, labels)
	}
	var found [][]corpus.Mention
	for _, mentions := range gold.SentenceMentions(documents) {
		var predicted []corpus.Mention
		for _, m := range mentions {
			for range rapid.SampledFrom([]int{1, 0, 2, 3}).Draw(t, "guesses") {
				start := max(0, m.Spans[0].Start+rapid.IntRange(-9, 9).Draw(t, "start"))
				end := max(start+1, m.Spans[0].End+rapid.IntRange(-9, 9).Draw(t, "end"))
				name := rapid.SampledFrom(append([]string{m.Type, ""}, f.task.Types...)).Draw(t, "type")
				predicted = append(predicted, corpus.Mention{Spans: span(start, end), Text: m.Text, Type: name})
			}
		}
		found = append(found, predicted)
	}
	return corpus.AnswerSentences(documents, found)
}

// drawRecords gives the answers as records of one of the layouts, with the JSON key of each field.
func drawRecords(t *rapid.T, f fixture, answers corpus.Answers) (keys []string, records [][]string) {
	if f.task.Kind == corpus.Entities {
		for line := range strings.Lines(f.write(answers)) {
			records = append(records, strings.Split(strings.TrimSpace(line), "|"))
		}
		return []string{"sentence", "charOffset", "text", "type"}, records
	}
	keys = rapid.SampledFrom([][]string{{"sentence", "e1", "e2", "ddi", "type"}, {"e1", "e2", "label"}, {"id", "label"},
		{"id", "text", "label"}}).Draw(t, "layout")
	negative := rapid.SampledFrom([]string{"null", "none", "DDI-false", "no_relation", "Other"}).Draw(t, "negative")
	labels := answers.PairLabels(f.split.Documents)
	for i, c := range corpus.Candidates(f.split.Documents) {
		e1, e2 := c.Mentions()
		if rapid.Bool().Draw(t, "swap") {
			e1, e2 = e2, e1
		}
		label := string(labels[i])
		fields := map[string]string{
			"id": c.ID, "sentence": c.Sentence.ID, "text": c.Sentence.Text, "e1": e1.ID, "e2": e2.ID,
			"ddi": fmt.Sprint(label != ""), "label": cmp.Or(label, negative),
			"type": cmp.Or(strings.TrimPrefix(label, "true"), "null"),
		}
		var record []string
		for _, key := range keys {
			record = append(record, fields[key])
		}
		records = append(records, record)
	}
	return keys, records
}

// drawFile saves records in any order, some of them twice, in one of the ways that people do.
func drawFile(t *rapid.T, keys []string, records [][]string) string {
	records = append(records, records[:rapid.IntRange(0, min(5, len(records))).Draw(t, "repeats")]...)
	records = rapid.Permutation(records).Draw(t, "order")
	separator := rapid.SampledFrom([]string{"|", "\t", ",", ";", " ", "JSON"}).Draw(t, "separator")
	order := rapid.Permutation([]int{0, 1, 2, 3, 4}[:len(keys)]).Draw(t, "columns")
	index := rapid.Bool().Draw(t, "index")
	confidence := rapid.Bool().Draw(t, "confidence")
	quoteAll := rapid.Bool().Draw(t, "quotes")
	if separator != "JSON" {
		records = append([][]string{keys}, records...)
	}
	var lines []string
	for n, record := range records {
		var cells []string
		for _, column := range order {
			switch cell := record[column]; {
			case separator == "JSON":
				cells = append(cells, fmt.Sprintf("%q: %q", keys[column], cell))
			case quoteAll || strings.ContainsAny(cell, separator+`"`):
				cells = append(cells, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`)
			default:
				cells = append(cells, cell)
			}
		}
		if separator == "JSON" {
			lines = append(lines, "{"+strings.Join(cells, ", ")+"}")
			continue
		}
		if index {
			cells = slices.Insert(cells, 0, strings.Replace(fmt.Sprint(n-1), "-1", `""`, 1))
		}
		if confidence {
			cells = append(cells, fmt.Sprint(float64(n%9)/8))
		}
		lines = append(lines, strings.Join(cells, separator))
	}
	mark := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark")
	ending := rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(t, "ending")
	return mark + strings.Join(lines, ending)
}

func TestOrderRepeatsAndLayoutNeverChangeAScore(t *testing.T) {
	forEachKind(t, func(t *rapid.T, f fixture) {
		answers := drawAnswers(t, f)
		keys, records := drawRecords(t, f, answers)
		file := drawFile(t, keys, records)
		got, want := f.scorer.Count(f.read(t, file).Answers).Score(), f.scorer.Count(answers).Score()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v, want %+v, for\n%s", got.Lines(), want.Lines(), file)
		}
	})
}

func TestPartsSumToTheTotal(t *testing.T) {
	forEachKind(t, func(t *rapid.T, f fixture) {
		table := f.scorer.Count(drawAnswers(t, f))
		score, shown := table.Score(), rapid.Uint64().Draw(t, "public share")
		partitions := map[string][]scoring.Measures{"share": {
			table.Select(func(d int) bool { return shown>>d&1 == 0 }).Ranking(),
			table.Select(func(d int) bool { return shown>>d&1 == 1 }).Score().Ranking(),
		}}
		for _, totals := range score.BySource {
			partitions["by_source"] = append(partitions["by_source"], totals.Ranking())
		}
		for _, slicing := range table.Slices() {
			for _, slice := range slicing.Slices {
				partitions[slicing.Name] = append(partitions[slicing.Name], slice.Measures)
			}
		}
		for _, m := range table.Errors(scoring.Filter{}) {
			cost := map[scoring.ErrorKind][2]int{
				scoring.FalsePositive: {1, 0},
				scoring.FalseNegative: {0, 1},
				scoring.WrongType:     {1, 1},
				scoring.WrongSpan:     {1, 1},
			}[m.Kind]
			partitions["errors"] = append(partitions["errors"], scoring.NewMeasures(0, cost[0], cost[1]))
		}
		partitions["errors"] = append(partitions["errors"], scoring.NewMeasures(score.Ranking().TP, 0, 0))
		for name, parts := range partitions {
			var tp, fp, fn int
			for _, m := range parts {
				tp, fp, fn = tp+m.TP, fp+m.FP, fn+m.FN
			}
			if sum := scoring.NewMeasures(tp, fp, fn); sum != score.Ranking() || len(partitions) != 6 {
				t.Fatalf("%s of %d partitions sums to %+v, want %+v", name, len(partitions), sum, score.Ranking())
			}
		}
	})
}

func TestGoldScoresOne(t *testing.T) {
	forEachKind(t, func(t *rapid.T, f fixture) {
		kept := rapid.Uint64().Draw(t, "documents") | 1
		f = newFixture(f.task, f.split.Select(corpus.Test, func(d int) bool { return kept>>d&1 == 1 }))
		table := f.count(t, f.write(f.split.Gold(f.task.Kind)))
		for _, line := range table.Score().Lines() {
			if line.F1 != 1 || len(table.Errors(scoring.Filter{})) > 0 {
				t.Fatalf("the gold scores %+v", line)
			}
		}
	})
}

func TestARunAgainstItselfAndTheReverseComparison(t *testing.T) {
	forEachKind(t, func(t *rapid.T, f fixture) {
		a, b := f.scorer.Count(drawAnswers(t, f)), f.scorer.Count(drawAnswers(t, f))
		c := scoring.Compare(f.measure(), a.Counts, a.Counts)
		if c.PValue != 1 || c.Difference != 0 || c.Interval != (scoring.Interval{}) {
			t.Fatalf("against itself: %+v", c)
		}
		ab, ba := scoring.Compare(f.measure(), a.Counts, b.Counts), scoring.Compare(f.measure(), b.Counts, a.Counts)
		if ab.PValue != ba.PValue || ab.Difference != -ba.Difference || ab.Interval.Low != -ba.Interval.High {
			t.Fatalf("%+v, and reversed %+v", ab, ba)
		}
	})
}
