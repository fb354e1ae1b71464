package servertest

import (
	"testing"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// ApplyOwn makes a new task with a corpus that passes none of an import's checks. The definition's paths are not read.
func ApplyOwn(t testing.TB, services *app.Services, d *taskfile.Definition, own *taskfile.Loaded) *tasks.Applied {
	t.Helper()
	now := services.State.Now()
	d.GiveMentions = own.Task.GiveMentions
	task := contest.TaskRecord{
		CampaignID: contest.HomeID,
		Slug:       d.Slug, Kind: d.Kind, Origin: contest.Origin(d.Corpus), Spec: d.Settle(own.Task), Draft: true,
		Registration: d.Registration, Code: auth.NewSecret(), CreatedAt: now,
	}
	if own.Test != nil {
		task.Share = contest.DrawShare(own.Test)
	}
	var golds []contest.Gold
	for _, split := range own.Splits() {
		gold := contest.NewGold(split)
		gold.RunLimit = scoring.MaxRunBytes(task.Spec, split)
		Check(t, services.State.Store.StageGold(t.Context(), &gold, split, nil))
		golds = append(golds, gold)
	}
	Check(t, services.State.Store.Write(t.Context(), func(tx *store.Tx) error {
		Check(t, tx.SaveTask(&task))
		for _, p := range d.Phases {
			Check(t, tx.SavePhase(&contest.PhaseRecord{TaskID: task.ID, Slug: p.Slug, Split: p.Split, CreatedAt: now}))
		}
		for _, gold := range golds {
			gold.TaskID, gold.Version, gold.State, gold.CreatedAt = task.ID, 1, contest.GoldCurrent, now
			Check(t, tx.AddGold(gold))
		}
		return nil
	}))
	// With no files, the task keeps the corpus that it has and takes the other settings.
	applied, err := services.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: d})
	Check(t, err)
	return applied
}
