package pinned

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

var update = flag.Bool("update", false, "write testdata/expected anew")

// A transcript is outputs under titles, in a form that reads well as a diff.
type transcript struct {
	t    *testing.T
	text strings.Builder
}

// add takes JSON, a zip or text.
func (tr *transcript) add(title string, content []byte) {
	tr.t.Helper()
	text := string(content)
	switch {
	case isZip(content):
		text = outline(zipDigests(tr.t, content))
	case json.Valid(content):
		value := decode(tr.t, content)
		eachObject(value, dropDevStatistics)
		text = outline(value)
	}
	fmt.Fprintf(&tr.text, "## %s\n%s\n", title, strings.ReplaceAll(text, "\r\n", "␍\n"))
}

// dropDevStatistics removes intervals and ties on dev. The own corpus has one document there, and
// resampling that gives an interval of no width, which is no right answer to keep.
func dropDevStatistics(object map[string]any) {
	score, _ := object["score"].(map[string]any)
	if score["split"] == "dev" {
		delete(score, "interval")
		delete(object, "tied_with_leader")
	}
}

// record adds a server's answer, with its status, its media type and the name of its file.
func (tr *transcript) record(a answer) {
	tr.t.Helper()
	title := fmt.Sprintln(a.title, "->", a.status, a.header.Get("Content-Type"), a.header.Get("Content-Disposition"))
	tr.add(strings.TrimSpace(title), a.body)
}

var (
	moment     = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z`)
	invitation = regexp.MustCompile(`\binvitation="[^"]+"`)
	longNumber = regexp.MustCompile(`\d+\.\d{10,}`)
)

// rounded drops a figure's last digits, which depend on the processor and on the order of a sum.
func rounded(text string) string {
	return longNumber.ReplaceAllStringFunc(text, func(number string) string {
		value, _ := strconv.ParseFloat(number, 64)
		return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.9f", value), "0"), ".")
	})
}

// compare holds the transcript against its file in testdata/expected.
func (tr *transcript) compare(name string) {
	tr.t.Helper()
	got := moment.ReplaceAllString(rounded(tr.text.String()), "TIME")
	got = invitation.ReplaceAllString(got, "invitation=RANDOM")
	path := filepath.Join("testdata", "expected", name+".txt")
	// PostgreSQL must agree with what SQLite has just written.
	if *update && !strings.HasSuffix(tr.t.Name(), "/postgres") {
		check(tr.t, os.WriteFile(path, []byte(got), 0o666))
	}
	if changes := diff.Diff(path, readFile(tr.t, path), "got", []byte(got)); changes != nil {
		tr.t.Errorf("%s\nIf users are meant to see this change, run: go test ./pinned -update", changes)
	}
}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content))[:16] }

func isZip(content []byte) bool { return bytes.HasPrefix(content, []byte("PK\x03\x04")) }

// zipDigests gives a digest for each file at the top of a zip, and for each folder one of its files'
// names and bytes, in order. The compressed bytes are not pinned: they depend on the version of Go.
func zipDigests(t *testing.T, content []byte) map[string]any {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	check(t, err)
	parts := map[string][]byte{}
	for _, file := range archive.File {
		unpacked, err := fs.ReadFile(archive, file.Name)
		check(t, err)
		part := strings.SplitAfter(file.Name, "/")[0]
		parts[part] = fmt.Appendf(parts[part], "%s %d\n%s", file.Name, len(unpacked), unpacked)
	}
	digests := map[string]any{}
	for part, files := range parts {
		digests[part] = digest(files)
	}
	return digests
}
