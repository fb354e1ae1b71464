package scoring_test

import (
	"fmt"
	"log"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
)

func Example() {
	sample, err := builtin.Find("sample")
	if err != nil {
		log.Fatal(err)
	}
	task, test := sample.Task, builtin.Sample().Test

	run, err := scoring.NewReader(task, test.Blind(task)).Read(builtin.SampleRun())
	if err != nil {
		log.Fatal(err)
	}
	score := scoring.NewScorer(task, test).Score(run)
	fmt.Println(run.Summary.Layout)
	fmt.Printf("F1 %.2f, from %.2f to %.2f\n", score.Ranking().F1, score.Interval.Low, score.Interval.High)
	// Output:
	// SemEval-2013 task 9.2, separated by pipes
	// F1 0.77, from 0.62 to 0.88
}

func ExampleReader_Read() {
	task := corpus.Task{Name: "demo", Kind: corpus.Classification, Types: []string{"effect", "advise"}}
	test := builtin.Sample().Test.Blind(task)
	id := corpus.Candidates(test.Documents())[0].ID

	_, err := scoring.NewReader(task, test).Read([]byte("id,label\n" + id + ",effect\n" + id + ",advise\n"))
	fmt.Println(err)
	// Output:
	// line 3: this pair is advise here, but effect on line 2; keep one answer for each pair
}

func ExampleCompare() {
	task, test := corpus.Task{Name: "demo", Kind: corpus.Detection}, builtin.Sample().Test
	scorer := scoring.NewScorer(task, test)
	perfect := scorer.Count(test.Gold(task.Kind))
	silent := scorer.Count(test.Blind(task).NoAnswers())

	measure := scoring.RankingMeasure(task)
	c := scoring.Compare(measure, perfect.Counts, silent.Counts)
	fmt.Println(c.Difference, c.Significant())
	fmt.Println(scoring.Compare(measure, perfect.Counts, perfect.Counts).PValue)
	// Output:
	// 1 true
	// 1
}

func ExampleTable_Errors() {
	task, test := corpus.Task{Name: "demo", Kind: corpus.Detection}, builtin.Sample().Test
	silent := scoring.NewScorer(task, test).Count(test.Blind(task).NoAnswers())

	missed := silent.Errors(scoring.Filter{Kind: scoring.FalseNegative, Word: "should"})[0]
	fmt.Println(missed.First, "and", missed.Second, "in:", missed.Sentence())
	// Output:
	// opioids and ondarivir in: Lower doses of opioids should be used in patients who are treated with ondarivir.
}
