package contest_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/server/contest"
)

// The expected values in these tests are those of docs/organizers/phases.md and docs/teams/rules.md.

// day is a midnight in March 2027. Tasks are made on day 1, and it is now noon on day 10.
func day(n int) *time.Time { return new(time.Date(2027, time.March, n, 0, 0, 0, 0, time.UTC)) }

var now = day(10).Add(12 * time.Hour)

const ownTeam, rivalTeam, studentTeam = 1, 2, 3

// course is the id of a private campaign.
const course = 2

var (
	visitor   = contest.Viewer{}
	teamless  = contest.Viewer{UserID: 1}
	member    = contest.Viewer{UserID: 2}
	rival     = contest.Viewer{UserID: 3}
	organizer = contest.Viewer{UserID: 4}
	preview   = contest.Viewer{UserID: 4, Preview: contest.Preview{CampaignID: contest.HomeID, TeamID: ownTeam}}
	admin     = contest.Viewer{UserID: 5, Admin: true}
	// These two are in the course alone.
	lecturer = contest.Viewer{UserID: 6}
	student  = contest.Viewer{UserID: 7}

	nonOrganizers = map[string]contest.Viewer{
		"visitor": visitor, "teamless": teamless, "member": member, "rival": rival, "preview": preview,
		"lecturer": lecturer, "student": student,
	}
)

type phase = contest.PhaseRecord

// A task is the part of a task that a test cares about. By default it classifies, on a corpus that shares no text.
type task struct {
	contest.TaskRecord
	phases []phase
	// train and test are the splits' documents. Each has one sentence, with one answer.
	train, test []uint64
	// proposed is the test split of a correction that is not yet applied.
	proposed []uint64
}

func taskWith(phases ...phase) task { return task{phases: phases} }

func documents(from, to uint64) []uint64 {
	var texts []uint64
	for text := from; text < to; text++ {
		texts = append(texts, text)
	}
	return texts
}

// newCatalog has these tasks, named task1, task2 and so on. By default they are in the home campaign,
// and their phases are on test.
func newCatalog(t *testing.T, tasks ...task) *contest.Catalog {
	t.Helper()
	records := contest.Records{
		Campaigns: []contest.CampaignRecord{
			{ID: contest.HomeID, Slug: "home"},
			{ID: course, Slug: "course", Private: true},
		},
		Teams: []contest.Team{
			{ID: ownTeam, CampaignID: contest.HomeID, Name: "Own", NameKey: "C1:own", Invitation: "own-secret"},
			{ID: rivalTeam, CampaignID: contest.HomeID, Name: "Rival", NameKey: "C1:rival", Invitation: "rival-secret"},
			{ID: studentTeam, CampaignID: course, Name: "Students", NameKey: "C2:students", Invitation: "class"},
		},
		Places: []contest.Place{
			{CampaignID: contest.HomeID, UserID: member.UserID, TeamID: ownTeam},
			{CampaignID: contest.HomeID, UserID: rival.UserID, TeamID: rivalTeam},
			{CampaignID: contest.HomeID, UserID: organizer.UserID, Organizer: true},
			{CampaignID: course, UserID: lecturer.UserID, Organizer: true},
			{CampaignID: course, UserID: student.UserID, TeamID: studentTeam},
		},
		Admins: []int64{admin.UserID},
	}
	for _, spec := range tasks {
		addTask(&records, spec)
	}
	catalog, err := contest.NewCatalog(records, nil, fingerprint)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func addTask(records *contest.Records, spec task) {
	spec.ID = int64(len(records.Tasks) + 1)
	spec.Slug = fmt.Sprint("task", spec.ID)
	spec.CreatedAt = *day(1)
	if spec.CampaignID == 0 {
		spec.CampaignID = contest.HomeID
	}
	if spec.Kind == "" {
		spec.Kind = corpus.Classification
	}
	records.Tasks = append(records.Tasks, spec.TaskRecord)

	addGold := func(split string, version int, state contest.GoldState, texts []uint64) {
		id := len(records.Golds) + 1
		if texts == nil {
			texts = documents(uint64(id)*10_000, uint64(id)*10_000+100)
		}
		records.Golds = append(records.Golds, contest.Gold{
			ID: int64(id), TaskID: spec.ID, Split: split, Version: version, State: state,
			Digest: fmt.Sprint(id), Texts: texts,
		})
	}
	addGold(corpus.Train, 1, contest.GoldCurrent, spec.train)
	addGold(corpus.Dev, 1, contest.GoldCurrent, nil)
	addGold(corpus.Test, 1, contest.GoldCurrent, spec.test)
	if spec.proposed != nil {
		addGold(corpus.Test, 2, contest.GoldProposed, spec.proposed)
	}

	for i, p := range spec.phases {
		p.ID = int64(len(records.Phases) + 1)
		p.TaskID = spec.ID
		p.Slug = fmt.Sprint("phase", i+1)
		if p.Split == "" {
			p.Split = corpus.Test
		}
		if p.CreatedAt.IsZero() {
			p.CreatedAt = spec.CreatedAt
		}
		records.Phases = append(records.Phases, p)
	}
}

func fingerprint(gold *contest.Gold, _ corpus.Kind) (overlap.Fingerprint, error) {
	f := overlap.Fingerprint{Text: gold.Texts}
	for _, text := range gold.Texts {
		f.Passages = append(f.Passages, overlap.Passage{Sentence: text, Clauses: []uint64{text}, Answers: 1})
	}
	return f, nil
}

func policyFor(catalog *contest.Catalog, v contest.Viewer) contest.Policy {
	return contest.Policy{Catalog: catalog, Viewer: v, Now: now}
}

func home(catalog *contest.Catalog) *contest.Campaign { return catalog.CampaignByID(contest.HomeID) }

func firstPhase(catalog *contest.Catalog) *contest.Phase { return catalog.Tasks[0].Phases[0] }

// codeOf is empty for no error.
func codeOf(err error) contest.Code {
	if err == nil {
		return ""
	}
	if refusal, ok := errors.AsType[*contest.Error](err); ok {
		return refusal.Code
	}
	return contest.Internal
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Phases that many tests use.
var (
	blind       = phase{Feedback: contest.FeedbackNone, Opens: day(5)}
	comingBlind = phase{Feedback: contest.FeedbackNone, Opens: day(20)}
	published   = phase{Feedback: contest.FeedbackNone, Opens: day(5), Closes: day(8), PublishedAt: day(9)}
	share       = phase{Feedback: contest.FeedbackPublicShare}
	scores      = phase{Feedback: contest.FeedbackScores}
	withErrors  = phase{Feedback: contest.FeedbackErrors}
	practice    = phase{Feedback: contest.FeedbackErrors, Split: corpus.Dev}
)

func released(spec task) task {
	spec.GoldReleased = true
	spec.GoldWasReleased = true
	return spec
}

func draft(spec task) task {
	spec.Draft = true
	return spec
}

func inCourse(spec task) task {
	spec.CampaignID = course
	return spec
}

// onSample puts a task on a built-in corpus, which it shares with every other such task.
func onSample(spec task) task {
	spec.Origin.Builtin = "sample"
	spec.test = documents(0, 100)
	return spec
}
