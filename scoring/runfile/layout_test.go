package runfile

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// pairReceiver keeps the pairs of a split that has only the pair d.p0.
type pairReceiver struct {
	Receiver
	pairs []Pair
}

func (*pairReceiver) Has(kind IDKind, id string) bool { return kind == PairID && id == "d.p0" }
func (*pairReceiver) Excused(string) bool             { return false }
func (r *pairReceiver) AddPair(pair Pair)             { r.pairs = append(r.pairs, pair) }

func TestANewLayoutNeedsOnlyALineInTheList(t *testing.T) {
	arrows := &layoutReader{
		name:       "arrows",
		describe:   func(t corpus.Task) string { return describedIf(t.Kind.GivesMentions(), "Pair => label") },
		recognises: func(_ *parsing, file member) bool { return strings.Contains(file.text, "=>") },
		read: func(f *parsing, files []member) {
			f.description.Layout = "arrows"
			for number, line := range format.Lines(files[0].text) {
				id, name, _ := strings.Cut(line, "=>")
				if found, ok := f.readLabel(Place{Line: number}, nil, name); ok {
					f.receiver.AddPair(Pair{At: Place{Line: number}, ID: id, Label: found.label})
				}
			}
		},
	}
	original := layouts
	layouts = append(slices.Clone(layouts), arrows)
	t.Cleanup(func() { layouts = original })

	if _, err := ParseLayout(corpus.Task{Kind: corpus.Classification}, "Arrows"); err != nil {
		t.Error(err)
	}
	if _, err := ParseLayout(corpus.Task{Kind: corpus.Entities}, "arrows"); err == nil {
		t.Error("an entities task offers a layout of pairs")
	}
	if names := LayoutNames(); !strings.HasPrefix(names, "table, json, ") || !strings.HasSuffix(names, " or arrows") {
		t.Errorf("the layouts are %s", names)
	}
	parser := NewParser(corpus.Task{Kind: corpus.Classification, Types: []string{"effect"}}, "")
	want := []Pair{{At: Place{Line: 2}, ID: "d.p0", Label: "effect"}}
	for _, arrows.scope = range []scope{oneFile, recognisedFiles, wholeUpload} {
		for _, named := range []Layout{"", "arrows"} {
			var receiver pairReceiver
			var refusal Refusal
			options := Options{Layout: named, Limits: Limits{Bytes: LeastBytes, Records: LeastRecords}}
			read, err := parser.Parse([]byte("\nd.p0=>Effect\n"), options, &receiver, &refusal)
			if err != nil || refusal.Failed() || read.Layout != "arrows" || !slices.Equal(receiver.pairs, want) {
				t.Errorf("scope %d, named %q: %+v, %+v, %+v", arrows.scope, named, read, receiver.pairs, refusal)
			}
		}
	}
}

func TestEachTaskOffersItsLayoutsInOrder(t *testing.T) {
	for _, c := range []struct {
		task corpus.Task
		want string
	}{
		{corpus.Task{Kind: corpus.Detection}, "table json xml semeval ddi2011 brat"},
		{corpus.Task{Kind: corpus.Classification}, "table json xml semeval ddi2011 brat"},
		{corpus.Task{Kind: corpus.Classification, Format: "semeval2010"},
			"table json xml semeval ddi2011 brat semeval2010"},
		{corpus.Task{Kind: corpus.Classification, AnyPair: true},
			"table json xml semeval ddi2011 brat bioc-xml bioc-json chemprot"},
		{corpus.Task{Kind: corpus.Entities}, "table json xml semeval bio brat"},
		{corpus.Task{Kind: corpus.Entities, RunningText: true},
			"table json xml semeval bio brat pubtator bioc-xml bioc-json chemprot"},
		{corpus.Task{Kind: corpus.Concepts}, "table json brat pubtator bioc-xml bioc-json"},
		{corpus.Task{Kind: corpus.DocumentRelations}, "table json pubtator bioc-xml bioc-json"},
		{corpus.Task{Kind: corpus.EndToEnd}, "json xml brat bioc-xml bioc-json chemprot"},
	} {
		var got []string
		for _, layout := range Layouts(c.task) {
			got = append(got, string(layout.Name))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v offers %q", c.task, got)
		}
	}
}
