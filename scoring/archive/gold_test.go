package archive

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// inventedContest has four teams, each of which knows two documents fewer than the one before.
func inventedContest(task corpus.Task, gold *corpus.Split) *contest {
	c := &contest{gold: gold, files: map[int64][]byte{}, Manifest: Manifest{Task: task, Rule: board.Best}}
	for i, name := range []string{"a", "b", "c", "d"} {
		id := int64(i + 1)
		given := gold.Blind(task).NoAnswers()
		copy(given[:10-2*i], gold.Gold(task.Kind))
		var file bytes.Buffer
		must(0, scoring.WriteRun(&file, task, gold.Blind(task), given))
		c.files[id] = file.Bytes()
		c.Teams = append(c.Teams, Team{ID: id, Name: name})
		c.Runs = append(c.Runs, Run{ID: id, Team: id})
		c.Board = append(c.Board, Row{i + 1, id, name, scoring.NewScorer(task, gold).Count(given).Ranking()})
	}
	return c
}

func formatOf(archive []byte) int {
	var m Manifest
	must(0, json.Unmarshal([]byte(unpack(archive)[manifestFile]), &m))
	return m.Format
}

func TestAnArchiveOfAnyKindReproducesItsBoard(t *testing.T) {
	for _, invented := range corpustest.AllInvented() {
		for _, measure := range scoring.RankingChoices(invented.Task) {
			invented.Task.RankBy = measure.Name
			archive := inventedContest(invented.Task, invented.Test).zip(t)
			result, err := verify(t, archive)
			if err != nil || !result.Matches || formatOf(archive) != 3 {
				t.Errorf("%s by %s: %+v, %v", invented.Task.Name, measure.Name, result, err)
			}
		}
	}
}

func TestATaskThatOlderProgramsKnowKeepsTheirFormat(t *testing.T) {
	if format := formatOf(newContest(t, corpus.Entities).zip(t)); format != 2 {
		t.Errorf("the format is %d", format)
	}
}

func TestAKeptMeanIsNotTakenForAnF1OfItsCounts(t *testing.T) {
	invented := corpustest.Directed()
	invented.Task.RankBy = "mean_f1"
	c := inventedContest(invented.Task, invented.Test)
	c.files[1] = []byte("no run at all")
	c.Board[0].F1 = 0.99
	c.Runs[0].Kept = &Kept{Reason: "An older scorer read it.", Ranking: c.Board[0].Measures}
	result, err := verify(t, c.zip(t))
	if err != nil || !result.Matches || len(result.Unchecked) != 1 {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestAGoldThatDoesNotFitItsTaskIsRefused(t *testing.T) {
	invented := corpustest.DocumentRelations()
	archive := inventedContest(invented.Task, invented.Test).zip(t)
	for want, edit := range map[string][3]string{
		"arguments are not those":        {manifestFile, `"kind": "document-relations"`, `"kind": "end-to-end"`},
		"format 2 cannot hold this task": {manifestFile, `"format": 3`, `"format": 2`},
		"has no measure":                 {manifestFile, `"novelty": true`, `"rank_by": "novelty"`},
		"names a pair":                   {goldFile, `"pair":-1`, `"pair":7`},
	} {
		files := unpack(archive)
		files.edit(edit[0], edit[1], edit[2])
		if _, err := verify(t, files.pack("")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
