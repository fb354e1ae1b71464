package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// Write streams an archive to w. It asks file for each run's original bytes in
// turn, and holds one at a time. A manifest that contradicts itself is refused
// before anything is written; after any error, what was written is no zip.
func Write(w io.Writer, m Manifest, gold *corpus.Split, file func(Run) ([]byte, error)) error {
	m.Format = formatFor(m.Task, gold)
	m.Scorer = scoring.Version
	m.Created = m.Created.UTC()
	m.Runs = slices.Clone(m.Runs)
	teams := m.teams()
	for i := range m.Runs {
		m.Runs[i].Path = runPath(m.Runs[i], teams)
	}
	if err := m.check(); err != nil {
		return fmt.Errorf("archiving: %w", err)
	}
	manifestJSON, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	goldJSON, err := encodeGold(m.Format, gold)
	if err != nil {
		return err
	}
	if err := checkTokens(manifestFile, manifestJSON); err != nil {
		return err
	}
	if err := checkTokens(goldFile, goldJSON); err != nil {
		return err
	}

	out := zip.NewWriter(w)
	var total unpacked
	var sums bytes.Buffer
	add := func(name string, content []byte) error {
		if err := total.add(name, uint64(len(content))); err != nil {
			return err
		}
		member, err := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: m.Created})
		if err != nil {
			return err
		}
		if name != sumsFile {
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), name)
		}
		_, err = member.Write(content)
		return err
	}
	for _, member := range []struct {
		name    string
		content []byte
	}{{"README.txt", readme(m)}, {manifestFile, manifestJSON}, {goldFile, goldJSON}} {
		if err := add(member.name, member.content); err != nil {
			return err
		}
	}
	for _, run := range m.Runs {
		content, err := file(run)
		if err != nil {
			return fmt.Errorf("archiving run %d: %w", run.ID, err)
		}
		if err := add(run.Path, content); err != nil {
			return err
		}
	}
	if err := add(sumsFile, sums.Bytes()); err != nil {
		return err
	}
	return out.Close()
}

// runPath is safe on every file system, whatever the names are. The id makes it
// unique, and keeps it from being a name that Windows reserves.
func runPath(run Run, teams map[int64]Team) string {
	isSeparator := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	words := strings.FieldsFunc(strings.ToLower(owner(run, teams)), isSeparator)
	stem := strings.Join(append([]string{fmt.Sprintf("%06d", run.ID)}, words...), "-")
	// Only a data file keeps its extension: a double click must start no program.
	extension := ".txt"
	for _, known := range []string{".csv", ".tsv", ".json", ".jsonl", ".xml", ".xlsx", ".ann", ".gz", ".zip"} {
		if strings.HasSuffix(strings.ToLower(run.FileName), known) {
			extension = known
		}
	}
	return "runs/" + stem[:min(len(stem), 50)] + extension
}

// owner is the name under which a run is listed.
func owner(run Run, teams map[int64]Team) string {
	if run.Team == 0 {
		return run.Baseline
	}
	return teams[run.Team].Name
}

func readme(m Manifest) []byte {
	return fmt.Appendf(nil, `%s
Results of the phase %q, archived on %s.

  manifest.json   the task, the rules, the teams, their runs and the final board
  gold.json       the documents and their right answers
  runs/           every run, byte for byte as it was uploaded
  SHA256SUMS      a checksum of each of these files

To check the files, score every run again and recompute the board, with no
server and no network:

  ddiboard archive verify ARCHIVE.zip

%s
`, m.Title, m.Phase.Slug, m.Created.Format("2 January 2006"), m.Task.Credit)
}
