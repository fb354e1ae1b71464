package feature

import (
	"math"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

func TestRows(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	instances, err := prep.Prepare(t.Context(), data.Train.Documents, nil)
	if err != nil {
		t.Fatal(err)
	}
	growing := Extractor{Vocabulary: NewVocabulary(nil), Grow: true}
	var rows []Row
	for i := range instances {
		row := growing.Row(&instances[i])
		squares, columns := 0.0, map[int32]bool{}
		for column, value := range row.All() {
			squares = squares + float64(value*value)
			columns[column] = true
		}
		if math.Abs(squares-1) > 1e-5 || len(columns) != row.Len() {
			t.Fatalf("row %d has the squared length %v, and %d columns in %d entries",
				i, squares, len(columns), row.Len())
		}
		rows = append(rows, row)
	}
	restored := Extractor{Vocabulary: NewVocabulary(growing.Vocabulary.Keys())}
	for i, want := range slices.Backward(rows) {
		if !slices.Equal(restored.Row(&instances[i]), want) {
			t.Fatalf("row %d depends on the order of the pairs, or on the vocabulary's being restored", i)
		}
	}
	instances[0].Path = []prep.Step{{Relation: "nsubj", Up: true, Word: "blocks"}, {Relation: "dobj", Word: prep.Drug}}
	known, all := restored.Row(&instances[0]), growing.Row(&instances[0])
	if known.Len() != rows[0].Len() || all.Len() <= known.Len() {
		t.Errorf("with a path the row has %d known features of %d, and had %d", known.Len(), all.Len(), rows[0].Len())
	}
}
