package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/format"
)

// fuzzReader changes each file of a format's small corpus, and reads it as a corpus and as a run.
func fuzzReader(f *testing.F, name format.Name) {
	sample := corpora[name].files
	for i, file := range sample {
		f.Add(uint8(i), file.Text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 1
		for record := range name.Records(text) {
			if record.Line < 1 || record.Line > lines || record.Kind == format.Unknown && record.Err == nil {
				t.Fatalf("a text of %d lines gives %+v", lines, record)
			}
		}
		changed := slices.Clone(sample)
		changed[int(which)%len(changed)].Text = text
		documents, _ := read(changed...)
		for _, d := range documents {
			if d.Format == "" || len(d.Files) == 0 {
				t.Fatalf("%+v does not say where it came from", d)
			}
			for _, m := range mentionsOf(d) {
				if len(m.Spans) == 0 || m.Spans[0].Start < 0 || m.Spans[0].End < m.Spans[0].Start {
					t.Fatalf("%+v is in no text", m)
				}
			}
		}
	})
}

func FuzzPubTator(f *testing.F)    { fuzzReader(f, format.PubTator) }
func FuzzBioCXML(f *testing.F)     { fuzzReader(f, format.BioCXML) }
func FuzzBioCJSON(f *testing.F)    { fuzzReader(f, format.BioCJSON) }
func FuzzChemProt(f *testing.F)    { fuzzReader(f, format.ChemProt) }
func FuzzSemEval2010(f *testing.F) { fuzzReader(f, format.SemEval2010) }
func FuzzBIO(f *testing.F)         { fuzzReader(f, format.BIO) }
func FuzzBioNLP(f *testing.F)      { fuzzReader(f, format.Standoff) }
