package chunk

import (
	"reflect"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/corpus"
)

func TestMentionsBecomeChunksAndBack(t *testing.T) {
	document := fixture.Document("{β-Blockers|group} and {statin}s harm {rats|animal}")
	span := func(start, end int) corpus.Span { return corpus.Span{Start: start, End: end} }
	document.Mentions = append([]corpus.Mention{
		{Spans: []corpus.Span{span(2, 10)}, Type: "drug"},                // within a longer one
		{Spans: []corpus.Span{span(11, 14), span(23, 27)}, Type: "drug"}, // discontinuous
		{Spans: []corpus.Span{span(22, 23)}, Type: "drug"},               // a space
		{Spans: []corpus.Span{span(90, 95)}, Type: "drug"},               // past the end
	}, document.Mentions...)
	s := Read(&document, []string{"drug", "group"})[0]
	want := []corpus.Mention{
		{Spans: []corpus.Span{span(0, 10)}, Text: "β-Blockers", Type: "group"},
		{Spans: []corpus.Span{span(15, 22)}, Text: "statins", Type: "drug"},
	}
	if got := s.Mentions(s.Chunks); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
