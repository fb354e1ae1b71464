package scoring_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// flawed has a wrong type, a false positive and a false negative, in that order.
const flawed = "$1.p0,int\n$1.p1,effect\n"

func TestPairMeasures(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	score := f.count(t, "$1.p0|1|effect\n$1.p1|1|effect\n$2.p0|1|null\n").Score()
	want := scoring.PairMeasures{Measures: scoring.NewMeasures(2, 1, 0), TN: new(1), Accuracy: new(0.75)}
	if !reflect.DeepEqual(*score.Detection, want) {
		t.Errorf("detection %+v", score.Detection)
	}
	want = scoring.PairMeasures{Measures: scoring.NewMeasures(1, 2, 1), TN: new(1), Accuracy: new(0.5)}
	if !reflect.DeepEqual(*score.Classification, want) {
		t.Errorf("classification %+v", score.Classification)
	}
	if m := score.Macro; m.Precision != 0.125 || m.Recall != 0.25 || !near(m.F1, 1.0/6) || !near(m.MeanF1, 1.0/6) {
		t.Errorf("macro %+v", m)
	}
	got := fmt.Sprint(score.Subsets())
	if got != "[source:Labels source:Papers type:advise type:effect type:int type:mechanism]" {
		t.Errorf("cuts %s", got)
	}
	for cut, want := range map[scoring.Subset]scoring.Measures{
		"":                             score.Ranking(),
		scoring.SourceSubset("Papers"): scoring.NewMeasures(0, 1, 1),
		scoring.TypeSubset("effect"):   scoring.NewMeasures(1, 1, 0),
	} {
		if got, ok := score.Subset(cut); !ok || got != want {
			t.Errorf("cut %q is %+v, want %+v", cut, got, want)
		}
	}
	for _, cut := range []scoring.Subset{"type:none", "source:", "effect"} {
		if _, ok := score.Subset(cut); ok {
			t.Errorf("cut %q exists", cut)
		}
	}
}

func TestScoreJSON(t *testing.T) {
	for kind, want := range map[corpus.Kind]string{
		corpus.Detection: "by_source detection interval notices ranking signature split task",
		corpus.Classification: "by_source by_type classification detection interval macro notices " +
			"ranking signature split task",
		corpus.Entities: "by_source by_type exact interval macro notices " +
			"partial ranking signature split strict task type",
	} {
		f := tinyFixture(kind)
		score := f.scorer.Count(f.split.Gold(kind)).Score()
		var fields map[string]json.RawMessage
		var back scoring.Score
		stored := must(json.Marshal(score))
		must(0, json.Unmarshal(stored, &fields))
		must(0, json.Unmarshal(stored, &back))
		if got := strings.Join(slices.Sorted(maps.Keys(fields)), " "); got != want || !reflect.DeepEqual(back, score) {
			t.Errorf("%s has %s, and reads back as %+v", kind, got, back)
		}
		score.Notices = nil
		if strings.Contains(string(must(json.Marshal(score))), "null") {
			t.Errorf("%s has a null", kind)
		}
	}
}

func TestSignatureFollowsTheGoldAndTheDocuments(t *testing.T) {
	f, corrected := tinyFixture(corpus.Classification), tinySentences()
	corrected.Labels[1] = "int"
	table := f.count(t, flawed)
	whole, part := table.Score().Signature, table.Select(func(d int) bool { return d == 1 }).Score()
	if !strings.HasPrefix(whole, "trial|test|gold:") ||
		whole == scoring.NewScorer(f.task, corrected.Split()).Signature() ||
		part.Signature != whole+"|documents:1/2" || part.Ranking() != scoring.NewMeasures(0, 0, 1) {
		t.Errorf("whole %s, part %+v", whole, part)
	}
}

func TestRanksCompareCounts(t *testing.T) {
	m := scoring.NewMeasures
	for _, c := range []struct {
		a, b scoring.Measures
		want int
	}{
		{m(1, 1, 0), m(300, 100, 200), 0},
		{m(0, 0, 0), m(0, 5, 5), 0},
		{m(0, 0, 0), m(1, 5, 5), -1},
		{m(30_000_001, 1, 0), m(30_000_000, 1, 0), 1}, // equal as floats
	} {
		if got := c.a.Compare(c.b); got != c.want || c.b.Compare(c.a) != -c.want {
			t.Errorf("%+v against %+v is %d", c.a, c.b, got)
		}
	}
}

