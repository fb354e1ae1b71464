package scoring_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A labelled download is a blind one that has been filled in.
func TestALabelledDownloadIsAPerfectRun(t *testing.T) {
	for _, kind := range corpus.Kinds() {
		f := sampleFixture(kind)
		for _, fileFormat := range format.Writable(f.task) {
			var labelled, blind strings.Builder
			must(0, download.WriteLabelled(&labelled, f.task, fileFormat, f.split))
			must(0, download.WriteBlind(&blind, f.task, fileFormat, f.blind))
			t.Run(string(kind)+" "+string(fileFormat), func(t *testing.T) {
				_ = f.refusal(t, blind.String())
				missed := 0
				if kind == corpus.Entities && (fileFormat == format.TSV || fileFormat == format.CoNLL) {
					missed = 1 // tags cannot show the sample's one discontinuous mention
				}
				got := f.scorer.Score(f.read(t, labelled.String()))
				if got.Ranking().FP != 0 || got.Ranking().FN != missed || len(got.Notices) > 0 {
					t.Errorf("scores %+v, with notices %q", got.Ranking(), got.Notices)
				}
			})
		}
	}
}
