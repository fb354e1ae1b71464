package servertest

import (
	"os"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/server/training/process"
)

// Main is the TestMain of tests whose servers train, which start the test binary again for each training.
// That process keeps its priority, or other packages' tests would starve it.
func Main(m *testing.M) {
	if process.IsChild() {
		os.Exit(process.Serve(baselines.Find))
	}
	os.Exit(m.Run())
}
