package web

import (
	"slices"
	"strconv"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// A pythonExample fills in the few lines of Python on a task's page, which python/tests runs.
type pythonExample struct {
	Kind corpus.Kind
	// Server, Task, Split, Label and MentionType are string literals.
	Server, Task, Split, Label, MentionType string
	// OnDev says that the run can be scored before it is sent.
	OnDev bool
}

// pythonExampleOf prefers dev, so that lines which are pasted as they are spend none of the test's quota.
func pythonExampleOf(task *contest.TaskView, origin string) pythonExample {
	spec := task.Spec
	onDev := slices.ContainsFunc(task.Phases, func(phase contest.PhaseView) bool {
		return phase.Split == corpus.Dev && phase.State == contest.Open
	})
	split := corpus.Test
	if onDev {
		split = corpus.Dev
	}
	label := firstOr(spec.Types, string(corpus.Untyped))
	mentionType := firstOr(spec.MentionTypes, label)
	if spec.Kind.GivesMentions() && spec.Directed && !typesTellDirection(spec) {
		label += "(e1,e2)"
	}
	// What Go writes for a string is valid in Python too.
	return pythonExample{
		Kind: spec.Kind, OnDev: onDev,
		Server: strconv.Quote(origin), Task: strconv.Quote(task.Slug), Split: strconv.Quote(split),
		Label: strconv.Quote(label), MentionType: strconv.Quote(mentionType),
	}
}

func firstOr(list []string, otherwise string) string {
	if len(list) == 0 {
		return otherwise
	}
	return list[0]
}

// typesTellDirection reports whether every offered pair can point only one way, so that a label need not say which.
func typesTellDirection(task corpus.Task) bool {
	goesBothWays := func(types [2]string) bool {
		return slices.Contains(task.ArgumentTypes, [2]string{types[1], types[0]})
	}
	return task.RunningText && !slices.ContainsFunc(task.ArgumentTypes, goesBothWays)
}
