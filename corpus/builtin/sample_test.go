package builtin_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func TestEverySampleSplitHoldsEveryTypeAndSource(t *testing.T) {
	c := builtin.Sample()
	for _, split := range []*corpus.Split{c.Train, c.Dev, c.Test} {
		stats := split.Stats()
		if len(stats.ByType) != 4 || len(stats.ByMentionType) != 4 || len(stats.BySource) != 2 {
			t.Errorf("%s: %+v", split.Name, stats)
		}
		// A pair of numbers that names no pair would be dropped silently.
		written := 0
		for line := range bytes.Lines(corpustest.Must(os.ReadFile("sample/" + split.Name + ".txt"))) {
			if _, interactions, ok := bytes.Cut(line, []byte(" => ")); ok {
				written += len(bytes.Fields(interactions)) - 1
			}
		}
		if stats.Interactions != written {
			t.Errorf("%s has %d interactions, but its file lists %d", split.Name, stats.Interactions, written)
		}
	}
}

func TestTheExampleRunIsPartlyRight(t *testing.T) {
	gold, right, i := builtin.Sample().Test.PairLabels(), 0, 0
	for line := range bytes.Lines(builtin.SampleRun()) {
		if gold[i] != corpus.None && bytes.HasSuffix(line, []byte("|1|"+gold[i]+"\n")) {
			right++
		}
		i++
	}
	if all := builtin.Sample().Test.Stats().Interactions; i != len(gold) || right < all/3 || right == all {
		t.Errorf("%d lines for %d pairs find %d of %d interactions", i, len(gold), right, all)
	}
}
