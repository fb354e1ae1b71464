package contest

import (
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// GoldState is where a version of a split stands.
type GoldState string

// A correction is proposed, then applying until every run has its new score,
// then current, and past once another replaces it.
const (
	GoldProposed GoldState = "proposed"
	GoldApplying GoldState = "applying"
	GoldCurrent  GoldState = "current"
	GoldPast     GoldState = "past"
)

// A Gold is one version of one split of a task. Only its state ever changes.
type Gold struct {
	ID      int64
	TaskID  int64
	Split   string
	Version int
	State   GoldState
	// Digest is the SHA-256 of the split's JSON.
	Digest string
	Stats  corpus.Stats
	// Texts has a hash of each document's text, to find the same gold in other tasks.
	Texts []uint64
	// Removed lists the ids that earlier versions had and this one lacks.
	Removed []string
	// Giveaways say how the blind download of a test split tells its answers. It is nil if that is not known.
	Giveaways []string
	// RunLimit is the most bytes that a run on it may have. It is 0 if that is not known.
	RunLimit  int64
	Note      string
	CreatedAt time.Time
}
