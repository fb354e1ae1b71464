package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// Registration is how a team comes to take part in a task or a campaign.
type Registration string

// The ways to take part.
const (
	RegistrationOpen     Registration = "open"
	RegistrationApproval Registration = "approval"
	RegistrationCode     Registration = "code"
	// RegistrationRoster is only for a campaign.
	RegistrationRoster Registration = "roster"
)

// A TaskRecord is what is stored of a task: a corpus and a kind, with the organizer's settings.
type TaskRecord struct {
	ID          int64
	CampaignID  int64
	Slug        string
	Title       string
	Description string
	Kind        corpus.Kind
	Origin      Origin
	Spec        corpus.Task
	// NoneLabels and Labels are the task file's none and labels, with which an own corpus was imported.
	NoneLabels []string
	Labels     []string
	// Directed, MultiLabel and Credit are the task file's too. Spec has what came of them.
	Directed   *bool
	MultiLabel *bool
	Credit     string
	// Published lists the results that the organizer wants beside the board.
	Published []published.Reference
	// FilesDigest is that of the files which an own corpus came from. It is empty if they are not known.
	FilesDigest string
	// Draft hides the task from all but organizers.
	Draft        bool
	Registration Registration
	Code         string
	Terms        string
	// Share lists the ids of the test documents in the public share.
	Share        []string
	GoldReleased bool
	// GoldWasReleased stays true when the gold is withdrawn, since teams may have it.
	GoldWasReleased bool
	CreatedAt       time.Time
}

// Origin names a task's corpus as its task file does: a built-in one, or the paths of each split.
type Origin struct {
	Builtin string   `json:"builtin,omitempty"`
	Train   []string `json:"train,omitempty"`
	// Dev is empty if dev is carved from train, and Test until the organizer has given it.
	Dev  []string `json:"dev,omitempty"`
	Test []string `json:"test,omitempty"`
}

// A Task is a TaskRecord with its phases and golds, as a Catalog has it.
type Task struct {
	TaskRecord
	Campaign *Campaign
	Phases   []*Phase
	// Golds holds every version of every split, oldest first.
	Golds []*Gold
	// HiddenBy lists, by split, the unpublished blind phases in its campaign whose answers its gold or scores
	// would tell.
	HiddenBy map[string][]*Phase
	// BlockedBy names, by split, a blind phase whose answers the split's download would give away.
	BlockedBy map[string]*Phase
	// Overlaps are those with the test split, while a phase keeps it secret.
	Overlaps Overlaps
	// Follows lists the tasks whose secret test split has its mentions listed in this one's.
	Follows []*Task
	// Wait is set while the test split is blocked for their sake.
	Wait *Wait
	// Handover is set once the mentions that this task asks for have gone out.
	Handover *Handover
}

// Gold returns the current version of a split, or nil while it is missing.
func (t *Task) Gold(split string) *Gold {
	return find(t.Golds, func(g *Gold) bool { return g.Split == split && g.State == GoldCurrent })
}

// Correction returns the version of a split that is not yet in force, or nil.
func (t *Task) Correction(split string) *Gold {
	return find(t.Golds, func(g *Gold) bool {
		return g.Split == split && (g.State == GoldProposed || g.State == GoldApplying)
	})
}

// ShownGolds lists the golds that are or were in force, the latest first.
func (t *Task) ShownGolds() []*Gold {
	golds := slices.DeleteFunc(slices.Clone(t.Golds), func(g *Gold) bool { return g == t.Correction(corpus.Test) })
	slices.Reverse(golds)
	return golds
}

// Ready reports whether the task has its train and dev splits.
func (t *Task) Ready() bool { return len(t.Golds) > 0 }

// AwaitsTest reports whether the organizer has given the corpus without its test split.
func (t *Task) AwaitsTest() bool { return t.Ready() && t.Gold(corpus.Test) == nil }

// PhaseByID returns one of the task's phases, or nil.
func (t *Task) PhaseByID(id int64) *Phase {
	return find(t.Phases, func(p *Phase) bool { return p.ID == id })
}

// PhaseBySlug returns one of the task's phases, or nil.
func (t *Task) PhaseBySlug(slug string) *Phase {
	return find(t.Phases, func(p *Phase) bool { return p.Slug == slug })
}

// DefaultPhase is the test-split phase that opened last or, before any has, the one that opens first.
func (t *Task) DefaultPhase(now time.Time) *Phase {
	var lastOpened, firstToOpen *Phase
	for _, p := range t.Phases {
		if p.Split != corpus.Test {
			continue
		}
		if p.Opened(now) {
			if lastOpened == nil || !p.start().Before(lastOpened.start()) {
				lastOpened = p
			}
		} else if firstToOpen == nil || p.start().Before(firstToOpen.start()) {
			firstToOpen = p
		}
	}
	return cmp.Or(lastOpened, firstToOpen, t.Phases[0])
}

// PublishedPhaseIDs lists the phases whose results are published.
func (t *Task) PublishedPhaseIDs() []int64 {
	var ids []int64
	for _, p := range t.Phases {
		if p.PublishedAt != nil {
			ids = append(ids, p.ID)
		}
	}
	return ids
}
