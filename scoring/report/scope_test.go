package report

import (
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestAKitOnPartOfASplitSaysSoEverywhere(t *testing.T) {
	k := newKit(t, corpus.Classification, 3)
	k.Scope = Scope{Split: "test", Scored: 134, Documents: 191}
	files := unpack(t, k)
	const scope = "134 of the 191 test documents"
	printed, _ := fs.Glob(files, "tables/*.[tm][ed]*")
	if len(printed) != 26 {
		t.Fatalf("the tables in print are %q", printed)
	}
	for _, name := range append(printed, "README.txt") {
		if !strings.Contains(read(t, files, name), scope+" (70") {
			t.Errorf("%s does not say what the scores are on", name)
		}
	}
	if n := strings.Count(read(t, files, "main.tex"), scope); n != 3 {
		t.Errorf("main.tex says it %d times, want in the front matter and under both figures", n)
	}
	for _, table := range []string{"runs", "ranking", "measures", "by-type", "by-source-counts", "significance"} {
		if got := records(t, files, table)[0]["Scored on"]; got != scope {
			t.Errorf("%s.csv is scored on %q", table, got)
		}
	}
	for _, f := range k.figures(k.teams()) {
		if !strings.Contains(string(f.SVG()), scope) {
			t.Errorf("the figure %s does not say it without its caption", f.name)
		}
	}
}

func TestAKitOnAWholeSplitNamesItOnce(t *testing.T) {
	k := newKit(t, corpus.Detection, 2)
	k.Scope = Scope{Split: "dev", Scored: 8, Documents: 8}
	files := unpack(t, k)
	if !strings.Contains(read(t, files, "main.tex"), "all 8 documents of the dev split") {
		t.Error("the front matter does not name the split")
	}
	if strings.Contains(read(t, files, "tables/ranking.md")+read(t, files, "tables/ranking.csv"), "dev") {
		t.Error("a table repeats it")
	}
}

func TestRunsThatWereSetAsideAreCountedAndKeepTheirNumbers(t *testing.T) {
	k := newKit(t, corpus.Detection, 1)
	k.SetAside = []Attempt{{"Team 0", k.Runs[0].Time.Add(time.Minute)}, {"Gone", k.Created}}
	files := unpack(t, k)
	teams := records(t, files, "participants")
	if len(teams) != 1 || teams[0]["Runs"] != "4" || teams[0]["Set aside"] != "1" {
		t.Errorf("participants: %v", teams)
	}
	numbers := map[string]bool{}
	for _, run := range records(t, files, "runs")[:3] {
		numbers[run["Run"]] = true
	}
	if !numbers["1"] || !numbers["3"] || !numbers["4"] {
		t.Errorf("the runs are numbered %v, want 1, 3 and 4", numbers)
	}
	if !strings.Contains(read(t, files, "tables/runs.md"), "left out: 2 in all") {
		t.Error("the table of runs does not say what it lacks")
	}
}
