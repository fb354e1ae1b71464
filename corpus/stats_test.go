package corpus_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func TestDigestFollowsTheGoldAlone(t *testing.T) {
	split := builtin.Sample().Test
	odd := split.Select(corpus.Test, func(d int) bool { return d%2 == 1 })
	even := split.Select(corpus.Test, func(d int) bool { return d%2 == 0 })
	fixed := corpustest.EditedSample(func(s *corpus.SentenceSplit) {
		s.Labels[0] = corpus.None
		s.Documents[0].Sentences[0].Mentions[0].Spans[0].End++
	})
	for _, task := range corpustest.SampleTasks() {
		if corpus.Join(corpus.Test, odd, even).Digest(task.Kind) != split.Digest(task.Kind) {
			t.Errorf("%s: the order of documents changes the digest", task.Kind)
		}
		if fixed.Digest(task.Kind) == split.Digest(task.Kind) {
			t.Errorf("%s: a gold fix does not change the digest", task.Kind)
		}
	}
}
