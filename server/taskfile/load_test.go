package taskfile

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
)

const everyKey = `slug: relations
title: Relations
kind: document-relations
corpus: {train: [a.txt, b.txt], dev: dev.txt}
directed: false
multi_label: true
give_mentions: true
rank_by: novelty
credit: By its authors.
published: [{system: Winner, f1: 0.641, source: A citation}]
phases: [{slug: main}]
`

func TestEveryKeySurvivesExport(t *testing.T) {
	want, err := Parse([]byte(everyKey))
	if err != nil {
		t.Fatal(err)
	}
	exported, err := want.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Parse(exported); err != nil || !reflect.DeepEqual(got, want) || got.Directed == nil {
		t.Errorf("got %+v, %v", got, err)
	}
	files := want.FilesBeside(filepath.Join("tasks", "relations.yaml"))
	train := []string{filepath.Join("tasks", "a.txt"), filepath.Join("tasks", "b.txt")}
	if !slices.Equal(files.Train.Paths, train) || files.Dev.IsEmpty() || !files.Test.IsEmpty() {
		t.Errorf("the files are %+v", files)
	}
}

func TestFaultsOfTheCorpusKeysAreNamed(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"dev:", "devel:", "{train: PATH, dev: PATH, test: PATH}"},
		{"dev.txt", "", "{train: PATH, dev: PATH, test: PATH}"},
		{"novelty", "strict", "choose from classification, detection, novelty"},
		{"document-relations", "concepts", "give_mentions would give away"},
		{"0.641", "64.1", "write 64.1% as 0.641"},
		{"0.641", "high", "expected a number"},
		{"f1:", "score:", "unknown key score"},
		{"[{system: Winner, f1: 0.641, source: A citation}]", "Winner", "published is a list"},
		{"{train: [a.txt, b.txt], dev: dev.txt}", "sample", "leave directed and multi_label out"},
	} {
		_, err := Parse([]byte(strings.Replace(everyKey, c.from, c.to, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: error %v lacks %q", c.to, err, c.want)
		}
	}
}

func TestABuiltinCorpusTakesAnotherKind(t *testing.T) {
	d := &Definition{Slug: "whole", Kind: corpus.EndToEnd, Corpus: Origin{Builtin: "sample"}, Credit: "And ours."}
	load := func(builtin.Task) (*corpus.Corpus, error) { return builtin.Sample(), nil }
	loaded, err := d.Load(Files{}, load)
	if err != nil {
		t.Fatal(err)
	}
	task := loaded.Task
	if task.Name != "whole" || task.Kind != corpus.EndToEnd || !slices.Contains(task.MentionTypes, "drug") {
		t.Errorf("the task is %+v", task)
	}
	if !strings.HasSuffix(task.Credit, " And ours.") {
		t.Errorf("the credit is %q", task.Credit)
	}
	d.Kind = corpus.Concepts
	if _, err := d.Load(Files{}, load); err == nil || !strings.Contains(err.Error(), "no gold") {
		t.Errorf("as concepts: %v", err)
	}
}
