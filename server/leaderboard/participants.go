package leaderboard

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

// Participants are all the people of a task's campaign, each with their team's result in one phase.
type Participants struct {
	Task    string          `json:"task"`
	Phase   string          `json:"phase"`
	Measure string          `json:"measure" doc:"The one that ranks, which the scores are of."`
	Portion contest.Portion `json:"portion" doc:"The documents that the scores are on."`
	People  []Participant   `json:"participants"`
}

// A Participant has a place in the campaign, or is on its roster.
// The name and the address are the roster's, where that has them.
type Participant struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email"`
	// Account and Standing are empty for someone on the roster who has not come.
	Account   string           `json:"account,omitempty" doc:"The address of their account, if they have come."`
	Standing  contest.Standing `json:"standing,omitempty" enum:"link,verified,domain,unverified,unlisted"`
	Organizer bool             `json:"organizer,omitempty"`
	Team      string           `json:"team,omitempty" doc:"The one that they were in when its counted run came."`
	// Moved is empty for someone who was in Team then, and still is.
	Moved Moved `json:"moved,omitempty" enum:"left,joined_later" doc:"They have left it, or joined after that run."`
	TeamResult
}

// Moved says how a person's time in a team stands to its counted run.
type Moved string

// The ways to have moved.
const (
	Left        Moved = "left"
	JoinedLater Moved = "joined_later"
)

// teamInPhase picks the team whose result is a person's: the last that they were in when its counted run came,
// or else today's. A class may form new teams for each assignment.
func teamInPhase(memberships []contest.Membership, today int64, results map[int64]TeamResult) (int64, Moved) {
	for _, m := range slices.Backward(memberships) {
		counted := results[m.TeamID].Counted
		switch {
		case counted == nil || !m.Spans(counted.RunID):
		case m.TeamID == today:
			return today, ""
		default:
			return m.TeamID, Left
		}
	}
	if results[today].Counted != nil {
		return today, JoinedLater
	}
	return today, ""
}

// A TeamResult is what a team has done in a phase.
type TeamResult struct {
	// Runs includes those that were withdrawn or disqualified.
	Runs    int         `json:"runs"`
	Counted *CountedRun `json:"counted,omitempty" doc:"Absent if no run of the team counts."`
	Late    *CountedRun `json:"late,omitempty" doc:"The one that would count among the team's late runs."`
	// SamePredictionsAs names other teams.
	SamePredictionsAs []string `json:"same_predictions_as,omitempty" doc:"Teams with a run that predicts the same."`
}

// A CountedRun is the one that a phase's rule picks for a team.
type CountedRun struct {
	RunID       int64            `json:"run_id"`
	Name        string           `json:"name"`
	SentAt      time.Time        `json:"sent_at"`
	Rank        int              `json:"rank,omitempty" doc:"Absent for an unranked run."`
	F1          float64          `json:"f1"`
	Precision   float64          `json:"precision"`
	Recall      float64          `json:"recall"`
	LateSeconds contest.Lateness `json:"late_seconds" doc:"0 is on time."`
}

