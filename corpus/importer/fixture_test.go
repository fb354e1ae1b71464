package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

// filesOf takes names and contents in turn.
func filesOf(texts ...string) (source Source) {
	for pair := range slices.Chunk(texts, 2) {
		source.Files = append(source.Files, File{pair[0], []byte(pair[1])})
	}
	return source
}

func brat(more string) Source { return filesOf("d.txt", bratText, "d.ann", bratAnn+more) }

func ppi(old, changed string) Source { return filesOf("ppi", strings.Replace(ppiXML, old, changed, 1)) }

func bindingTask() corpus.Task {
	return corpus.Task{Kind: corpus.Classification, Types: []string{"binds", "blocks"}}
}

// describeGold lists each pair by the text under its spans.
func describeGold(split *corpus.Split) string {
	var pairs []string
	labels := split.PairLabels()
	for i, c := range corpus.Candidates(split.Documents) {
		e1, e2 := c.Mentions()
		text := []rune(c.Sentence.Text)
		first, second := corpus.TextUnder(text, e1.Spans), corpus.TextUnder(text, e2.Spans)
		pairs = append(pairs, fmt.Sprintf("%s/%s=%s", first, second, labels[i]))
	}
	return strings.Join(pairs, " ")
}

func upload(content []byte) Source { return Source{Files: []File{{"upload", content}}} }

// importTest reads a test split of which there is no version yet.
func importTest(task corpus.Task, source Source, acceptLoss bool) (*corpus.Split, *Audit, error) {
	return correct(task, &corpus.Split{Name: corpus.Test}, source, acceptLoss)
}

func zipOf(files ...File) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		entry := must(archive.Create(file.Name))
		must(entry.Write(file.Content))
	}
	must(0, archive.Close())
	return out.Bytes()
}

func must[T any](value T, err error) T { return corpustest.Must(value, err) }

// These four give their splits in memory.

func correct(task corpus.Task, present *corpus.Split, source Source, acceptLoss bool) (*corpus.Split, *Audit, error) {
	split, audit, err := Correct(task, present, source, acceptLoss)
	return corpus.Load(split), audit, err
}

func addTest(task corpus.Task, c *corpus.Corpus, source Source, acceptLoss bool) (*corpus.Split, *Audit, error) {
	split, audit, err := ImportTest(task, c.Views().Training(), source, acceptLoss)
	return corpus.Load(split), audit, err
}

func mend(task corpus.Task, stored *corpus.Split) (*corpus.Split, error) {
	split, err := Mend(task, stored)
	return corpus.Load(split), err
}

func relabel(task corpus.Task, present *corpus.Split, lines string) (*corpus.Split, error) {
	split, err := Relabel(task, present, lines)
	return corpus.Load(split), err
}
