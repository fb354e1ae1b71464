package format

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

// spans takes starts and ends in turn.
func spans(offsets ...int) []corpus.Span {
	var all []corpus.Span
	for ends := range slices.Chunk(offsets, 2) {
		all = append(all, corpus.Span{Start: ends[0], End: ends[1]})
	}
	return all
}

func TestBratLines(t *testing.T) {
	for _, c := range []struct {
		line string
		want Record
		err  string
	}{
		{"T1\tDrug 9 12;0 5.0\t β x ", Record{Kind: Mention, Type: "Drug", Spans: spans(9, 12, 0, 5), Text: "β x"}, ""},
		{"T1\tDrug -1 -4\t", Record{Kind: Mention, Type: "Drug", Spans: spans(-1, -4)}, ""},
		{"T1\tDrug 0 5", Record{Kind: Mention, Type: "Drug", Spans: spans(0, 5)}, "three columns"},
		{"T1 Drug 0 5 x", Record{Kind: Mention}, "three columns"},
		{"T1\tDrug 0 5;7 9.5\tx", Record{Kind: Mention, Type: "Drug", Text: "x"}, `"7" to "9.5" is not a span`},
		{"R1\tbinds Arg2:T1 Arg1:T2\t", Record{Kind: Relation, Type: "binds", Head: "T2", Tail: "T1"}, ""},
		{"R1 cuts Theme:T1 Cause:T2", Record{Kind: Relation, Type: "cuts", Head: "T2", Tail: "T1", Directed: true}, ""},
		{"R1\tbinds Arg1:T1", Record{Kind: Relation}, "two arguments"},
		{"E1\tBinding:T2 Theme:T1", Record{Kind: Event, Type: "Binding", Head: "T2"}, ""},
		{"*\tEquiv T1 T2", Record{Kind: Event, Type: "Equiv"}, ""},
		{"R1\tbinds Arg1:T1 Arg2:T2 Arg3:T3", Record{Kind: Event}, ""},
		{"**Entities**", Record{Kind: Event}, "is not the id"},
		{"N1\tReference T1 MeSH:D01\tx", Record{Kind: Concept, Head: "T1", Concepts: []string{"D01"}}, ""},
		{"N1\tX Annotation:T1 Referent:OB:7", Record{Kind: Concept, Head: "T1", Concepts: []string{"OB:7"}}, ""},
		{"M1\tNegation E1", Record{Kind: Attribute}, ""},
		{"#1\tAnnotatorNotes T1\tx", Record{Kind: Note}, ""},
		{"drug 0 5", Record{}, `"drug" is not the id`},
	} {
		records := slices.Collect(Brat("\n \r\n" + c.line + "\r\n"))
		if len(records) != 1 {
			t.Fatalf("%q gives %+v", c.line, records)
		}
		got := records[0]
		if (got.Err == nil) != (c.err == "") || got.Err != nil && !strings.Contains(got.Err.Error(), c.err) {
			t.Errorf("%q: want the error %q, got %v", c.line, c.err, got.Err)
		}
		got.Err = nil
		c.want.Line, c.want.Source, c.want.ID = 3, c.line, strings.Fields(c.line)[0]
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}

func TestAMentionsPartsAreLimited(t *testing.T) {
	for parts, fails := range map[int]bool{MaxSpans: false, MaxSpans + 1: true} {
		r := bratRecord("T1\tDrug " + strings.Repeat("0 1;", parts-1) + "0 1\tx")
		if len(r.Spans) != MaxSpans || (r.Err != nil) != fails {
			t.Errorf("%d parts give %d spans and %v", parts, len(r.Spans), r.Err)
		}
	}
}

func TestBratSymmetricTypes(t *testing.T) {
	const conf = "[relations]\nbinds\tArg1:P, Arg2:P, <REL-TYPE>:symmetric-transitive\ncuts\tArg1:P, Arg2:P\n"
	if got := bratSymmetricTypes(conf); !slices.Equal(got, []string{"binds"}) {
		t.Errorf("got %q", got)
	}
}
