package network

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

// A server trains one network after another, so none may outlive its use.
func TestAnUnusedNetworkIsCollected(t *testing.T) {
	used := func() [2]weak.Pointer[graph] {
		trial := newTrial(Self, 3, 4, 2)
		l := trial.learner(kernel.Fastest(false), 2, Dropout{})
		must(l.Learn(trial.examples, 0.01, 0))
		p := must(NewPredictor(trial.shape, trial.weights, l.graph.resources))
		must(p.Predict(trial.examples))
		return [...]weak.Pointer[graph]{weak.Make(l.graph), weak.Make(p.graph)}
	}()
	for range 200 {
		if runtime.GC(); used[0].Value() == nil && used[1].Value() == nil {
			return
		}
		time.Sleep(10 * time.Millisecond) // for the machine's goroutine to end
	}
	t.Error("a graph is still reachable")
}
