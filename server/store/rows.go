package store

import (
	"time"

	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file has the rows of the domain's types. Each has the same fields as its type in contest, which
// documents them, and adds what GORM needs. So a conversion turns one into the other, or fails to compile.

type campaignRow struct {
	ID           int64
	Slug         string
	Title        string
	Description  string
	Contact      string
	Private      bool
	Invitation   string
	Registration contest.Registration
	Code         string
	Terms        string
	TeamSize     int
	Limits       map[string]int `gorm:"serializer:json"`
}

func (campaignRow) TableName() string { return "campaigns" }

func (row campaignRow) domain() contest.CampaignRecord { return contest.CampaignRecord(row) }

type placeRow struct {
	CampaignID int64 `gorm:"primaryKey"`
	UserID     int64 `gorm:"primaryKey"`
	Organizer  bool
	TeamID     int64 `gorm:"default:null"`
}

func (placeRow) TableName() string { return "places" }

type taskRow struct {
	ID              int64
	CampaignID      int64
	Slug            string
	Title           string
	Description     string
	Kind            corpus.Kind
	Origin          contest.Origin `gorm:"serializer:json"`
	Spec            corpus.Task    `gorm:"serializer:json"`
	NoneLabels      []string       `gorm:"serializer:json"`
	Labels          []string       `gorm:"serializer:json"`
	Directed        *bool
	MultiLabel      *bool
	Credit          string
	Published       []published.Reference `gorm:"serializer:json"`
	FilesDigest     string
	Draft           bool
	Registration    contest.Registration
	Code            string
	Terms           string
	Share           []string `gorm:"serializer:json"`
	GoldReleased    bool
	GoldWasReleased bool
	CreatedAt       time.Time
}

func (taskRow) TableName() string { return "tasks" }

func (row taskRow) domain() contest.TaskRecord { return contest.TaskRecord(row) }

type phaseRow struct {
	ID                    int64
	TaskID                int64
	Position              int
	Slug                  string
	Split                 string
	Opens, Closes         *time.Time
	LateUntil             *time.Time
	RunsTotal, RunsPerDay int
	Feedback              contest.Feedback
	Counts                board.Rule
	Unranked              bool
	PublishedAt           *time.Time
	RanksOnRest           bool
	GuardedSince          *time.Time
	OrganizerTeams        []int64 `gorm:"serializer:json"`
	CreatedAt             time.Time
}

func (phaseRow) TableName() string { return "phases" }

func (row phaseRow) domain() contest.PhaseRecord { return contest.PhaseRecord(row) }

type goldRow struct {
	ID        int64
	TaskID    int64 `gorm:"default:null"`
	Split     string
	Version   int
	State     contest.GoldState
	Digest    string
	Stats     corpus.Stats `gorm:"serializer:json"`
	Texts     []uint64     `gorm:"serializer:json"`
	Removed   []string     `gorm:"serializer:json"`
	Giveaways []string     `gorm:"serializer:json"`
	RunLimit  int64
	Note      string
	CreatedAt time.Time
}

func (goldRow) TableName() string { return "golds" }

func (row goldRow) domain() contest.Gold { return contest.Gold(row) }

type teamRow struct {
	ID          int64
	CampaignID  int64
	Name        string
	NameKey     string
	Affiliation string
	Invitation  string
	CreatedAt   time.Time
	ExtraTime   map[int64]time.Time `gorm:"-"`
}

func (teamRow) TableName() string { return "teams" }

func (row teamRow) domain() contest.Team { return contest.Team(row) }

type grantRow struct {
	PhaseID int64 `gorm:"primaryKey"`
	TeamID  int64 `gorm:"primaryKey"`
	Runs    int
	Since   *time.Time
	Closes  *time.Time
}

func (grantRow) TableName() string { return "grants" }

func (row grantRow) domain() contest.Grant { return contest.Grant(row) }

type runRow struct {
	ID                int64
	TaskID            int64
	Split             string
	PhaseID           int64 `gorm:"default:null"`
	TeamID            int64 `gorm:"default:null"`
	Baseline          string
	Name              string
	Description       string
	OutsideData       string
	Pretrained        string
	PaperURL          string
	CodeURL           string
	FileName          string
	Layout            string
	Digest            string
	State             contest.RunState
	Reason            string
	Judged            bool
	Chosen            bool
	Succession        *contest.Succession `gorm:"serializer:json"`
	Serial            int64
	CreatedAt, SentAt time.Time
	MissedDeadline    *time.Time
}

func (runRow) TableName() string { return "runs" }

func (row runRow) domain() contest.Run { return contest.Run(row) }

// A domainRow is the row of the domain's type T.
type domainRow[T any] interface{ domain() T }

// allAs is all for rows that are handed out as the domain's type.
func allAs[Row domainRow[T], T any](query *gorm.DB) ([]T, error) {
	rows, err := all[Row](query)
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = row.domain()
	}
	return values, err
}

// oneAs is one for a row that is handed out as the domain's type.
func oneAs[Row domainRow[T], T any](query *gorm.DB) (*T, error) {
	row, err := one[Row](query)
	if row == nil {
		return nil, err
	}
	return new((*row).domain()), nil
}
