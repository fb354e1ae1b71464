package scores

import (
	"errors"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file stores runs' tables, and opens them again.

func (key *AnswerKey) packTable(counts *scoring.Counts, answers corpus.Answers) (store.RunTable, error) {
	packed, err := counts.Pack(answers, key.Shared)
	if err != nil {
		return nil, err
	}
	table := store.RunTable{store.Pack(packed.Outline)}
	for _, part := range packed.Parts {
		table = append(table, store.Pack(part))
	}
	return table, nil
}

// rowsWithTable is rows for a run whose file has just been read. The row that has its counts gets its table too.
func (key *AnswerKey) rowsWithTable(
	scores byPortion, counts *scoring.Counts, answers corpus.Answers,
) ([]store.Score, error) {
	rows, err := scores.rows(key.goldID, counts)
	if err != nil {
		return nil, err
	}
	for i := range rows {
		if rows[i].Counts == nil {
			continue
		}
		rows[i].Table, err = key.packTable(counts, answers)
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// A tableKey has the version of the scorer that gave the run its score, since rescoring replaces the table.
type tableKey struct {
	runID, goldID int64
	scorer        int
}

// An outlined run is what is cached of its table.
type outlined struct {
	// outline is nil if the run's file contradicts its score.
	outline *scoring.Outline
	// unstored is the whole table of a run that is too small to be stored with one, or waits for rescoring.
	unstored store.RunTable
}

// A Table is a run's table on a portion, open for one request. Call its methods while holding no reservation.
type Table struct {
	keeper *Keeper
	req    *state.Request
	task   *contest.Task
	gold   *contest.Gold
	name   tableName
	stored *scoring.StoredTable
}

type tableName struct {
	tableKey
	portion contest.Portion
}

// Table opens a run's table, for its errors and slices. It needs neither the run's file nor the answer key,
// unless the run is small or waits for rescoring.
// It returns ErrScoreKept rather than a table that contradicts the run's score.
func (k *Keeper) Table(
	req *state.Request, t *contest.Task, gold *contest.Gold, runID int64, portion contest.Portion,
) (*Table, error) {
	if gold == nil {
		return nil, contest.Errorf(contest.Unavailable, "%s", contest.MissingCorpus(t))
	}
	row, err := scoreToAnalyse(req, gold.ID, runID)
	if err != nil {
		return nil, err
	}
	key := tableKey{runID: runID, goldID: gold.ID, scorer: row.Scorer}
	table := &Table{keeper: k, req: req, task: t, gold: gold, name: tableName{key, portion}}
	run, err := k.analyses.outlines.Get(req.Ctx, key, table.loadOutline)
	if err != nil {
		return nil, err
	}
	if run.outline == nil {
		return nil, contest.ErrScoreKept
	}
	table.stored = &scoring.StoredTable{
		Outline:   run.outline,
		Part:      func(n int) ([]byte, error) { return table.piece(run.unstored, n+1) },
		Documents: func(positions []int) (*corpus.Split, error) { return req.DB.DocumentsAt(gold.ID, positions) },
		Keeps:     func(shared bool) bool { return portion == contest.Whole || shared == (portion == contest.Share) },
	}
	return table, nil
}

func (t *Table) loadOutline() (run outlined, size int64, err error) {
	data, err := t.piece(nil, 0)
	if errors.Is(err, contest.ErrNoRun) || t.name.scorer != scoring.Version {
		run.unstored, err = t.readFile()
		if errors.Is(err, contest.ErrScoreKept) {
			return outlined{}, entrySize, nil
		}
		if err != nil {
			return outlined{}, 0, err
		}
		data, err = t.piece(run.unstored, 0)
	}
	if err != nil {
		return outlined{}, 0, err
	}
	run.outline, err = scoring.ReadOutline(t.task.Spec, data)
	if err != nil {
		return outlined{}, 0, err
	}
	for _, piece := range run.unstored {
		size += int64(cap(piece))
	}
	return run, size + run.outline.Size(), nil
}

func (t *Table) readFile() (store.RunTable, error) {
	key, release, err := t.keeper.HoldKey(t.req, t.task, t.gold, RunCost(t.task, t.gold))
	if err != nil {
		return nil, err
	}
	defer release()
	counts, answers, err := t.keeper.recount(t.req, key, t.name.runID)
	if err != nil {
		return nil, err
	}
	return key.packTable(counts, answers)
}

// piece unpacks one element of the run's table: of the one that is given, or else of the stored one.
func (t *Table) piece(unstored store.RunTable, n int) ([]byte, error) {
	if unstored != nil {
		return unstored[n].Unpack()
	}
	packed, err := t.req.DB.RunTablePiece(t.gold.ID, t.name.runID, n)
	if err != nil {
		return nil, err
	}
	if packed == nil {
		return nil, contest.ErrNoRun
	}
	return packed.Unpack()
}

// scan is for work on many documents, which the answer key gives far sooner than the database does. It reserves
// these bytes beside the key. The tables are under one gold, and do gets them in their order.
func scan(tables []*Table, bytes int64, do func([]*scoring.StoredTable) error) error {
	first := tables[0]
	var partCost int64
	for _, t := range tables {
		partCost = max(partCost, t.stored.PartCost())
	}
	key, release, err := first.keeper.HoldKey(first.req, first.task, first.gold, bytes+2*partCost)
	if err != nil {
		return err
	}
	defer release()
	documents := func(positions []int) (*corpus.Split, error) {
		split := &corpus.Split{}
		for _, position := range positions {
			split.Add(key.Split.Documents[position], key.Split.Relations[position])
		}
		return split, first.req.Ctx.Err()
	}
	stored := make([]*scoring.StoredTable, len(tables))
	for i, t := range tables {
		stored[i] = new(*t.stored)
		stored[i].Documents = documents
	}
	return do(stored)
}
