package report

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func unpackJoint(t *testing.T, slugs []string, parts ...*Kit) fs.FS {
	t.Helper()
	var b bytes.Buffer
	joint := NewJointKit(&b, awkwardNames()[0], parts[0].Created)
	for i, k := range parts {
		if err := joint.Add(slugs[i], k); err != nil {
			t.Fatal(err)
		}
	}
	if err := joint.Close(); err != nil {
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

func TestAJointKitHasEachTeamInEachSubtask(t *testing.T) {
	names, relations := newKit(t, corpus.Entities, 11), newKit(t, corpus.Classification, 12)
	relations.Scope.Scored--
	for i := range relations.Runs[:3] {
		r := &relations.Runs[i]
		r.Late = "3 h 5 min"
		r.PaperURL, r.CodeURL = `https://example.org/a_b%20c#d~{\e}&<f>`, "https://example.org/code"
	}
	slugs := []string{"drug_names", "relations"}
	files := unpackJoint(t, slugs, names, relations)

	rows := map[string]map[string]string{}
	for _, row := range records(t, files, "teams") {
		rows[row["Team"]] = row
	}
	for i, k := range []*Kit{names, relations} {
		for _, r := range k.Runs {
			row := rows[Text(r.owner()).exact]
			if !r.Counted || r.Baseline || row == nil && strings.Contains(r.Team, "\r") {
				continue // CSV does not keep a carriage return
			}
			if row[slugs[i]+" rank"] != strconv.Itoa(r.Rank) || row[slugs[i]+" F1"] != exact(r.Score.Ranking().F1) {
				t.Errorf("%s in %s: %v", r.Team, slugs[i], row)
			}
		}
	}
	if row := rows["Team 11"]; row["drug_names rank"]+row["drug_names F1"]+row["Late in"] != "" {
		t.Errorf("a team that sent no names has %v", row)
	}
	if row := rows[Text(awkwardNames()[0]).exact]; row["Late in"] != "relations" {
		t.Errorf("the late team has %v", row)
	}
	if row := records(t, files, "subtasks")[1]; row["Teams"] != "12" || row["Runs"] != "36" {
		t.Errorf("the relations have %v", row)
	}
	for name, want := range map[string]string{
		"tables/teams.md": "In relations, scores are on",
		"tasks/relations/evaluation/tables/ranking.csv": "3 h 5 min",
		"tasks/relations/evaluation/tables/runs.csv":    "3 h 5 min",
		"tasks/relations/evaluation/systems.md":         `Paper: <https://example.org/a_b%20c#d~{\e}&%3Cf%3E>`,
		"tasks/relations/evaluation/systems.tex":        `Code: \texttt{https:`,
	} {
		if !strings.Contains(read(t, files, name), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
	expectOneDocument(t, files)
}

// expectOneDocument checks that all that main.tex takes in is there, and that no label comes twice.
func expectOneDocument(t *testing.T, files fs.FS) {
	t.Helper()
	source := read(t, files, "main.tex")
	for _, m := range regexp.MustCompile(`\\includegraphics\[.*\]\{(.*)\}`).FindAllStringSubmatch(source, -1) {
		read(t, files, m[1]+".pdf")
	}
	for _, m := range regexp.MustCompile(`(?m)^\\input\{(.*)\}`).FindAllStringSubmatch(source, -1) {
		source += read(t, files, m[1]+".tex")
	}
	seen := map[string]bool{}
	for _, label := range regexp.MustCompile(`\\label\{.*?\}`).FindAllString(source, -1) {
		if seen[label] {
			t.Errorf("%s comes twice", label)
		}
		seen[label] = true
	}
	if !seen[`\label{tab:teams}`] {
		t.Errorf("the labels are %v", seen)
	}
}

func TestManySubtasksSpreadOverTables(t *testing.T) {
	var slugs []string
	var parts []*Kit
	for i := range 5 {
		slugs = append(slugs, fmt.Sprint(strings.Repeat("long-", 10), i/2))
		parts = append(parts, newKit(t, corpus.Detection, 2))
		parts[i].Phase = fmt.Sprint("round_", i)
	}
	files := unpackJoint(t, slugs, parts...)
	if first, second := records(t, files, "teams")[0], records(t, files, "teams-2")[0]; len(first)+len(second) != 12 ||
		first["Task 1 rank"] == "" || second["Task 5 rank"] == "" {
		t.Errorf("%v and %v", first, second)
	}
	expectOneDocument(t, files)
}
