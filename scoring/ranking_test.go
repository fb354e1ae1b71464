package scoring_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func rankedBy(f fixture, measure string) fixture {
	f.task.RankBy = measure
	return newFixture(f.task, f.split)
}

// The gold has an effect and an advice. The run finds the effect, and a mechanism that is not there.
const oneOfTwo = "$1.p0,effect\n$1.p1,mechanism\n"

func TestAMeanThatRanksLeavesOutTheTypesThatTheGoldLacks(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	if overAllFour := f.count(t, oneOfTwo).Score().Macro.MeanF1; overAllFour != 0.25 {
		t.Errorf("the DDI tasks' mean is %v", overAllFour)
	}
	score := rankedBy(f, "mean_f1").count(t, oneOfTwo).Score()
	stored := must(json.Marshal(score))
	const want = `"ranking":{"measure":"mean_f1","tp":1,"fp":1,"fn":1,"precision":0.5,"recall":0.5,"f1":0.5}`
	if !strings.Contains(string(stored), want) || score.Macro.MeanF1 != 0.5 {
		t.Errorf("got %s", stored)
	}
	if !strings.Contains(score.Signature, "|mean-f1|") {
		t.Errorf("the signature is %s", score.Signature)
	}
	var back scoring.Score
	must(0, json.Unmarshal(stored, &back))
	if labels, _ := back.Subset("source:Labels"); labels.F1 != 1 || labels.FP != 1 || back.Ranking().F1 != 0.5 {
		t.Errorf("read back, the source has %+v and the whole %+v", labels, back.Ranking())
	}
}

func TestAScoreStoredWithoutItsRankingGetsIt(t *testing.T) {
	for _, kind := range corpus.Kinds() {
		f := kindFixture(kind)
		fresh := f.scorer.Count(f.split.Gold(kind)).Score()
		old := fresh
		old.Ranked = nil
		if old.Ranking() != fresh.Ranking() {
			t.Errorf("%s ranks as %+v", kind, old.Ranking())
		}
		old.FillRanking()
		if !reflect.DeepEqual(old, fresh) {
			t.Errorf("%s is filled with %+v", kind, old.Ranked)
		}
	}
}

// As floats, 0.1 + 0.2 + 0.3 is not 0.3 + 0.2 + 0.1.
func TestEqualMeansShareARank(t *testing.T) {
	task := corpus.Task{Kind: corpus.DocumentRelations, Types: []string{"a", "b", "c"}, AnyPair: true}
	// Each type has ten relations, of which so many are the gold's.
	relations := func(right ...int) []corpus.Relation {
		var all []corpus.Relation
		for i, name := range task.Types {
			for n := range 10 {
				all = append(all, link(fmt.Sprint(name, n), fmt.Sprint(n < right[i]), corpus.Label(name), false))
			}
		}
		return all
	}
	gold := splitOf(abstract(), relations(10, 10, 10)...)
	for _, task.RankBy = range []string{"mean_f1", "macro_f1"} {
		rising := countOne(task, gold, corpus.Annotations{Relations: relations(1, 2, 3)}).Ranking()
		falling := countOne(task, gold, corpus.Annotations{Relations: relations(3, 2, 1)}).Ranking()
		if rising.Compare(falling) != 0 || rising.F1 != 0.2 {
			t.Errorf("%s: %v against %v", task.RankBy, rising.F1, falling.F1)
		}
	}
}

func TestABoardsColumnsFollowTheTask(t *testing.T) {
	titles := func(task corpus.Task, rankBy string, subset scoring.Subset) string {
		task.RankBy = rankBy
		var all []string
		for _, column := range scoring.Columns(task, subset)[3:] {
			all = append(all, column.Title)
		}
		return strings.Join(all, ", ")
	}
	ddi := taskOf(corpus.Classification)
	noNovelty := abstractTask(corpus.DocumentRelations)
	noNovelty.Novelty = false
	for _, c := range [][2]string{
		{titles(ddi, "", ""), "TN, Precision, Recall, F1, Accuracy, Detection F1, Macro F1"},
		{titles(ddi, "detection", ""), "TN, Precision, Recall, Detection F1, Accuracy, Classification F1, Macro F1"},
		{titles(ddi, "mean_f1", "source:a"), "Mean precision, Mean recall, Mean F1"},
		{titles(ddi, "mean_f1", "type:int"), "Precision, Recall, F1"},
		{titles(abstractTask(corpus.Classification), "", ""), "Precision, Recall, F1, Detection F1, Macro F1"},
		{titles(abstractTask(corpus.DocumentRelations), "", ""), "Precision, Recall, F1, Detection F1, Novelty F1"},
		{titles(noNovelty, "", ""), "Precision, Recall, F1, Detection F1"},
		{titles(abstractTask(corpus.EndToEnd), "", ""), "Precision, Recall, F1, Boundaries F1, Strict F1"},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
}

func TestAMeasureThatTheTaskLacksCannotRank(t *testing.T) {
	for kind, choices := range map[corpus.Kind]string{
		corpus.Concepts:          "concepts",
		corpus.DocumentRelations: "classification, detection, mean_f1, macro_f1",
	} {
		task := abstractTask(kind)
		task.Novelty, task.RankBy = false, "novelty"
		if err := scoring.CheckRankBy(task); err == nil || !strings.HasSuffix(err.Error(), "choose from "+choices) {
			t.Errorf("%s: %v", kind, err)
		}
	}
}
