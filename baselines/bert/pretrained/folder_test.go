package pretrained_test

import (
	"math"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained/pretrainedtest"
	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
)

func TestTheTinyEncoderOpens(t *testing.T) {
	encoder, err := pretrained.Open(t.Context(), pretrainedtest.Write(t, []string{"Aspirin"}), pretrained.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := pretrained.Config{
		Layers: 2, Hidden: 32, Heads: 2, Intermediate: 64, Positions: 64, Vocabulary: 142, Epsilon: 1e-12,
	}
	if encoder.Name != "tiny-bert" || encoder.Config != want {
		t.Errorf("opened %s with %+v", encoder.Name, encoder.Config)
	}
	tokenizer, err := wordpiece.New(encoder.Tokenizer)
	if err != nil {
		t.Fatal(err)
	}
	if pieces := tokenizer.Pieces("ASPIRIN, too"); len(pieces) != 5 || pieces[0].ID != 141 {
		t.Errorf("the pieces are %v", pieces)
	}
	scale := make([]float32, 32)
	if err := encoder.ReadWeights(map[string][]float32{"embeddings.LayerNorm.weight": scale}); err != nil {
		t.Fatal(err)
	}
	for _, weight := range scale {
		if math.Abs(float64(weight)-1) > 0.5 {
			t.Fatalf("LayerNorm scales by %v", scale)
		}
	}
}
