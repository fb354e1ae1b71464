package tasks

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// movedDeadlines lists what teams should hear of a matched definition. That is nothing if it hides the task.
func movedDeadlines(old *contest.Task, d *taskfile.Definition) []mail.MovedDeadline {
	if d.Draft {
		return nil
	}
	var moves []mail.MovedDeadline
	for _, p := range old.Phases {
		next := successor(d, p.Slug)
		if next == nil {
			continue
		}
		if !sameTime(p.Closes, next.Closes.Stored()) {
			moves = append(moves, mail.MovedDeadline{Phase: next.Slug, From: p.Closes, To: next.Closes.Stored()})
		}
		if until := next.LateUntil.Stored(); !sameTime(p.LateUntil, until) {
			moves = append(moves, mail.MovedDeadline{Phase: next.Slug, From: p.LateUntil, To: until, ForLateRuns: true})
		}
	}
	return moves
}
