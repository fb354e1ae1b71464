// Package wire has the API's own messages, which both its server and its client need.
// The rest of what it sends is contest's. It imports no HTTP framework.
package wire

import (
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
)

// Prefix is where the API is mounted.
const Prefix = "/api/v1"

// ProblemType is the media type of a Problem.
const ProblemType = "application/problem+json"

// A Problem is an error in the form of RFC 9457.
type Problem struct {
	Title  string       `json:"title"`
	Status int          `json:"status"`
	Detail string       `json:"detail"`
	Code   contest.Code `json:"code,omitempty" doc:"The kind of error, for programs."`
	// Problems and More are those of a refused run file.
	Problems []runfile.Problem `json:"problems,omitempty" doc:"What is wrong with a run file, by line."`
	More     int               `json:"more,omitempty" doc:"How many further problems the file has."`
	// Consequences are those of a change that is refused as unconfirmed.
	Consequences []string `json:"consequences,omitempty" doc:"What the call would do, if sent with confirm=true."`
	Import       *Import  `json:"import,omitempty" doc:"What was found in a corpus's files that were refused."`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus makes a Problem a huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType makes a Problem a huma.ContentTypeFilter.
func (p *Problem) ContentType(string) string { return ProblemType }

// Credentials log a person in.
type Credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

// Me is the owner of a token.
type Me struct {
	Name      string            `json:"name"`
	Email     string            `json:"email"`
	Verified  bool              `json:"verified,omitempty" doc:"You have shown that the address is yours."`
	Organizer bool              `json:"organizer"`
	Team      *contest.TeamView `json:"team,omitempty"`

	CampaignTeams []contest.CampaignTeam `json:"campaign_teams,omitempty" doc:"Yours, outside the home campaign."`
	// Carried is there before the caller joins a team, too.
	Carried []contest.CarriedRuns `json:"carried,omitempty" doc:"Runs of your earlier teams, which count against you in any other."` //nolint:lll // a tag cannot be split
}

// TaskList is the answer to GET /tasks.
type TaskList struct {
	Tasks []contest.TaskView `json:"tasks"`
}

// An Acceptance says which terms the caller has read.
type Acceptance struct {
	TermsDigest string `json:"terms_digest,omitempty" doc:"The task's, as you read it. If the terms have changed since, the answer is 409."` //nolint:lll // a tag cannot be split
}

// RunList is a page of a team's runs.
type RunList struct {
	Runs []contest.RunView `json:"runs"`
	contest.Paging
}
