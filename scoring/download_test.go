package scoring_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

// A labelled download is a blind one that has been filled in.
func TestALabelledDownloadIsAPerfectRun(t *testing.T) {
	for _, kind := range allKinds() {
		f := sampleFixture(kind)
		for _, format := range corpus.Formats(kind) {
			var labelled, blind strings.Builder
			must(0, corpus.WriteLabelled(&labelled, f.task, format, f.split))
			must(0, corpus.WriteBlind(&blind, f.task, format, f.blind))
			t.Run(string(kind)+" "+string(format), func(t *testing.T) {
				_ = f.refusal(t, blind.String())
				missed := 0
				if kind == corpus.Entities && (format == corpus.TSV || format == corpus.CoNLL) {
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
