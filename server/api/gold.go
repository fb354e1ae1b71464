package api

import (
	"encoding/hex"
	"reflect"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file corrects and releases a task's test gold.

type goldInput struct {
	TaskPath
	Page int `query:"page" doc:"Of the correction's lists."`
}

type goldHistory struct {
	Versions   []goldVersion `json:"versions"`
	Correction *correction   `json:"correction,omitempty" doc:"The one that is waiting, if any."`
}

type goldVersion struct {
	Version   int               `json:"version"`
	State     contest.GoldState `json:"state"`
	Note      string            `json:"note,omitempty"`
	CreatedAt time.Time         `json:"created_at"`
}

type correction struct {
	Version  int               `json:"version"`
	Tag      string            `json:"tag" doc:"Tells this correction from any that takes its place."`
	Unscored int               `json:"unscored" doc:"Runs still to rescore. Boards is empty until there are none."`
	Boards   []boardChange     `json:"boards"`
	Changed  []scoring.Relabel `json:"changed"`
	Removed  []string          `json:"removed"`
	Added    []string          `json:"added"`
	// Paging is that of the longest of the three lists.
	contest.Paging
}

type boardChange struct {
	Phase string `json:"phase"`
	Moves []move `json:"moves"`
}

type move struct {
	Team     string  `json:"team"`
	OldRank  int     `json:"old_rank,omitempty" doc:"Absent for a team that is unranked."`
	NewRank  int     `json:"new_rank,omitempty"`
	OldF1    float64 `json:"old_f1"`
	NewF1    float64 `json:"new_f1"`
	OldRunID int64   `json:"old_run_id,omitempty"`
	NewRunID int64   `json:"new_run_id,omitempty"`
}

type newLabels struct {
	Labels string `json:"labels" doc:"Each line has a pair's id and its right label."`
	Note   string `json:"note" doc:"The reason, which teams read."`
}

type labelsInput struct {
	TaskPath
	Body newLabels
}

// splitForm describes the form that proposeSplit reads.
type splitForm struct {
	Test       []binary `json:"test" doc:"The corrected split's files. A folder goes as a zip."`
	Note       string   `json:"note" doc:"The reason, which teams read."`
	AcceptLoss bool     `json:"accept_loss,omitempty" doc:"Go on though some relations cannot be kept as they are."`
}

type correctionInput struct {
	TaskPath
	Tag string `query:"tag" pattern:"^([0-9a-f]{2})+$" doc:"The correction's. If another waits, the answer is 409."`
}

// readBy is a viewer whose call is refused if the correction is not the one that they have read.
// A tag is a snapshot's version, written so that it can go into an address as it is.
func (in *correctionInput) readBy(v contest.Viewer) contest.Viewer {
	version, _ := hex.DecodeString(in.Tag) // Huma has checked it
	v.Form.Version = string(version)
	return v
}

type hardItemsInput struct {
	TaskPath
	Phase string `query:"phase" doc:"By default, the test-split phase that opened last."`
	Page  int    `query:"page"`
}

type hardItemList struct {
	Items []scoring.HardItem `json:"items"`
	contest.Paging
}

func (a *api) gold() {
	handle(a, "GET /tasks/{task}/hard-items", forOrganizers("what nearly every leading team gets wrong"),
		func(c call, in *hardItemsInput) (*reply[hardItemList], error) {
			items, paging, err := a.Leaderboard.HardItems(c, c.viewer, in.Task, in.Phase, in.Page)
			paging = contest.PagingOf(paging.Total, in.Page, contest.PageSize) // an empty list has a page too
			return replyWith(hardItemList{listOf(items), paging}, err)
		})

	const gold = "/tasks/{task}/gold"
	handle(a, "GET "+gold, forOrganizers("the test gold's versions, and what a correction would change"),
		func(c call, in *goldInput) (*reply[goldHistory], error) {
			history, err := a.Tasks.GoldHistory(c, c.viewer, in.Task)
			if err != nil {
				return nil, err
			}
			versions := convert(history.Versions, func(v tasks.GoldVersion) goldVersion { return goldVersion(v) })
			return replyWith(goldHistory{versions, describeCorrection(history.Correction, in.Page)}, nil)
		})
	handle(a, "POST "+gold+"/labels", forOrganizers("propose a correction of a few pairs' labels"),
		func(c call, in *labelsInput) (*none, error) {
			return nil, a.Tasks.ProposeLabels(c.importing(), c.viewer, in.Task, in.Body.Labels, in.Body.Note)
		})
	handle(a, "POST "+gold+"/split",
		forOrganizers("propose a corrected test split").takingForm(reflect.TypeFor[splitForm]()), a.proposeSplit)
	handle(a, "POST "+gold+"/correction/application",
		forOrganizers("put the waiting correction in force, as soon as every run has its new score"),
		func(c call, in *correctionInput) (*none, error) {
			return nil, a.Tasks.ApplyGold(c, in.readBy(c.viewer), in.Task)
		})
	handle(a, "DELETE "+gold+"/correction", forOrganizers("discard the waiting correction"),
		func(c call, in *correctionInput) (*none, error) {
			return nil, a.Tasks.DiscardGold(c, in.readBy(c.viewer), in.Task)
		})
	handle(a, "PUT "+gold+"/release", forOrganizers("let teams download the test gold").asking(),
		func(c call, in *TaskPath) (*none, error) {
			return nil, a.Tasks.ReleaseGold(c, c.viewer, in.Task, true)
		})
	handle(a, "DELETE "+gold+"/release", forOrganizers("stop offering the test gold"),
		func(c call, in *TaskPath) (*none, error) {
			return nil, a.Tasks.ReleaseGold(c, c.viewer, in.Task, false)
		})
}

func (a *api) proposeSplit(c call, in *TaskPath) (*reply[*wire.Import], error) {
	if _, err := a.Tasks.Organized(c, c.viewer, in.Task); err != nil {
		return nil, err
	}
	form, err := httpx.ReadCorpusForm(c.http.Writer, c.http.Request)
	if err != nil {
		return nil, err
	}
	if err := requireFields(form, reflect.TypeFor[splitForm]()); err != nil {
		return nil, err
	}
	upload, err := holdSplits(form)
	if err != nil {
		return nil, err
	}
	form.Release()
	acceptLoss := httpx.Checked(form.Get("accept_loss"))
	audit, err := a.Tasks.ProposeSplit(
		c.importing(), c.viewer, in.Task, upload[corpus.Test], acceptLoss, form.Get("note"))
	var found *wire.Import
	if audit != nil {
		found = &wire.Import{Audit: *audit}
	}
	if err != nil {
		return nil, refusedImport{err, found}
	}
	return replyWith(found, nil)
}

// describeCorrection keeps nil.
func describeCorrection(c *tasks.Correction, page int) *correction {
	if c == nil {
		return nil
	}
	changed, _ := contest.PageOf(c.Diff.Changed, page, contest.PageSize)
	removed, _ := contest.PageOf(c.Diff.Removed, page, contest.PageSize)
	added, _ := contest.PageOf(c.Diff.Added, page, contest.PageSize)
	longest := max(len(c.Diff.Changed), len(c.Diff.Removed), len(c.Diff.Added))
	return &correction{
		Version: c.Version, Tag: hex.EncodeToString([]byte(c.Snapshot.Version())), Unscored: c.Unscored,
		Boards:  convert(c.Boards, describeBoardChange),
		Changed: listOf(changed), Removed: listOf(removed), Added: listOf(added),
		Paging: contest.PagingOf(longest, page, contest.PageSize),
	}
}

func describeBoardChange(change leaderboard.BoardChange) boardChange {
	return boardChange{change.Phase, convert(change.Moves, func(m leaderboard.Move) move { return move(m) })}
}
