package server_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// hostLongList makes the task course, whose one test sentence is so long and has so many
// pairs that its TSV download is larger than the least limit. The pairs' ids are not their document's.
func hostLongList(t *testing.T, s *servertest.Server) {
	t.Helper()
	sentence := corpus.Sentence{ID: "line-1", Text: strings.Repeat("velkan or ", 900)}
	for m := range 48 {
		sentence.Mentions = append(sentence.Mentions, corpus.Mention{
			ID: fmt.Sprint("line-1.e", m), Spans: corpustest.Spans(10*m, 10*m+6), Text: "velkan", Type: "drug",
		})
		for other := range m {
			pair := corpus.Pair{ID: fmt.Sprintf("pair.p%d", 100*m+other), E1: other, E2: m}
			sentence.Pairs = append(sentence.Pairs, pair)
		}
	}
	labels := make([]corpus.Label, len(sentence.Pairs))
	labels[len(labels)-1] = "effect"
	list := corpus.SentenceDocument{ID: "list", Name: "list", Sentences: []corpus.Sentence{sentence}}
	sample, err := builtin.Find("sample")
	servertest.Check(t, err)
	own := &taskfile.Loaded{Task: sample.Task, Corpus: builtin.Sample()}
	own.Test = corpustest.SplitOf(corpus.Test, list, labels...)
	file := strings.Replace(course("feedback: errors"), "sample", "{train: a, test: b}", 1)
	definition, err := taskfile.Parse([]byte(file))
	servertest.Check(t, err)
	servertest.ApplyOwn(t, s.Services, definition, own)
}

// filledInTSV says that the last pair alone has an effect.
func filledInTSV(t *testing.T, team *servertest.Client) []byte {
	t.Helper()
	download := team.Get("/api/v1/tasks/course/splits/test?format=tsv").Expect(200)
	files := corpustest.OpenZip(download.Body).File
	isTSV := func(file *zip.File) bool { return strings.HasSuffix(file.Name, ".tsv") }
	blind := corpustest.FileIn(download.Body, files[slices.IndexFunc(files, isTSV)].Name)
	header, rows, _ := strings.Cut(strings.TrimSpace(blind), "\n")
	return []byte(header + "\tlabel\n" + strings.ReplaceAll(rows, "\n", "\tfalse\n") + "\teffect\n")
}

func TestAFilledInDownloadIsARunHoweverLarge(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		hostLongList(t, s)
		team := s.Team("Alpha")
		file := filledInTSV(t, team)
		limit := servertest.Decode[contest.Overview](team.Get("/api/v1/tasks/course")).MaxRunBytes
		if size := int64(len(file)); size <= store.RunFilePart || limit < 2*size || limit > 3*size {
			t.Fatalf("the download has %d bytes, and the limit is %d", size, limit)
		}
		words := fmt.Sprintf("%d MiB", limit>>20)
		team.Get("/tasks/course/upload").Has("Up to " + words)
		team.SubmitFiles("/tasks/course/upload", asRunFile(file), "do", "check").
			Expect(200).Has("Choose run.txt again").Lacks(`name="carried"`)

		c := client.New(client.Server(s.URL))
		c.Token = team.Token
		receipt, err := c.Submit(t.Context(), "course", contest.Upload{FileName: "run.tsv", File: file})
		servertest.Check(t, err)
		if f1 := receipt.Score.Ranking().F1; f1 != 1 {
			t.Errorf("the run scores %v", f1)
		}
		if stored := team.Get(fmt.Sprintf("/api/v1/runs/%d/file", receipt.ID)); !bytes.Equal(stored.Body, file) {
			t.Errorf("%d bytes came back as %d others", len(file), len(stored.Body))
		}
		// Another layout makes the server compare two readings.
		team.Upload("course", file, "layout", "table").Expect(200).Has(`"repeat":true`)

		tooLarge := contest.Upload{FileName: "run.tsv", File: make([]byte, 2*limit)}
		if _, err := c.Submit(t.Context(), "course", tooLarge); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("past the limit the client says %v", err)
		}
	})
}

func TestAWrongIDIsTracedToItsSplit(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		hostLongList(t, s)
		check := func(line string) *servertest.Reply {
			return s.Visitor().SubmitFiles("/api/v1/tasks/sample/checks", asRunFile([]byte(line))).Expect(422)
		}
		check("pair.p100\teffect\n").Has("it belongs to the test split of course")
		check("line-1.e0\tline-1.e1\teffect\n").Has("it belongs to the test split of course")
		check("line-1.e99\teffect\n").Lacks("belongs")
		ofTrain := builtin.Sample().Train.Documents[3].Pairs[0].ID
		check(ofTrain + "\teffect\n").Has("belongs to the train split of sample")
	})
}
