package mail

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file words what teams are told. A notice says only what their own pages do, and never a score.

func queueNotice(req *state.Request, tx *store.Tx, t *contest.Task, notice store.Notice) error {
	return queueIn(req, tx, t.Gate().Scope, notice)
}

// queueIn queues nothing about a draft, which would go out if the task were opened before it was sent.
func queueIn(req *state.Request, tx *store.Tx, scope contest.Scope, notice store.Notice) error {
	notice.ID, notice.At = rand.Text(), req.Now
	notice.CampaignID, notice.TaskID = scope.CampaignID, scope.TaskID
	about := topicIn(req, notice)
	wanted, err := sentOfLate(tx.Reader)
	if err != nil || !wanted || about == nil || about.draft {
		return err
	}
	notice.Path = cmp.Or(notice.Path, about.path)
	_, err = tx.Enqueue(store.NoticeJob{Notice: notice})
	return err
}

// TellAnnouncement repeats an announcement to the teams of its task or campaign.
func TellAnnouncement(req *state.Request, tx *store.Tx, a store.Announcement) error {
	const longest = 60
	firstLine, _, _ := strings.Cut(a.Body, "\n")
	subject := []rune(strings.Join(strings.Fields(strings.TrimLeft(firstLine, "#")), " "))
	if len(subject) > longest {
		subject = append(subject[:longest-1], '…')
	}
	notice := store.Notice{AnnouncementID: a.ID, Subject: string(subject), Body: a.Body}
	return queueIn(req, tx, contest.Scope(a.Scope), notice)
}

// TellAdmission tells a team whether it may pass a gate.
func TellAdmission(req *state.Request, tx *store.Tx, gate contest.Gate, team *contest.Team, admitted bool) error {
	if !gate.Registration.EnrolsTeams() {
		return nil // the decision has no effect
	}
	where := "this task"
	if gate.TaskID == 0 {
		where = gate.Name
	}
	notice := store.Notice{
		TeamID: team.ID, Subject: "Your team is admitted",
		Body: fmt.Sprintf("The organizers have admitted your team, %s, to %s.", team.Name, where),
	}
	if !admitted {
		notice.Subject = "Your team is not admitted"
		notice.Body = fmt.Sprintf("The organizers have not admitted your team, %s, to %s.", team.Name, where)
	}
	return queueIn(req, tx, gate.Scope, notice)
}

// A MovedDeadline is a change to when a phase closes. Nil is never.
type MovedDeadline struct {
	Phase    string
	From, To *time.Time
	// ForLateRuns says that the times are those until which late runs are taken. Nil is then that none are.
	ForLateRuns bool
}

// TellDeadlines tells a task's teams of the deadlines that one edit has moved, if any.
func TellDeadlines(req *state.Request, tx *store.Tx, t *contest.Task, moves []MovedDeadline) error {
	if len(moves) == 0 {
		return nil
	}
	var body strings.Builder
	for _, move := range moves {
		if move.ForLateRuns {
			fmt.Fprintf(&body, "Phase %s now takes %s.\n", move.Phase, lateRunsInWords(move.To))
			continue
		}
		const words = "The deadline of phase %s is now %s. It was %s.\n"
		fmt.Fprintf(&body, words, move.Phase, deadlineInWords(move.To), deadlineInWords(move.From))
	}
	body.WriteString("If your team was granted time until later, that still holds.")
	return queueNotice(req, tx, t, store.Notice{Subject: "A deadline has moved", Body: body.String()})
}

func lateRunsInWords(until *time.Time) string {
	if until == nil {
		return "no late runs"
	}
	return "late runs until " + deadlineInWords(until)
}

func deadlineInWords(closes *time.Time) string {
	if closes == nil {
		return "not set"
	}
	return closes.UTC().Format(contest.TimeInWords)
}

// TellGrant tells a team what has changed in its extra runs and time, if anything.
func TellGrant(req *state.Request, tx *store.Tx, p *contest.Phase, old, now contest.Grant) error {
	var changes []string
	switch now.Runs {
	case old.Runs:
	case 0:
		changes = append(changes, "Its extra runs are taken back.")
	case 1:
		changes = append(changes, "It has 1 extra run in all.")
	default:
		changes = append(changes, fmt.Sprintf("It has %d extra runs in all.", now.Runs))
	}
	switch {
	case deadlineInWords(now.Closes) == deadlineInWords(old.Closes):
	case now.Closes == nil:
		changes = append(changes, "Its extra time is taken back.")
	default:
		changes = append(changes, "It has time until "+deadlineInWords(now.Closes)+".")
	}
	if len(changes) == 0 {
		return nil
	}
	const words = "The organizers have changed what your team, %s, is granted in phase %s.\n%s"
	return queueNotice(req, tx, p.Task, store.Notice{
		TeamID: now.TeamID, Subject: "Your team's grant in phase " + p.Slug,
		Body: fmt.Sprintf(words, req.TeamName(now.TeamID), p.Slug, strings.Join(changes, "\n")),
	})
}

// TellJudgement tells a run's team of the state that an organizer has put it in.
func TellJudgement(req *state.Request, tx *store.Tx, p *contest.Phase, run *contest.Run) error {
	if run.TeamID == 0 {
		return nil // a baseline's
	}
	judged := string(run.State)
	if run.State == contest.RunScored {
		judged = "reinstated"
	}
	const words = "The organizers have %s your team's run %d, “%s”, in phase %s."
	body := fmt.Sprintf(words, judged, run.ID, run.Name, p.Slug)
	if run.Reason != "" {
		body += "\nTheir reason: " + run.Reason
	}
	return queueNotice(req, tx, p.Task, store.Notice{
		TeamID: run.TeamID, Subject: fmt.Sprintf("Run %d is %s", run.ID, judged),
		Body: body, Path: fmt.Sprint("/runs/", run.ID),
	})
}

// TellResults tells the teams of these phases' tasks that they are published, in one mail to each person.
func TellResults(req *state.Request, tx *store.Tx, phases []*contest.Phase) error {
	phases = slices.DeleteFunc(slices.Clone(phases), func(p *contest.Phase) bool { return p.Task.Draft })
	if len(phases) == 0 {
		return nil
	}
	first := phases[0]
	notice := store.Notice{Subject: "The results are out"}
	if len(phases) == 1 {
		notice.Body = fmt.Sprintf("The organizers have published the results of phase %s.", first.Slug)
		notice.Path = fmt.Sprintf("/tasks/%s/leaderboard?phase=%s", first.Task.Slug, first.Slug)
		return queueNotice(req, tx, first.Task, notice)
	}
	notice.Body = "The organizers have published these results:"
	for _, p := range phases {
		notice.Body += fmt.Sprintf("\n- %s, phase %s", p.Task.Title, p.Slug)
		notice.JointTaskIDs = append(notice.JointTaskIDs, p.TaskID)
	}
	return queueIn(req, tx, first.Task.Campaign.Gate().Scope, notice)
}
