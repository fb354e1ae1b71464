package spool_test

import (
	"math/rand"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/quick"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/spool"
)

// random fills every field, so one that the coder leaves out fails a test.
func random[T any](source *rand.Rand) T {
	value, _ := quick.Value(reflect.TypeFor[T](), source)
	return value.Interface().(T)
}

func TestEveryFieldComesBack(t *testing.T) {
	source := rand.New(rand.NewSource(1))
	want := &corpus.Split{Name: corpus.Dev}
	want.Add(corpus.Document{}, nil)
	want.Add(corpus.Document{Bounds: []corpus.SentenceBounds{}}, []corpus.Relation{})
	for range 5 {
		want.Add(random[corpus.Document](source), random[[]corpus.Relation](source))
	}
	split := spool.NewSplit(want.Name)
	for doc, relations := range corpus.Each(want) {
		corpustest.Must(0, split.Add(doc, relations))
	}
	if !reflect.DeepEqual(corpus.Load(split), want) {
		t.Error("the split has changed")
	}

	list := spool.NewList((*spool.Coder).SentenceDocument)
	doc := random[corpus.SentenceDocument](source)
	corpustest.Must(0, list.Add(&doc))
	if !reflect.DeepEqual(*list.At(0), doc) {
		t.Error("the sentences have changed")
	}
}

func TestADocumentOutlastsItsSplit(t *testing.T) {
	text := strings.Repeat("Some text. ", 100_000)
	split := spool.NewSplit(corpus.Test)
	for range 10 {
		corpustest.Must(0, split.Add(&corpus.Document{Text: text}, nil))
	}
	last, _ := split.At(9)
	split.Close()
	runtime.GC()
	if last.Text != text {
		t.Error("the text has changed")
	}
}
