package store

import (
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// Registration is how a team comes to take part in a task.
type Registration string

// The ways to take part.
const (
	RegistrationOpen     Registration = "open"
	RegistrationApproval Registration = "approval"
	RegistrationCode     Registration = "code"
)

// Feedback is what a phase tells a team about its runs.
type Feedback string

// The feedback modes, from least to most.
const (
	FeedbackNone        Feedback = "none"
	FeedbackPublicShare Feedback = "public-share"
	FeedbackScores      Feedback = "scores"
	FeedbackErrors      Feedback = "errors"
)

// Blind reports whether the feedback holds scores back.
func (f Feedback) Blind() bool { return f == FeedbackNone || f == FeedbackPublicShare }

// A Task is a corpus and a kind, with the organizer's settings.
type Task struct {
	ID          int64
	Slug        string
	Title       string
	Description string
	Kind        corpus.Kind
	Origin      Origin      `gorm:"serializer:json"`
	Spec        corpus.Task `gorm:"serializer:json"`
	// NoneLabels and Labels are the task file's none and labels, with which an own corpus was imported.
	NoneLabels []string `gorm:"serializer:json"`
	Labels     []string `gorm:"serializer:json"`
	// FilesDigest is that of the files which an own corpus came from. It is empty if they are not known.
	FilesDigest string
	// Draft hides the task from all but organizers.
	Draft        bool
	Registration Registration
	Code         string
	Terms        string
	// Share lists the ids of the test documents in the public share.
	Share        []string `gorm:"serializer:json"`
	GoldReleased bool
	// GoldWasReleased stays true when the gold is withdrawn, since teams may have it.
	GoldWasReleased bool
	CreatedAt       time.Time
}

// Origin names a task's corpus as its task file does: a built-in one, or two paths.
type Origin struct {
	Builtin string `json:"builtin,omitempty"`
	Train   string `json:"train,omitempty"`
	Test    string `json:"test,omitempty"`
}

// A Phase is a period in which a task takes runs on one split.
type Phase struct {
	ID       int64
	TaskID   int64
	Position int
	Slug     string
	Split    string
	// Opens and Closes are nil where the period has no such end.
	Opens, Closes *time.Time
	// RunsTotal and RunsPerDay are 0 where there is no limit.
	RunsTotal, RunsPerDay int
	Feedback              Feedback
	Counts                board.Rule
	Unranked              bool
	PublishedAt           *time.Time
	// RanksOnRest says that the phase, if it gives no feedback, leaves out the public share, on which teams could tune.
	RanksOnRest bool
	// GuardedSince is the earliest that the phase has been open and blind with a run in it.
	GuardedSince *time.Time
	// OrganizerTeams had an organizer in them when they sent a run, or when the phase was published.
	OrganizerTeams []int64 `gorm:"serializer:json"`
	CreatedAt      time.Time
}

// Blind reports whether the phase holds scores back until it is published.
func (p *Phase) Blind() bool { return p.Feedback.Blind() }

// A Catalog is the state that nearly every request needs and that seldom changes.
type Catalog struct {
	Revision int64
	Tasks    []Task
	Phases   []Phase
	// Golds come without their data.
	Golds []Gold
	Teams []Team
	// OrganizerTeams have an organizer among their members.
	OrganizerTeams []int64
}

// Catalog loads the catalog. Call it in a snapshot or a transaction.
func (r Reader) Catalog() (c Catalog, err error) {
	var revision Revision
	if err = r.db.Take(&revision).Error; err != nil {
		return c, err
	}
	c.Revision = revision.Catalog
	if c.Tasks, err = all[Task](r.db.Order("id")); err != nil {
		return c, err
	}
	if c.Phases, err = all[Phase](r.db.Order("position")); err != nil {
		return c, err
	}
	if c.Golds, err = all[Gold](r.db.Omit("data").Order("version")); err != nil {
		return c, err
	}
	if c.Teams, err = r.Teams(); err != nil {
		return c, err
	}
	err = r.db.Model(&User{}).Where("organizer AND team_id IS NOT NULL").Distinct().Pluck("team_id", &c.OrganizerTeams).Error
	return c, err
}

// SaveTask stores a task, and sets the id of a new one.
func (tx *Tx) SaveTask(task *Task) error {
	task.GoldWasReleased = task.GoldWasReleased || task.GoldReleased
	return tx.touchCatalog(tx.db.Save(task))
}

// TeamsWithRuns lists the ids of the teams that have sent a run to a task.
func (r Reader) TeamsWithRuns(taskID int64) (ids []int64, err error) {
	runs := r.db.Model(&Run{}).Where("task_id = ? AND team_id IS NOT NULL", taskID)
	err = runs.Distinct().Order("team_id").Pluck("team_id", &ids).Error
	return ids, err
}

// DeleteTask removes a task with its baselines' runs. It fails if a team has a run in it.
func (tx *Tx) DeleteTask(id int64) error {
	if err := tx.DeleteBaselineRuns(id); err != nil {
		return err
	}
	return tx.touchCatalog(tx.db.Delete(&Task{ID: id}))
}

// SavePhase stores a phase, and sets the id of a new one.
func (tx *Tx) SavePhase(phase *Phase) error { return tx.touchCatalog(tx.db.Save(phase)) }

// DeletePhase removes a phase that has no runs.
func (tx *Tx) DeletePhase(id int64) error { return tx.touchCatalog(tx.db.Delete(&Phase{ID: id})) }
