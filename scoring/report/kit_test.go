package report

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/published"
)

var kits = flag.String("kits", "", "an empty folder to unpack the test kits in, for LaTeX to compile")

func awkwardNames() []string {
	return []string{
		`\input{main} 100% R&D #1 $x_y^2~`, "=SUM(A1:A9)", "[a] | *b* <i>c</i> `d`", "北京大学 🧪", "Łódź Dąb Þór «é»",
		"Команда αβ فريق",
		strings.Repeat("W", 60), "a--b ''c'' \"d\" !`e\r\n\x00\xff", "1. www.example.org http://example.org ^^5c }",
	}
}

// newKit has three runs a team, which know less and less of the gold, and a baseline.
func newKit(t *testing.T, kind corpus.Kind, teams int) *Kit {
	builtinTask, err := builtin.Find("sample")
	if err != nil {
		t.Fatal(err)
	}
	sample, day := builtin.Sample(), time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)
	k := &Kit{
		Title: "Drugs & 药物_2027", Phase: "evaluation", Created: day, Task: builtinTask.Task,
		Splits: summed(kind, sample.Splits()),
	}
	k.Scope = Scope{corpus.Test, len(sample.Test.Documents), len(sample.Test.Documents)}
	k.Task.Kind = kind
	switch kind {
	case corpus.Entities:
		k.Task.Types = []string{"drug", "brand", "group", "drug_n"}
	case corpus.Detection:
		k.Task.Types, k.Published = nil, published.Best("ddi2011")
	}
	scorer, random := scoring.NewScorer(k.Task, sample.Test), rand.New(rand.NewPCG(1, 1))
	var entries []board.Entry
	for i := range 3*teams + 1 {
		team := i / 3
		run := Run{
			Team: fmt.Sprint("Team ", team), Affiliation: "University of Somewhere", Name: "svm",
			Description: "A linear model.", Time: day.Add(time.Duration(i) * time.Hour),
		}
		if names := awkwardNames(); team == teams {
			run = Run{Team: "rules", Baseline: true}
		} else if kind == corpus.Classification && team < len(names) {
			name := names[team]
			run.Team, run.Affiliation, run.Name, run.Pretrained = name, name, name, name
			run.Description = strings.Repeat(name+" ", 12) + "\r\n\r\n" + name
		}
		counts := scorer.Count(guess(random, sample.Test, kind, 0.1+0.5*float64(team)/float64(teams+1))).Counts
		run.Score, run.Counts = counts.Score(), loading(counts)
		k.Runs = append(k.Runs, run)
		entries = append(entries, board.Entry{Run: int64(i), Team: int64(team + 1), Choosing: run.Score.Ranking(),
			Ranking: run.Score.Ranking(), Unranked: run.Baseline})
	}
	for _, place := range board.Teams(entries, board.Best) {
		k.Runs[place.Index].Counted, k.Runs[place.Index].Rank = true, place.Rank
	}
	return k
}

// guess is the gold with that share of it spoilt.
func guess(random *rand.Rand, split *corpus.Split, kind corpus.Kind, spoilt float64) corpus.Answers {
	gold := split.Gold(kind)
	if kind.AsksRelations() {
		right := gold.PairLabels(split.Documents)
		labels := slices.Clone(right)
		for i := range labels {
			if random.Float64() < spoilt {
				labels[i] = right[random.IntN(len(right))]
			}
		}
		return corpus.AnswerPairs(split.Documents, labels)
	}
	found := gold.SentenceMentions(split.Documents)
	for i, mentions := range found {
		if len(mentions) > 1 && random.Float64() < spoilt {
			found[i] = []corpus.Mention{{Spans: mentions[0].Spans, Type: "brand"}}
		}
	}
	return corpus.AnswerSentences(split.Documents, found)
}

