package importer_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

func TestSummarySeparatesThousands(t *testing.T) {
	audit := importer.Audit{GivenAway: &overlap.Overlap{Given: 12, Answers: 5716}}
	const want = "Train and dev give away 12 of the 5,716 positive answers of test."
	if got := audit.Summary(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
