package tasks

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus/importer"
)

func TestJudgeFiles(t *testing.T) {
	for _, c := range []struct {
		likeness             importer.Likeness
		hasDigest, samePaths bool
		runs                 int
		want                 verdict
	}{
		{importer.Same, true, true, 1, keepAndSay},
		{importer.Same, false, false, 0, keepQuietly},
		{importer.Unsure, false, true, 1, keepInDoubt},
		{importer.Unsure, false, false, 1, refuseFiles},
		{importer.Unsure, true, true, 0, importFiles},
		{importer.Edited, false, true, 1, refuseFiles},
		{importer.Edited, false, true, 0, importFiles},
	} {
		if got := judgeFiles(c.likeness, c.hasDigest, c.samePaths, c.runs); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
