package builtin_test

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

// A server stores these digests with its golds. If one changed, an unchanged corpus would count as a new gold.
func TestTheStoredDigestsAreFixed(t *testing.T) {
	for name, want := range map[string][]string{
		"sample":      {"28d766f29a8fa475", "84d592a421a9ac59", "8a69f0a248c29382"},
		"ddi2011":     {"df091d3de5e81f5e", "c3e8ba1304d2c2de", "e2568b30d85e29d7"},
		"ddi2013":     {"1b68cf127e7d4977", "49d3589fccda290f", "e7cca63ba972598c"},
		"ddi2013-ner": {"1b68cf127e7d4977", "49d3589fccda290f", "64763d8869932f0e"},
	} {
		t.Run(name, func(t *testing.T) {
			_, c := corpustest.Load(t, name)
			if got := corpustest.StoredDigests(c); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
