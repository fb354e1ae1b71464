//go:build unix

package importer

import (
	"errors"
	"fmt"
	"math/rand"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/quick"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/spool"
)

func TestARelationKeepsEveryFieldOnDisk(t *testing.T) {
	source := rand.New(rand.NewSource(1))
	list := spool.NewList(codeRelation)
	for i := range 20 {
		raw, _ := quick.Value(reflect.TypeFor[format.RawRelation](), source)
		want := relation{RawRelation: raw.Interface().(format.RawRelation), leftOut: i%2 == 0}
		must(0, list.Add(&want))
		if got := list.At(i); !reflect.DeepEqual(*got, want) {
			t.Errorf("got %+v, want %+v", *got, want)
		}
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// abstracts returns one file of long texts, each with two mentions.
func abstracts(documents int, layout string) Source {
	text := "Alpha binds Beta. " + strings.Repeat("It goes on "+strings.Repeat("and on ", 100)+"for long. ", 40)
	var file strings.Builder
	for d := range documents {
		fmt.Fprintf(&file, layout, d, text)
	}
	return filesOf("corpus", file.String())
}

func TestAnImportHoldsFewDocumentsAtATime(t *testing.T) {
	const documents, size = 400, 12 << 20
	for name, layout := range map[string]string{
		"PubTator": "%[1]d|t|%[2]s\n%[1]d\t0\t5\tAlpha\tGene\t1\n%[1]d\t12\t16\tBeta\tGene\t2\n%[1]d\tBind\t1\t2\n\n",
		"JSON Lines": `{"document":"%d","text":"%s","sentences":[],` +
			`"mentions":[{"start":0,"end":5,"type":"Gene"}]}` + "\n",
	} {
		train := abstracts(documents, layout)
		before, most := liveHeap(), 0
		train.Watch = func(p Progress) error {
			if p.Done == documents-1 {
				most = max(most, liveHeap()-before)
			}
			return nil
		}
		views, _, _, err := ImportViews(train, Source{}, Options{})
		if err != nil || views.Training().Len() != documents {
			t.Fatalf("%s: %v", name, err)
		}
		// Each list keeps its first few megabytes in the heap.
		if most == 0 || most > size*3/4 {
			t.Errorf("%s: %d bytes were in use", name, most)
		}
		runtime.KeepAlive(train)
	}
}

func TestAWatcherEndsAnImport(t *testing.T) {
	stop := errors.New("stop")
	for _, step := range []string{"Reading test", "Checking test", "Ordering test", "Building test"} {
		source := brat("")
		source.Watch = func(p Progress) error {
			if p.Step == step {
				return stop
			}
			return nil
		}
		if _, _, err := importTest(bindingTask(), source, true); !errors.Is(err, stop) {
			t.Errorf("%s: %v", step, err)
		}
	}
}

func TestHeldFilesAreTheSameSource(t *testing.T) {
	source := Source{Files: []File{{"both.zip", zipOf(brat("").Files...)}, {"README", []byte("About")}}}
	held := must(Hold(source.Files))
	if must(held.Digest()) != must(source.Digest()) || !reflect.DeepEqual(held.Names(), source.Names()) {
		t.Error("the digest or the names differ")
	}
	if size := held.UploadSize(); size != int64(len(bratText+bratAnn+"About")) || size != source.UploadSize() {
		t.Errorf("the size is %d", size)
	}
	want, _, _ := importTest(bindingTask(), source, true)
	if got, _, err := importTest(bindingTask(), held, true); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the split differs (%v)", err)
	}
}

func TestADocumentsLinesMayLieApart(t *testing.T) {
	const apart = "1|t|Alpha binds.\n2|t|Beta binds.\n2\t0\t4\tBeta\tGene\t2\n1\t0\t5\tAlpha\tGene\t1\n"
	task := corpus.Task{Kind: corpus.Entities, Types: []string{"Gene"}, RunningText: true}
	split, _, err := importTest(task, filesOf("corpus", apart), false)
	if err != nil || len(split.Documents) != 2 || split.Documents[0].Mentions[0].Text != "Alpha" {
		t.Errorf("got %+v, %v", split, err)
	}
}
