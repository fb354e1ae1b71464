package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus/importer"
)

func TestProgressIsPrintedEveryFewSecondsForALargeCorpus(t *testing.T) {
	var out strings.Builder
	var now time.Time
	tell := progressPrinter(&out, func() time.Time { return now })
	for _, progress := range []importer.Progress{
		{Step: "Reading train"},
		{Step: "Reading train", Done: 900},
		{Step: "Reading train", Done: 3000},
		{Step: "Checking train", Done: 10, Total: 3000},
		{Step: "Checking train", Done: 20, Total: 3000},
		{Step: "Comparing the splits"},
	} {
		now = now.Add(2 * time.Second)
		tell(progress)
	}
	const want = "Reading train: 3,000 documents so far\nChecking train: 20 of 3,000 documents\n" +
		"Comparing the splits\n"
	if out.String() != want {
		t.Errorf("got %q", out.String())
	}
}
