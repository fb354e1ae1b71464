// Package corpustest has what tests share: the built-in corpora, a small invented one
// for each kind of task, and downloads as bytes. Only tests may import it.
package corpustest

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// The names of the official archives.
const (
	Archive2011 = "DDI2011.zip"
	Archive2013 = "DDICorpus-2013.zip"
)

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Archives skips the test unless the official archives are at hand.
func Archives(t testing.TB) builtin.Archives {
	t.Helper()
	dir := os.Getenv("DDIBOARD_CORPORA")
	if dir == "" {
		t.Skip("set DDIBOARD_CORPORA to the folder of the official archives")
	}
	return builtin.Archives{Dir: dir}
}

// OpenArchive opens a zip in the folder of the official archives.
func OpenArchive(t testing.TB, name string) *zip.Reader {
	t.Helper()
	return OpenZip(Must(os.ReadFile(filepath.Join(Archives(t).Dir, name))))
}

// Field returns the path of a corpus of another shared task, such as "biored/Dev.PubTator", or skips the test.
func Field(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("DDIBOARD_TEST_FIELD")
	if dir == "" {
		t.Skip("set DDIBOARD_TEST_FIELD to a folder with biored, cdr, chemprot, ncbi-disease, ppi and semeval2010")
	}
	return filepath.Join(dir, name)
}

var loaded sync.Map

// Load returns a built-in corpus that all tests share.
func Load(t testing.TB, name string) (corpus.Task, *corpus.Corpus) {
	t.Helper()
	task := Must(builtin.Find(name))
	var archives builtin.Archives
	if task.Archive != "" {
		archives = Archives(t)
	}
	if c, ok := loaded.Load(name); ok {
		return task.Task, c.(*corpus.Corpus)
	}
	c := Must(task.Load(t.Context(), archives))
	loaded.Store(name, c)
	return task.Task, c
}

// SampleTasks are a classification, a detection and an entities task on the sample corpus.
func SampleTasks() []corpus.Task {
	mentionTypes := []string{"brand", "drug", "drug_n", "group"}
	return []corpus.Task{
		Must(builtin.Find("sample")).Task,
		{Name: "detect", Kind: corpus.Detection, Dialect: corpus.Unified},
		{Name: "names", Kind: corpus.Entities, Types: mentionTypes, Dialect: corpus.SemEval},
	}
}

// EditedSample returns the sample's test split after a change to its sentences or labels.
func EditedSample(edit func(*corpus.SentenceSplit)) *corpus.Split {
	split := builtin.Sample().Test.BySentence()
	edit(split)
	return split.Split()
}

// SplitOf makes a split of one document, with these labels on its pairs.
func SplitOf(name string, doc corpus.SentenceDocument, labels ...corpus.Label) *corpus.Split {
	split := corpus.SentenceSplit{Name: name, Documents: []corpus.SentenceDocument{doc}, Labels: labels}
	return split.Split()
}

// Spans takes starts and ends in turn.
func Spans(offsets ...int) []corpus.Span {
	var spans []corpus.Span
	for i := 0; i < len(offsets); i += 2 {
		spans = append(spans, corpus.Span{Start: offsets[i], End: offsets[i+1]})
	}
	return spans
}

// LabelledZip is the download of these splits with their gold.
func LabelledZip(task corpus.Task, formatName format.Name, splits ...*corpus.Split) []byte {
	var out bytes.Buffer
	if err := download.WriteLabelled(&out, task, formatName, splits...); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// BlindZip is the download of a split without its gold.
func BlindZip(task corpus.Task, formatName format.Name, split *corpus.Split) []byte {
	var out bytes.Buffer
	if err := download.WriteBlind(&out, task, formatName, split.Blind(task)); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// OpenZip opens a zip in memory.
func OpenZip(content []byte) *zip.Reader {
	return Must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
}

// FileIn returns the text of one file of a zip.
func FileIn(content []byte, name string) string {
	return string(Must(fs.ReadFile(OpenZip(content), name)))
}

// StoredDigests are the first 16 digits of the SHA-256 by which a server knows train, dev and test.
func StoredDigests(c *corpus.Corpus) []string {
	var digests []string
	for _, split := range []*corpus.Split{c.Train, c.Dev, c.Test} {
		digests = append(digests, split.Checksum()[:16])
	}
	return digests
}
