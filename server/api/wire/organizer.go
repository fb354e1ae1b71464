package wire

import (
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file has the messages of organizers' commands.

// ApplyOptions say how a task file is applied.
type ApplyOptions struct {
	DryRun     bool `query:"dry_run" doc:"Say what would change and what would follow, and change nothing."`
	AcceptLoss bool `query:"accept_loss" doc:"Import even though some relations cannot be kept as they are."`
	Reimport   bool `query:"reimport" doc:"Import the files anew although they are unchanged, unless there are runs."`
	KeepCorpus bool `query:"keep_corpus" doc:"Keep the stored corpus, and let it stand for the files as they are."`
	RefuseLoss bool `query:"refuse_loss" doc:"Even with confirm, refuse to destroy something for good."`
}

// An Import is what was found in an organizer's files. It tells of the gold.
type Import struct {
	importer.Audit
	ReadAs *corpus.Task `json:"read_as,omitempty" doc:"The task that the files give, with its labels."`
}

// An AppliedTask says what a task file did, or would do.
type AppliedTask struct {
	Created      bool     `json:"created"`
	Changes      []string `json:"changes" doc:"Empty if the task is new, or was already as defined."`
	Consequences []string `json:"consequences"`
	Warnings     []string `json:"warnings"`
	Kept         string   `json:"kept,omitempty" doc:"Why the task kept its corpus, although files were sent."`
	Import       *Import  `json:"import,omitempty" doc:"Absent if no files were imported."`
}

// An AppliedCampaign says what a campaign file did.
type AppliedCampaign struct {
	Created      bool     `json:"created"`
	Changes      []string `json:"changes"`
	Consequences []string `json:"consequences"`
	Invitation   string   `json:"invitation,omitempty" doc:"The path by which people come into a private campaign."`
	Code         string   `json:"code,omitempty" doc:"Where registration is by code."`
}

// A NewAnnouncement is a message to those who take part.
type NewAnnouncement struct {
	Body string `json:"body" doc:"Markdown."`
}

// A Decision admits a team, or shuts it out.
type Decision struct {
	State contest.EnrolmentState `json:"state" enum:"approved,refused"`
}

// Enrolments are the teams that have enrolled in a campaign, or asked to.
type Enrolments struct {
	Registration contest.Registration `json:"registration" enum:"open,code,approval,roster"`
	Code         string               `json:"code,omitempty" doc:"Where registration is by code."`
	Enrolments   []contest.Enrolment  `json:"enrolments"`
}

// A NewGrant gives a team extra runs, extra time or both. What it leaves out stays as it is.
type NewGrant struct {
	TeamID int64  `json:"team_id"`
	Runs   int    `json:"runs,omitempty" doc:"All the team's extra runs, spent or not."`
	Closes string `json:"closes,omitempty" doc:"A time with its zone." example:"2027-03-15 23:59 AoE"`
}

// A Grant is what one team has beyond the others in one phase.
type Grant struct {
	Phase  string     `json:"phase"`
	TeamID int64      `json:"team_id"`
	Team   string     `json:"team"`
	Runs   int        `json:"runs,omitempty"`
	Closes *time.Time `json:"closes,omitempty"`
}

// A ScoreChange is what a newer version of the scorer made of a stored run.
type ScoreChange struct {
	RunID   int64   `json:"run_id"`
	Team    string  `json:"team"`
	Run     string  `json:"run"`
	Phase   string  `json:"phase"`
	Outcome string  `json:"outcome"`
	OldF1   float64 `json:"old_f1"`
	NewF1   float64 `json:"new_f1"`
	Problem string  `json:"problem,omitempty" doc:"Why the file is refused today. It then has no new F1."`
}

// A Desk is what an organizer needs in order to run a task.
type Desk struct {
	Task          contest.TaskView       `json:"task"`
	Code          string                 `json:"code,omitempty" doc:"Where registration is by code."`
	Warnings      []string               `json:"warnings"`
	GoldOffered   bool                   `json:"gold_offered,omitempty" doc:"Teams can download the test gold."`
	GoldKeptBy    string                 `json:"gold_kept_by,omitempty" doc:"The blind phase that keeps it from them."`
	Runs          map[string]int         `json:"runs" doc:"How many the teams have sent, by phase."`
	Announcements []contest.Announcement `json:"announcements"`
	Enrolments    []contest.Enrolment    `json:"enrolments"`
	Grants        []Grant                `json:"grants"`
	ScoreChanges  []ScoreChange          `json:"score_changes"`
}

// TeamList is a page of a campaign's teams.
type TeamList struct {
	Teams []contest.TeamView `json:"teams"`
	contest.Paging
}

// An Address names an account.
type Address struct {
	Email string `json:"email"`
}

// A ResetLink lets a person set a new password.
type ResetLink struct {
	Path string `json:"path" doc:"It follows the server's address, and works once, within three days."`
}
