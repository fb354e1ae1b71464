package scoring_test

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestInDetectionASystemsFlagsAreNotPassedOverForLabels(t *testing.T) {
	f := tinyFixture(corpus.Detection)
	const wayOut = `could both be the prediction, and they differ here; ` +
		`leave out the one that is not, or name the other "prediction"`
	const rows = "$1.p0,effect,0\n$1.p1,none,1\n"
	checkRefusals(t, f, []refusalCase{
		{expand("id,label,bert\n" + rows), `column "bert" and column "label" ` + wayOut},
		{expand("id,svm,bert\n" + rows), wayOut},
		{expand("id,label,bert\n$1.p0,effect,0\n$1.p1,none,0\n"), wayOut},
		{expand("id,bert,label\n$1.p0,1,effect\n$1.p1,1,none\n"), wayOut},
		{expand("id,bert,svm\n$1.p0,0,effect\n$1.p1,1,none\n"), wayOut},
		{expand(`{"id": "$1.p0", "label": "effect", "bert": 0}`), wayOut},
	})
	want := f.labels(f.read(t, expand("$1.p0,0\n$1.p1,1\n")))
	for _, file := range []string{
		"id,label,prediction\n" + rows,
		"id,gold,bert\n" + rows,
		"id,label,bert\n$1.p0,none,0\n$1.p1,effect,1\n",
		"id,prediction,bert\n$1.p0,none,1\n$1.p1,effect,0\n",
		"id,label,fold\n$1.p0,none,1\n$1.p1,effect,0\n",
	} {
		if got := f.labels(f.read(t, expand(file))); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", file, got, want)
		}
	}
}
