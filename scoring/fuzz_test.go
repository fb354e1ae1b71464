package scoring_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// fuzzRead holds any file to this: it is refused in plain text, or it can be
// scored and analysed, and scores the same once written in the official format.
func fuzzRead(f *testing.F, seeds map[string]string, kinds ...corpus.Kind) {
	var fixtures []fixture
	for _, kind := range kinds {
		fixtures = append(fixtures, tinyFixture(kind))
	}
	fuzzFixtures(f, seeds, fixtures...)
}

func fuzzFixtures(f *testing.F, seeds map[string]string, fixtures ...fixture) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, x := range fixtures {
			run, err := x.reader.Read(file)
			if err != nil {
				var refusal *runfile.Refusal
				if !errors.As(err, &refusal) || len(refusal.Problems) == 0 || !utf8.ValidString(err.Error()) ||
					strings.Contains(err.Error(), "\x00") {
					t.Fatalf("bad refusal %q", err)
				}
				continue
			}
			table := x.scorer.Count(run.Answers)
			table.Slices()
			table.Errors(scoring.Filter{})
			if again := x.write(run.Answers); again != "" && !reflect.DeepEqual(x.read(t, again).Answers, run.Answers) {
				t.Fatalf("written and read again, the answers differ:\n%s", again)
			}
		}
	})
}

func FuzzReadPairs(f *testing.F) {
	fuzzRead(f, savedPairForms(), corpus.Classification, corpus.Detection)
}

func FuzzReadMentions(f *testing.F) { fuzzRead(f, savedMentionForms(), corpus.Entities) }
