package scoring_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

func weigh(task corpus.Task, documents []corpus.Document) int64 {
	scale := scoring.NewScale(task)
	for d := range documents {
		scale.Add(&documents[d])
	}
	return scale.Weight()
}

// checkWeight holds that no filled-in download is heavier than the scale says, and that the gold does not move it.
func (f fixture) checkWeight(t *testing.T, download string) {
	t.Helper()
	var size int64
	for _, file := range corpustest.OpenZip([]byte(download)).File {
		if !strings.HasSuffix(file.Name, "README.txt") && !strings.HasSuffix(file.Name, "task.json") {
			size += int64(file.UncompressedSize64)
		}
	}
	weight := weigh(f.task, f.blind.Documents())
	if size > weight {
		t.Errorf("the download has %d bytes, and the scale says %d", size, weight)
	}
	if withGold := weigh(f.task, f.split.Documents); withGold != weight {
		t.Errorf("the scale says %d with the gold, and %d without", withGold, weight)
	}
}

func TestANewRunIsHeldToItsLimitPackedAndUnpacked(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	limit := f.reader.MaxBytes()
	if limit != runfile.LeastBytes {
		t.Fatalf("a tiny split has the limit %d", limit)
	}
	run := expand(official)
	padding := strings.Repeat("# "+strings.Repeat("x", 1021)+"\n", runfile.LeastBytes/1024)
	full := run + padding[:len(padding)-len(run)]
	for name, pack := range map[string]func(string) string{
		"plain": func(text string) string { return text },
		"gzip":  gzipped,
		"twice": func(text string) string { return gzipped(zipped("run.txt", text)) },
	} {
		if _, err := f.reader.ReadWith([]byte(pack(full)), scoring.ReadOptions{MaxBytes: limit}); err != nil {
			t.Errorf("%s at the limit: %v", name, err)
		}
		over := []byte(pack(full + "x"))
		_, err := f.reader.ReadWith(over, scoring.ReadOptions{MaxBytes: limit})
		if !errors.Is(err, runfile.ErrTooLarge) || !strings.Contains(err.Error(), "8 MiB") {
			t.Errorf("%s past the limit: %v", name, err)
		}
		if _, err := f.reader.Read(over); err != nil {
			t.Errorf("%s, as a run that was stored earlier: %v", name, err)
		}
	}
}

func TestALargeFileIsNotCopiedToTheHeap(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files are not mapped here")
	}
	f := tinyFixture(corpus.Classification)
	const lines, width = 300, 100_000
	filler := strings.Repeat("x", width)
	table := strings.Repeat(expand("$1.p0\t"+filler+"\teffect\n"), lines)
	record := expand(`{"id": "$1.p0", "text": "` + filler + `", "label": "effect"}`)
	for name, text := range map[string]string{
		"table":      table,
		"marked":     "\ufeff" + table,
		"returns":    strings.ReplaceAll(table, "\n", "\r")[:len(table)/10],
		"fenced":     "```\n" + table + "```\n",
		"zip":        zipped("run.tsv", table),
		"JSON Lines": "my run\n" + strings.Repeat(record+"\n", lines),
		"JSON":       "[\n" + strings.Repeat(record+",\n", lines) + record + "]",
	} {
		file := []byte(text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run, err := f.reader.Read(file)
		runtime.ReadMemStats(&after)
		if err != nil || f.labels(run)[0] != "effect" {
			t.Fatalf("%s: %.300v", name, err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > lines*width*2/3 {
			t.Errorf("%s: reading allocated %d bytes", name, allocated)
		}
	}
}