func TestConfusionAndSlices(t *testing.T) {
	table := tinyFixture(corpus.Classification).count(t, flawed)
	confusion := fmt.Sprint(table.Confusion())
	const cells = "[[0 0 0 0 0] [0 0 0 1 0] [0 0 0 0 1] [0 0 0 0 0] [0 1 0 0 1]]"
	if confusion != "{[mechanism effect advise int none] "+cells+"}" {
		t.Errorf("confusion %s", confusion)
	}
	var got []string
	for _, slicing := range table.Slices() {
		for _, s := range slicing.Slices {
			got = append(got, fmt.Sprintf("%s: %d %d", s.Name, s.FP, s.FN))
		}
	}
	want := []string{"Labels: 2 1", "Papers: 0 1", "0 to 2: 1 2", "3 to 5: 1 0", "2: 0 1", "3: 2 1"}
	if !slices.Equal(got, want) {
		t.Errorf("slices %q, want %q", got, want)
	}
}

func ids(mistakes []scoring.Mistake) string {
	var all []string
	for _, m := range mistakes {
		all = append(all, m.ID)
	}
	return strings.Join(all, " ")
}

func TestErrorsAndTheirFilter(t *testing.T) {
	table := tinyFixture(corpus.Classification).count(t, flawed)
	for filter, want := range map[scoring.Filter]string{
		{}:                                  "$1.p0 $1.p1 $2.p0",
		{Kind: scoring.WrongType}:           "$1.p0",
		{Kind: scoring.FalsePositive}:       "$1.p1",
		{Label: "Effect"}:                   "$1.p0 $1.p1",
		{Source: "papers"}:                  "$2.p0",
		{Word: "Β-ZORIN"}:                   "$1.p0 $1.p1",
		{Label: "effect", Source: "Papers"}: "",
	} {
		if got := ids(table.Errors(filter)); got != expand(want) {
			t.Errorf("%+v keeps %q, want %q", filter, got, want)
		}
	}
	all := table.Errors(scoring.Filter{})
	got := fmt.Sprint(all[0].Segments)
	if got != "[{β-Zorin e1} { boosts  } {Velkan e2} { but not oral mirex salts. }]" {
		t.Errorf("segments %s", got)
	}
	var exported strings.Builder
	must(0, scoring.WriteErrors(&exported, taskOf(corpus.Classification), all))
	records := must(csv.NewReader(strings.NewReader(exported.String())).ReadAll())
	want := []string{
		"false-negative", "T.d2.s0.p0", "Papers", "advise", "none", "tolvex", "quarin", "'=Avoid tolvex with quarin.",
	}
	if len(records) != 4 || !slices.Equal(records[3], want) {
		t.Errorf("exported %q", records)
	}
}

func TestSpreadsheetText(t *testing.T) {
	cells := map[string]string{
		"": "", "a=b": "a=b", "+1": "'+1", " @x": "' @x", "- item": "'- item", "\tx": "'\tx",
	}
	for text, want := range cells {
		if got := scoring.SpreadsheetText(text); got != want {
			t.Errorf("%q becomes %q", text, got)
		}
	}
}

func TestContrastAndHardest(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	a, b, c := "$1.p0,effect\n$1.p2,int\n$2.p0,int\n", flawed, "$1.p0,int\n"
	changes := scoring.Contrast(f.count(t, a), f.count(t, b))
	if ids(changes.Fixed) != expand("$1.p0 $1.p1") || ids(changes.Broken) != expand("$1.p2") {
		t.Errorf("fixed %s, broken %s", ids(changes.Fixed), ids(changes.Broken))
	}
	var got []string
	for _, item := range hardest(0.6, f.stored(t, a), f.stored(t, b), f.stored(t, c)) {
		got = append(got, fmt.Sprintf("%s %s %d/%d", item.ID, item.Predicted, item.Wrong, item.Runs))
	}
	if want := []string{"T.d2.s0.p0 none 3/3", "T.d1.s0.p0 int 2/3"}; !slices.Equal(got, want) {
		t.Errorf("hardest %q, want %q", got, want)
	}

	f = tinyFixture(corpus.Entities)
	a, b = names+"$2|1-5|x|drug\n$2|1-5|x|brand\n", strings.Replace(names, "15-20", "15-19", 1)+"$2|1-5|x|group\n"
	changes = scoring.Contrast(f.count(t, a), f.count(t, b))
	if ids(changes.Fixed) != expand("$1|15-20") || len(changes.Broken) != 0 {
		t.Errorf("fixed %s, broken %s", ids(changes.Fixed), ids(changes.Broken))
	}
	hard := hardest(1, f.stored(t, a), f.stored(t, b))
	if len(hard) != 1 || hard[0].Wrong != 2 || hard[0].Second != "Avoid" {
		t.Errorf("hardest %+v", hard)
	}
}
