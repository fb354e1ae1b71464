package archive

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// firstScorers is an archive that version 1 of the scorer recorded. Never make it again. Today Alpha's run 9
// is refused, and Beta's run 10 reads differently. Gamma's run 11 and Delta's run 12 have only ids and labels.
func firstScorers() members {
	return unpack(must(os.ReadFile(filepath.Join("testdata", "scorer-1.zip"))))
}

func uncheckedIDs(result *Result) []int64 {
	var ids []int64
	for _, run := range result.Unchecked {
		ids = append(ids, run.Run)
	}
	return ids
}

func TestRunsThatAnEarlierScorerReadOtherwiseAreNamed(t *testing.T) {
	result, err := verify(t, firstScorers().pack(""))
	if err != nil || !result.Matches || !slices.Equal(uncheckedIDs(result), []int64{9, 10}) {
		t.Fatalf("%+v, %v", result, err)
	}
	refused, changed := result.Unchecked[0].Reason, result.Unchecked[1].Reason
	if !strings.Contains(refused, "refuses") || !strings.Contains(changed, "0.1818") {
		t.Errorf("the reasons are %q and %q", refused, changed)
	}
}

// editManifest changes the manifest, with its checksum.
func (m members) editManifest(change func(*Manifest)) {
	var manifest Manifest
	must(0, json.Unmarshal([]byte(m[manifestFile]), &manifest))
	change(&manifest)
	m.edit(manifestFile, m[manifestFile], string(must(json.Marshal(manifest))))
}

func TestAnEarlierScorerExcusesNoTamperingThatShows(t *testing.T) {
	for name, change := range map[string]func(*Manifest){
		"a plain run's score":        func(m *Manifest) { m.Board[0].Measures = scoring.NewMeasures(10, 0, 8) },
		"an impossible score":        func(m *Manifest) { m.Board[1].Measures = scoring.NewMeasures(4, 0, 13) },
		"a figure without its count": func(m *Manifest) { m.Board[1].F1 += 0.01 },
		"a rank":                     func(m *Manifest) { m.Board[1].Rank = 1 },
		"a missing row":              func(m *Manifest) { m.Board = slices.Delete(m.Board, 1, 2) },
		"a name":                     func(m *Manifest) { m.Board[1].Team = "Beta" },
		"a claim that a plain run is kept": func(m *Manifest) {
			m.Board[0].Measures = scoring.NewMeasures(10, 0, 8)
			m.Runs[3].Kept = &Kept{Ranking: m.Board[0].Measures}
		},
	} {
		files := firstScorers()
		files.editManifest(change)
		if result, err := verify(t, files.pack("")); err != nil || result.Matches {
			t.Errorf("%s: %+v, %v", name, result, err)
		}
	}
	files := firstScorers()
	files.editManifest(func(m *Manifest) { m.Scorer = scoring.Version })
	if _, err := verify(t, files.pack("")); err == nil || !strings.Contains(err.Error(), "run 9") {
		t.Errorf("recorded by today's scorer: %v", err)
	}
}

func TestAnEarlierScorerMayHaveChosenAnotherBestRun(t *testing.T) {
	for _, plain := range []bool{true, false} {
		c := newContest(t, corpus.Classification)
		// The second team's perfect run is not disqualified, and yet its other run counts.
		c.Runs[3].State = ""
		if !plain {
			c.files[4] = bytes.ReplaceAll(c.files[4], []byte("|0|null"), []byte("|false|null"))
		}
		files := unpack(c.zip(t))
		files.editManifest(func(m *Manifest) { m.Scorer = 1 })
		result, err := verify(t, files.pack(""))
		if err != nil || result.Matches == plain || slices.Contains(uncheckedIDs(result), 4) == plain {
			t.Errorf("with a plain rival (%t): %+v, %v", plain, result, err)
		}
	}
}

func TestOfficialFilesArePlainInEveryKindOfTask(t *testing.T) {
	for _, kind := range []corpus.Kind{corpus.Detection, corpus.Classification, corpus.Entities} {
		c := newContest(t, kind)
		m := c.Board[2].Measures
		c.Board[2].Measures = scoring.NewMeasures(m.TP, m.FP+1, m.FN)
		files := unpack(c.zip(t))
		files.editManifest(func(m *Manifest) { m.Scorer = 1 })
		if result, err := verify(t, files.pack("")); err != nil || result.Matches {
			t.Errorf("%s: %+v, %v", kind, result, err)
		}
	}
}
