package network

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// scripts/bilstm_reference.py writes the file.
func TestOutputsAndGradientsMatchPyTorch(t *testing.T) {
	var cases []struct {
		Shape              Shape
		Examples           []nn.Example
		Weights, Gradients map[string][]float32
		Probabilities      [][]float32
		Loss               float32
	}
	err := json.Unmarshal(must(os.ReadFile("testdata/pytorch.json")), &cases)
	if err != nil || len(cases) != len(Attentions()) {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	for _, want := range cases {
		trial := trial{want.Shape, want.Shape.NewWeights(rand.New(rand.NewPCG(1, 0))), want.Examples}
		for i, p := range trial.weights {
			trial.weights[i].Data = want.Weights[p.Name]
		}
		for _, set := range kernel.Available() {
			t.Run(string(want.Shape.Attention)+"/"+set.Name, func(t *testing.T) {
				resources := nn.Resources{Batch: len(trial.examples), Threads: 1, Kernels: set}
				predictor := must(NewPredictor(trial.shape, trial.weights, resources))
				for i, got := range must(predictor.Predict(trial.examples)) {
					near(t, "probabilities", got.Probabilities, want.Probabilities[i], tolerance(set))
				}
				l := trial.learner(set, 1, Dropout{})
				near(t, "loss",
					[]float32{float32(must(l.Differentiate(trial.examples, 0)))}, []float32{want.Loss}, tolerance(set))
				for i, got := range gradients(l) {
					name := trial.weights[i].Name
					near(t, name, got, want.Gradients[name], tolerance(set))
				}
			})
		}
	}
}
