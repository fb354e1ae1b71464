package scoring_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// beyondFormat counts the gold that a format has no way to show, of which its README warns.
func (f fixture) beyondFormat(name format.Name) (n int) {
	if name != format.TSV && name != format.CoNLL {
		return 0
	}
	for d, gold := range f.split.Gold(f.task.Kind) {
		for _, relation := range gold.Relations {
			if relation.Pair == corpus.NoPair {
				n++
			}
		}
		isBeyondTags := func(m corpus.Mention) bool {
			return len(m.Spans) > 1 || m.Spans[0].End > f.split.Documents[d].Bounds[m.Sentence].End
		}
		if f.task.Kind.AsksMentions() {
			n += len(gold.Mentions) - len(slices.DeleteFunc(slices.Clone(gold.Mentions), isBeyondTags))
		}
	}
	return n
}

// checkDownloads holds that a labelled download is a blind one that has been filled in.
func (f fixture) checkDownloads(t *testing.T) {
	for _, name := range format.Writable(f.task) {
		t.Run(string(name), func(t *testing.T) {
			var labelled, blind strings.Builder
			must(0, download.WriteLabelled(&labelled, f.task, name, f.split))
			must(0, download.WriteBlind(&blind, f.task, name, f.blind))
			f.checkWeight(t, labelled.String())
			if run, err := f.reader.Read([]byte(blind.String())); err == nil && run.Suspect == "" {
				t.Errorf("the blind download passes for a run: %+v", run.Summary)
			}
			run, err := f.reader.Read([]byte(labelled.String()))
			if err != nil {
				t.Fatalf("refused: %.400v", err)
			}
			got := f.counts(run.Answers)
			if got[1] != 0 || got[2] != f.beyondFormat(name) || run.Suspect != "" || len(run.Notices) > 0 {
				t.Errorf("counts %v, with %q and notices %q", got, run.Suspect, run.Notices)
			}
		})
	}
}

func TestALabelledDownloadIsAPerfectRun(t *testing.T) {
	fixtures := inventedFixtures()
	for _, kind := range corpus.Kinds() {
		fixtures[string(kind)] = kindFixture(kind)
	}
	for name, f := range fixtures {
		t.Run(name, f.checkDownloads)
	}
}
