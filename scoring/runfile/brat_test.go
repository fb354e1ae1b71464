package runfile

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestBratPassesOverOnlyWhatIsSurelyNoMention(t *testing.T) {
	const text = "T1\tdrug 0 5\nR1\tbroken\n#1\tnote\n\tAgent 6 9\tabc\nT2\tdrug six\tabc\n"
	want := []Mention{
		{At: Place{"d.ann", 1}, ID: "T1", Type: "drug", Spans: []corpus.Span{{Start: 0, End: 5}}},
		{At: Place{"d.ann", 4}, Text: "\tAgent 6 9\tabc"},
		{At: Place{"d.ann", 5}, Text: "T2\tdrug six\tabc"},
	}
	if got := slices.Collect(bratMentions(member{name: "d.ann", text: text})); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
