package web

import (
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// The lines themselves are run by python/tests.
func TestPythonExampleSparesTheTestSplit(t *testing.T) {
	for state, want := range map[contest.PhaseState]string{contest.Open: `"dev"`, contest.Closed: `"test"`} {
		task := contest.TaskView{Phases: []contest.PhaseView{
			{Split: corpus.Test, State: contest.Open},
			{Split: corpus.Dev, State: state},
		}}
		if got := pythonExampleOf(&task, "").Split; got != want {
			t.Errorf("with a dev phase that is %s, it loads %s, want %s", state, got, want)
		}
	}
}

func TestPythonExampleKeepsALabelInItsString(t *testing.T) {
	task := contest.TaskView{Spec: corpus.Task{Kind: corpus.Classification, Types: []string{`a"b\`}}}
	if got, want := pythonExampleOf(&task, "").Label, `"a\"b\\"`; got != want {
		t.Errorf("the label is written %s, want %s", got, want)
	}
}
