package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// TestArchiveScripts is apart from TestScripts because a script cannot hold a zip.
func TestArchiveScripts(t *testing.T) {
	sample, err := builtin.Find("sample")
	if err != nil {
		t.Fatal(err)
	}
	right, err := os.ReadFile(filepath.Join("..", "scoring", "archive", "testdata", "format-1.zip"))
	if err != nil {
		t.Fatal(err)
	}
	older, err := os.ReadFile(filepath.Join("..", "scoring", "archive", "testdata", "scorer-1.zip"))
	if err != nil {
		t.Fatal(err)
	}
	const name = "two\nlines"
	var wrong bytes.Buffer
	err = archive.Write(&wrong, archive.Manifest{
		Task: sample.Task, Rule: board.Last, Teams: []archive.Team{{ID: 1, Name: name}},
		Runs: []archive.Run{{ID: 1, Team: 1}}, Board: []archive.Row{{Rank: 1, Run: 1, Team: name}},
	}, builtin.Sample().Test, func(w io.Writer, _ archive.Run) error {
		_, err := w.Write(builtin.SampleRun())
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "archive"),
		Setup: func(env *testscript.Env) error {
			return errors.Join(
				os.WriteFile(filepath.Join(env.WorkDir, "results.zip"), right, 0o600),
				os.WriteFile(filepath.Join(env.WorkDir, "older.zip"), older, 0o600),
				os.WriteFile(filepath.Join(env.WorkDir, "wrong.zip"), wrong.Bytes(), 0o600))
		},
	})
}
