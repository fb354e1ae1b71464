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
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// Write streams an archive to w. It asks file to write each run's original bytes in
// turn, and holds neither those nor the gold's JSON. A manifest that contradicts itself is refused
// before anything is written; after any error, what was written is no zip.
func Write(w io.Writer, m Manifest, gold *corpus.Split, file func(io.Writer, Run) error) error {
	m.Format = formatFor(&m, gold)
	m.Scorer = scoring.Version
	m.Page = pageVersion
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
	if err := checkManifestTokens(manifestJSON); err != nil {
		return err
	}

	out := &zipWriter{zip: zip.NewWriter(w), modified: m.Created}
	if err := out.add("README.txt", content(readme(m))); err != nil {
		return err
	}
	if err := out.add(manifestFile, content(manifestJSON)); err != nil {
		return err
	}
	if err := out.add(pageFile, func(w io.Writer) error { return writePage(w, &m, gold) }); err != nil {
		return err
	}
	if err := out.add(goldFile, func(w io.Writer) error { return writeGold(w, m.Format, gold) }); err != nil {
		return fmt.Errorf("archiving the gold: %w", err)
	}
	for _, run := range m.Runs {
		if err := out.add(run.Path, func(w io.Writer) error { return file(w, run) }); err != nil {
			return fmt.Errorf("archiving run %d: %w", run.ID, err)
		}
	}
	if err := out.add(sumsFile, content(out.sums.Bytes())); err != nil {
		return err
	}
	return out.zip.Close()
}

// A zipWriter keeps to the limits, and notes the checksum of each file.
type zipWriter struct {
	zip      *zip.Writer
	modified time.Time
	total    unpacked
	sums     bytes.Buffer
}

func (z *zipWriter) add(name string, write func(io.Writer) error) error {
	member, err := z.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: z.modified})
	if err != nil {
		return err
	}
	sum := sha256.New()
	var size byteCounter
	if err := write(io.MultiWriter(member, sum, &size)); err != nil {
		return err
	}
	fmt.Fprintf(&z.sums, "%x  %s\n", sum.Sum(nil), name)
	return z.total.add(name, uint64(size))
}

func content(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

type byteCounter uint64

func (c *byteCounter) Write(data []byte) (int, error) {
	*c += byteCounter(len(data))
	return len(data), nil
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

  board.html      the final board, for a browser. It holds no gold, and needs no other file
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
