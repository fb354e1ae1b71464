package scoring_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// failer is what a test and a property have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A fixture is a split, ready to be read and scored.
type fixture struct {
	task   corpus.Task
	split  *corpus.Split
	blind  *corpus.Blind
	reader *scoring.Reader
	scorer *scoring.Scorer
}

func newFixture(task corpus.Task, split *corpus.Split, options ...scoring.Option) fixture {
	blind := split.Blind(task)
	return fixture{task, split, blind, scoring.NewReader(task, blind, options...), scoring.NewScorer(task, split)}
}

func taskOf(kind corpus.Kind) corpus.Task {
	task := corpus.Task{Name: "trial", Kind: kind, Dialect: corpus.SemEval, Drugs: true}
	switch kind {
	case corpus.Detection:
		task.Dialect = corpus.Unified
	case corpus.Classification:
		task.Types = []string{"mechanism", "effect", "advise", "int"}
	case corpus.Entities:
		task.Types = []string{"drug", "brand", "group", "drug_n"}
	}
	return task
}

func sampleFixture(kind corpus.Kind) fixture { return newFixture(taskOf(kind), builtin.Sample().Test) }

// kindFixture is of the sample corpus where that has the kind's gold, and otherwise of an invented one.
func kindFixture(kind corpus.Kind) fixture {
	for _, invented := range []corpustest.Invented{
		corpustest.Concepts(), corpustest.DocumentRelations(), corpustest.EndToEnd(),
	} {
		if invented.Task.Kind == kind {
			return newFixture(invented.Task, invented.Test)
		}
	}
	return sampleFixture(kind)
}

func span(start, end int) []corpus.Span { return []corpus.Span{{Start: start, End: end}} }

// tinySplit is small enough to score by hand. Its four pairs are an effect, two negatives and an advice.
func tinySplit() *corpus.Split { return tinySentences().Split() }

func tinySentences() *corpus.SentenceSplit {
	return &corpus.SentenceSplit{
		Name:   corpus.Test,
		Labels: []corpus.Label{"effect", corpus.None, corpus.None, "advise"},
		Documents: []corpus.SentenceDocument{
			{ID: "T.d1", Name: "first", Source: "Labels", Sentences: []corpus.Sentence{
				{
					ID: "T.d1.s0", Text: "β-Zorin boosts Velkan but not oral mirex salts.",
					Mentions: []corpus.Mention{
						{ID: "T.d1.s0.e0", Spans: span(0, 7), Text: "β-Zorin", Type: "drug"},
						{ID: "T.d1.s0.e1", Spans: span(15, 21), Text: "Velkan", Type: "brand"},
						{ID: "T.d1.s0.e2", Spans: span(35, 46), Text: "mirex salts", Type: "group"},
					},
					Pairs: []corpus.Pair{{ID: "T.d1.s0.p0", E1: 0, E2: 1}, {ID: "T.d1.s0.p1", E1: 0, E2: 2},
						{ID: "T.d1.s0.p2", E1: 1, E2: 2}},
				},
				{ID: "T.d1.s1", Text: "Take with water."},
			}},
			{ID: "T.d2", Name: "second", Source: "Papers", Sentences: []corpus.Sentence{{
				ID: "T.d2.s0", Text: "=Avoid tolvex with quarin.",
				Mentions: []corpus.Mention{
					{ID: "T.d2.s0.e0", Spans: span(7, 13), Text: "tolvex", Type: "drug"},
					{ID: "T.d2.s0.e1", Spans: span(19, 25), Text: "quarin", Type: "drug"},
				},
				Pairs: []corpus.Pair{{ID: "T.d2.s0.p0", E1: 0, E2: 1}},
			}}},
		},
	}
}

func tinyFixture(kind corpus.Kind) fixture { return newFixture(taskOf(kind), tinySplit()) }

// expand keeps the tests' files short: $1 is the first sentence, and $2 the last.
func expand(text string) string {
	return strings.NewReplacer("$1", "T.d1.s0", "$2", "T.d2.s0").Replace(text)
}

func officialFixture(t testing.TB, name string) fixture {
	t.Helper()
	dir := os.Getenv("DDIBOARD_CORPORA")
	if dir == "" {
		t.Skip("set DDIBOARD_CORPORA to the folder of the official archives")
	}
	builtinTask := must(builtin.Find(name))
	split, err := builtinTask.LoadSplit(t.Context(), builtin.Archives{Dir: dir}, corpus.Test)
	if err != nil {
		t.Fatal(err)
	}
	return newFixture(builtinTask.Task, split)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f fixture) read(t failer, file string) *scoring.Run {
	t.Helper()
	data := []byte(file)
	run, err := f.reader.Read(data)
	if err != nil {
		t.Fatalf("refused: %v\n%.400s", err, file)
	}
	clear(data) // a run must not point into its file
	return run
}

// labels are those that a run gives the split's pairs.
func (f fixture) labels(run *scoring.Run) []corpus.Label {
	return run.Answers.PairLabels(f.split.Documents)
}

func (f fixture) measure() scoring.Measure { return scoring.RankingMeasure(f.task) }

func (f fixture) count(t failer, file string) *scoring.Table {
	t.Helper()
	return f.scorer.Count(f.read(t, expand(file)).Answers)
}

func (f fixture) refusal(t failer, file string) *runfile.Refusal {
	t.Helper()
	data := []byte(file)
	run, err := f.reader.Read(data)
	clear(data)
	var refusal *runfile.Refusal
	if !errors.As(err, &refusal) {
		t.Fatalf("got %+v, %v; want a refusal", run, err)
	}
	return refusal
}

func (f fixture) write(answers corpus.Answers) string {
	var file strings.Builder
	must(0, scoring.WriteRun(&file, f.task, f.blind, answers))
	return file.String()
}

// zipped packs names and contents, given in turn.
func zipped(files ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		must(must(archive.Create(files[i])).Write([]byte(files[i+1])))
	}
	must(0, archive.Close())
	return packed.String()
}

func gzipped(text string) string {
	var packed bytes.Buffer
	stream := must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	must(stream.Write([]byte(text)))
	must(0, stream.Close())
	return packed.String()
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