func unpack(t *testing.T, k *Kit) fs.FS {
	var b bytes.Buffer
	if err := k.Write(&b); err != nil {
		t.Fatal(err)
	}
	files, err := zip.NewReader(bytes.NewReader(b.Bytes()), int64(b.Len()))
	if err == nil && *kits != "" {
		err = os.CopyFS(filepath.Join(*kits, t.Name()), files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func read(t *testing.T, files fs.FS, name string) string {
	t.Helper()
	content, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// records reads a table's CSV, by column name.
func records(t *testing.T, files fs.FS, table string) []map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(read(t, files, "tables/"+table+".csv"),
		"\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return each(rows[1:], func(row []string) map[string]string {
		record := map[string]string{}
		for c, name := range rows[0] {
			record[name] = row[c]
		}
		return record
	})
}

func TestEachKindOfTaskHasItsTables(t *testing.T) {
	const slices = " by-source by-source-counts significance"
	for kind, want := range map[corpus.Kind]string{
		corpus.Detection: "corpus pairs splits participants runs ranking" + slices + " published",
		corpus.Classification: "corpus pairs splits participants runs types ranking measures by-type by-type-counts" +
			slices,
		corpus.Entities: "corpus types splits participants runs ranking measures by-type by-type-counts" + slices,
	} {
		t.Run(string(kind), func(t *testing.T) {
			files := unpack(t, newKit(t, kind, 10))
			main := read(t, files, "main.tex")
			tables := each(regexp.MustCompile(`\\input\{tables/(.*)\}`).FindAllStringSubmatch(main, -1),
				func(m []string) string { return m[1] })
			if got := strings.Join(tables, " "); got != want {
				t.Errorf("tables %s, want %s", got, want)
			}
			for _, name := range tables {
				rows := len(records(t, files, name))
				if rows == 0 || strings.Count(read(t, files, "tables/"+name+".md"), " |\n") != rows+1 ||
					strings.Count(read(t, files, "tables/"+name+".tex"), " \\\\\n") < rows+1 {
					t.Errorf("%s does not have its %d rows in every format", name, rows)
				}
			}
			for _, name := range []string{"figures/precision-recall", "figures/best-over-time"} {
				if !strings.Contains(main, name) || !strings.HasPrefix(read(t, files, name+".pdf"), "%PDF") {
					t.Errorf("no %s", name)
				}
			}
		})
	}
}

func TestTheFiguresAreTheScorers(t *testing.T) {
	k := newKit(t, corpus.Detection, 60)
	files := unpack(t, k)
	rows := records(t, files, "runs")
	counted := map[string]Run{}
	for i, run := range k.Runs {
		m, rank := run.Score.Detection, ""
		if run.Counted {
			counted[run.owner()] = run
		}
		if run.Rank > 0 {
			rank = strconv.Itoa(run.Rank)
		}
		want := fmt.Sprintln(run.owner(), i%3+1, rank, m.TP, m.FP, m.FN, *m.TN, exact(m.Precision), exact(m.Recall),
			exact(m.F1), exact(*m.Accuracy))
		if !slices.ContainsFunc(rows, func(r map[string]string) bool {
			return want == fmt.Sprintln(r["Team"], r["Run"], r["Rank"], r["TP"], r["FP"], r["FN"], r["TN"], r["P"],
				r["R"], r["F1"], r["Acc"])
		}) {
			t.Errorf("no row %s", want)
		}
	}
	tests := records(t, files, "significance")
	if len(tests) != testedTeams+1 || tests[0]["Rank"] != "1" || tests[testedTeams]["Team"] != "rules (baseline)" {
		t.Fatalf("significance: %v", tests)
	}
	table := func(row int) *scoring.Counts { return loaded(counted[tests[row]["Team"]]) }
	measure := scoring.RankingMeasure(k.Task)
	c, next := scoring.Compare(measure, table(0), table(30)), scoring.Compare(measure, table(30), table(31))
	r := tests[30]
	if r["Gap"] != exact(c.Difference) || r["Low"] != exact(c.Interval.Low) || r["p"] != exact(c.PValue) ||
		r["p next"] != exact(next.PValue) {
		t.Errorf("row %v, comparison %+v", r, c)
	}
	stats := corpus.Join("", builtin.Sample().Splits()...).Stats()
	total := records(t, files, "pairs")[3]
	if total["Positive"] != strconv.Itoa(stats.Interactions) ||
		total["Negative"] != strconv.Itoa(stats.Pairs-stats.Interactions) {
		t.Errorf("pairs: %v", total)
	}
	if !strings.Contains(read(t, files, "tables/runs.tex"), "longtable") ||
		strings.Contains(read(t, files, "tables/pairs.tex"), "longtable") {
		t.Error("a long table, and only a long one, must break over pages")
	}
}

func TestAPhaseWithNoRunsHasAKit(t *testing.T) {
	k := newKit(t, corpus.Classification, 0)
	k.Runs = nil
	if files := unpack(t, k); len(records(t, files, "runs")) != 0 || len(records(t, files, "corpus")) != 7 {
		t.Error("want the corpus, and no runs")
	}
}

func TestManyTypesSpreadOverTables(t *testing.T) {
	k := newKit(t, corpus.Entities, 2)
	for i := range 12 {
		k.Task.Types = append(k.Task.Types, fmt.Sprint("a_longer_type_", i))
	}
	files, columns := unpack(t, k), 0
	for _, name := range []string{"by-type", "by-type-2", "by-type-3", "by-type-4"} {
		columns += len(records(t, files, name)[0]) - 1
	}
	if columns != 16 {
		t.Errorf("%d of 16 types have a column", columns)
	}
}

func TestRunsScoredDifferentlyAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Run){
		"score": func(r *Run) { r.Score = loaded(*r).Select(func(d int) bool { return d > 2 }).Score() },
		"table": func(r *Run) { r.Counts = loading(loaded(*r).Select(func(d int) bool { return d > 2 })) },
	} {
		k := newKit(t, corpus.Detection, 2)
		spoil(&k.Runs[6])
		var b bytes.Buffer
		if err := k.Write(&b); err == nil || b.Len() > 0 {
			t.Errorf("a %s of other documents: %v, after %d bytes", name, err, b.Len())
		}
	}
}

// exact is a figure as a CSV has it.
func exact(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func summed(kind corpus.Kind, splits []*corpus.Split) []Split {
	sums := make([]Split, len(splits))
	for i, split := range splits {
		sums[i].Name = split.Name
		for d, doc := range split.Documents {
			sums[i].Add(kind, doc, split.Relations[d])
		}
	}
	return sums
}

func loading(counts *scoring.Counts) func() (*scoring.Counts, error) {
	return func() (*scoring.Counts, error) { return counts, nil }
}

func loaded(r Run) *scoring.Counts {
	counts, _ := r.Counts()
	return counts
}

func TestASplitThatIsAddedUpHasTheStatsOfTheWhole(t *testing.T) {
	for _, invented := range corpustest.AllInvented() {
		sets := withTotal(summed(invented.Task.Kind, invented.Splits()))
		got, want := sets[len(sets)-1].Stats, corpus.Join("", invented.Splits()...).Stats()
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", invented.Task.Name, got, want)
		}
	}
}