// Participants lists them by name, for the task's organizers. With no slug the phase is the task's default.
func (s *Service) Participants(
	ctx context.Context, v contest.Viewer, taskSlug, phaseSlug string,
) (*Participants, error) {
	if err := s.runs.UpdateScores(ctx, v, taskSlug); err != nil {
		return nil, err
	}
	req, p, err := s.state.ReadOrganizedPhase(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	results, err := s.teamResults(req, p)
	if err != nil {
		return nil, err
	}
	people, err := peopleOf(req, p.Task.Campaign, results)
	slices.SortFunc(people, func(a, b Participant) int {
		byName := validate.CompareNames(cmp.Or(a.Name, a.Email), cmp.Or(b.Name, b.Email))
		return cmp.Or(byName, strings.Compare(a.Email, b.Email), strings.Compare(a.Account, b.Account))
	})
	return &Participants{
		Task: p.Task.Slug, Phase: p.Slug, Measure: req.DescribeTask(p.Task).RankBy,
		Portion: req.Visibility(p).Portion, People: people,
	}, err
}

// teamResults goes by the ids of teams. It is empty while the phase has no gold.
func (s *Service) teamResults(req *state.Request, p *contest.Phase) (map[int64]TeamResult, error) {
	results := map[int64]TeamResult{}
	gold := p.Task.Gold(p.Split)
	if gold == nil {
		return results, nil
	}
	index, err := s.scores.Index(req, gold)
	if err != nil {
		return nil, err
	}
	matches, err := s.scores.Matches(req, index)
	if err != nil {
		return nil, err
	}
	seen, runs := req.Visibility(p), index.InPhase(p, 0)
	counted := map[int64]*CountedRun{}
	for _, r := range rank(req, index, p, seen, false).rows {
		counted[r.run.TeamID] = countedRun(req, p, r.run, seen.Portion)
		counted[r.run.TeamID].Rank = r.rank
	}
	late := req.CountedLateRuns(p, runs)
	for _, run := range runs {
		if run.Baseline != "" {
			continue
		}
		result, begun := results[run.TeamID]
		if !begun {
			result = TeamResult{Counted: counted[run.TeamID], SamePredictionsAs: matches.OtherTeams(run.TeamID, p)}
		}
		result.Runs++
		if late[run.TeamID] == run.ID {
			result.Late = countedRun(req, p, run, seen.Portion)
		}
		results[run.TeamID] = result
	}
	return results, nil
}

func countedRun(req *state.Request, p *contest.Phase, run *contest.ScoredRun, portion contest.Portion) *CountedRun {
	score := run.On(portion)
	return &CountedRun{
		RunID: run.ID, Name: run.Name, SentAt: run.SentAt.UTC(), LateSeconds: req.Lateness(p, &run.Run),
		F1: score.F1, Precision: score.Precision, Recall: score.Recall,
	}
}

func peopleOf(req *state.Request, c *contest.Campaign, results map[int64]TeamResult) ([]Participant, error) {
	users, err := accountsOf(req, c)
	if err != nil {
		return nil, err
	}
	byRoster := c.Registration == contest.RegistrationRoster
	var roster contest.Roster
	if byRoster {
		if roster, err = req.DB.Roster(c.ID); err != nil {
			return nil, err
		}
	}
	all, err := req.DB.Memberships(c.ID)
	if err != nil {
		return nil, err
	}
	memberships := map[int64][]contest.Membership{}
	for _, m := range all {
		memberships[m.UserID] = append(memberships[m.UserID], m)
	}
	people := []Participant{}
	came := map[int64]bool{}
	for _, user := range users {
		place := c.Places[user.ID]
		teamID, moved := teamInPhase(memberships[user.ID], place.TeamID, results)
		person := Participant{
			Name: user.Name, Email: user.Email, Account: user.Email, Organizer: place.Organizer || user.Admin,
			Team: req.TeamName(teamID), Moved: moved, TeamResult: results[teamID],
		}
		standing, entry := roster.StandingOf(user.ID, user.Email, user.Verified)
		if byRoster {
			person.Standing = standing
		}
		if entry != nil {
			came[entry.ID] = true
			person.Name, person.Email = cmp.Or(entry.Name, user.Name), entry.Address
		}
		if !person.Organizer || teamID != 0 || entry != nil {
			people = append(people, person)
		}
	}
	for _, entry := range roster {
		if !entry.IsDomain() && !came[entry.ID] {
			people = append(people, Participant{Name: entry.Name, Email: entry.Address})
		}
	}
	return people, nil
}

// accountsOf lists those that have a place in a campaign. Registering is all it takes to be in the home campaign,
// so an admin's list of that also has the accounts which are in no other, unless a roster says who belongs.
func accountsOf(req *state.Request, c *contest.Campaign) ([]store.User, error) {
	if !c.IsHome() || !req.Viewer.Admin || c.Registration == contest.RegistrationRoster {
		return req.DB.UsersIn(c.ID)
	}
	users, err := req.DB.Users()
	return slices.DeleteFunc(users, func(user store.User) bool {
		hasPlace := func(in *contest.Campaign) bool { return in.Places[user.ID].UserID != 0 }
		return !hasPlace(c) && slices.ContainsFunc(req.Campaigns, hasPlace)
	}), err
}

// CSV has a row for each person. Someone with no counted run has empty cells, and not a score of 0.
func (list *Participants) CSV() (*contest.File, error) {
	table := newCSVTable([]string{
		"name", "email", "account", "standing", "organizer", "team", "runs",
		"rank", "f1", "precision", "recall", "run", "run_id", "sent_at", "late_seconds",
		"late_run_id", "late_f1", "late_run_seconds", "same_predictions_as", "moved",
	})
	for _, person := range list.People {
		table.text("name", person.Name)
		table.text("email", person.Email)
		table.text("account", person.Account)
		table.set("standing", string(person.Standing))
		if person.Organizer {
			table.set("organizer", "true")
		}
		table.text("team", person.Team)
		table.count("runs", person.Runs)
		if person.Counted != nil {
			table.addCounted(person.Counted)
		}
		if late := person.Late; late != nil {
			table.count("late_run_id", int(late.RunID))
			table.figure("late_f1", late.F1)
			table.count("late_run_seconds", int(late.LateSeconds))
		}
		table.text("same_predictions_as", strings.Join(person.SamePredictionsAs, "; "))
		table.set("moved", string(person.Moved))
		table.endRow()
	}
	data, err := table.finish()
	name := list.Task + "-" + list.Phase + "-participants.csv"
	return &contest.File{Name: name, ContentType: "text/csv; charset=utf-8", Data: data}, err
}

func (t *csvTable) addCounted(run *CountedRun) {
	if run.Rank > 0 {
		t.count("rank", run.Rank)
	}
	t.figure("f1", run.F1)
	t.figure("precision", run.Precision)
	t.figure("recall", run.Recall)
	t.text("run", run.Name)
	t.count("run_id", int(run.RunID))
	t.set("sent_at", run.SentAt.Format(time.RFC3339))
	t.count("late_seconds", int(run.LateSeconds))
}
