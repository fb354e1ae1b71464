package contest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

func grantDay(day int) *time.Time { return new(time.Date(2027, time.March, day, 0, 0, 0, 0, time.UTC)) }

func TestWhichGrantsAreOfUse(t *testing.T) {
	limited := PhaseRecord{RunsTotal: 3, Closes: grantDay(5)}
	for _, c := range []struct {
		phase  PhaseRecord
		runs   int
		closes *time.Time
		want   string
	}{
		{limited, 1, grantDay(11), "<nil>"},
		{limited, 10_000, nil, "<nil>"},
		{limited, 10_001, nil, "from 1 to"},
		{limited, 0, nil, "Give a number"},
		{limited, 0, grantDay(5), "must end after"},
		{limited, 0, grantDay(10), "has passed"},
		{PhaseRecord{}, 1, nil, "no quota"},
		{PhaseRecord{}, 0, grantDay(11), "no deadline"},
		{PhaseRecord{PublishedAt: grantDay(6)}, 1, nil, "is published"},
	} {
		err := CheckGrant(&Phase{PhaseRecord: c.phase}, c.runs, c.closes, *grantDay(10))
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAMergedGrantKeepsWhatIsLeftOut(t *testing.T) {
	got := Grant{}.Merge(2, nil, *grantDay(1)).Merge(0, grantDay(9), *grantDay(2)).Merge(0, nil, *grantDay(3))
	if got.Runs != 2 || !got.Since.Equal(*grantDay(1)) || !got.Closes.Equal(*grantDay(9)) {
		t.Errorf("got %+v", got)
	}
}

func TestWhenAPhaseIsOver(t *testing.T) {
	policy := Policy{Catalog: &Catalog{}, Now: *grantDay(10)}
	for i, c := range []struct {
		closes, granted *time.Time
		endsNow, over   bool
	}{
		{grantDay(9), nil, false, true},
		{grantDay(10), nil, false, false},
		{nil, nil, false, false},
		{nil, nil, true, true},
		{grantDay(8), grantDay(9), false, true},
		{grantDay(8), grantDay(10), false, false},
	} {
		p := &Phase{PhaseRecord: PhaseRecord{Closes: c.closes}}
		if err := policy.RequireOver(p, []Grant{{Closes: c.granted}}, c.endsNow); (err == nil) != c.over {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}

func TestADraftsBlindPhaseKeepsTheGoldUntilPublished(t *testing.T) {
	policy := Policy{Catalog: &Catalog{}, Viewer: Operator}
	for want, published := range map[string]*time.Time{"phase final of task": nil, "": grantDay(1)} {
		task := &Task{TaskRecord: TaskRecord{Slug: "task", Draft: true}}
		task.Campaign = &Campaign{CampaignRecord: CampaignRecord{ID: HomeID}}
		phase := PhaseRecord{Slug: "final", Split: corpus.Test, Feedback: FeedbackNone, PublishedAt: published}
		task.Phases = []*Phase{{PhaseRecord: phase, Task: task}}
		if got := policy.TeamsGoldAccess(task); got != (GoldAccess{KeptBy: want}) {
			t.Errorf("got %+v, want it kept by %q", got, want)
		}
	}
}
