package network

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A server trains one network after another, so none may outlive its use.
func TestAnUnusedNetworkIsCollected(t *testing.T) {
	// A graph holds its weights, so they go only when it has gone.
	used := func() [2]weak.Pointer[float32] {
		learned := newTrial(Self, 3, 4, 2)
		must(learned.learner(kernel.Fastest(), 2, Dropout{}).Learn(learned.examples, 0.01, 0))
		asked := newTrial(Self, 3, 4, 2)
		resources := nn.Resources{Batch: 2, Threads: 2, Kernels: kernel.Fastest()}
		must(must(NewPredictor(asked.shape, asked.weights, resources)).Predict(asked.examples))
		return [...]weak.Pointer[float32]{weak.Make(&learned.weights[0].Data[0]), weak.Make(&asked.weights[0].Data[0])}
	}()
	for range 200 {
		runtime.GC()
		if used[0].Value() == nil && used[1].Value() == nil {
			return
		}
		time.Sleep(10 * time.Millisecond) // for the machine's goroutine to end
	}
	t.Error("a graph is still reachable")
}
