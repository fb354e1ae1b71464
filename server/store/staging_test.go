package store_test

import (
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const stagedDocuments = 1200

func stageGold(t *testing.T, s *store.Store, stored func(int) error) contest.Gold {
	t.Helper()
	split := &corpus.Split{Name: corpus.Test}
	for d := range stagedDocuments {
		split.Add(corpus.Document{ID: fmt.Sprint(d)}, nil)
	}
	gold := contest.NewGold(split)
	check(t, s.StageGold(t.Context(), &gold, split, stored))
	return gold
}

func addToNewTask(t *testing.T, s *store.Store, gold contest.Gold) error {
	return s.Write(t.Context(), func(tx *store.Tx) error {
		task := contest.TaskRecord{CampaignID: contest.HomeID, Slug: "task"}
		check(t, tx.SaveTask(&task))
		gold.TaskID, gold.Version, gold.State = task.ID, 1, contest.GoldCurrent
		return tx.AddGold(gold)
	})
}

func expectGolds(t *testing.T, s *store.Store, listed, documents int) []contest.Gold {
	t.Helper()
	catalog, err := s.Read(t.Context()).Catalog()
	check(t, err)
	var rows int
	check(t, s.Pool().QueryRowContext(t.Context(), "SELECT count(*) FROM documents").Scan(&rows))
	if len(catalog.Golds) != listed || rows != documents {
		t.Fatalf("the catalog has %d golds, and there are %d documents", len(catalog.Golds), rows)
	}
	return catalog.Golds
}

func TestAGoldIsStoredAndRemovedInShortTransactions(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		turns := 0
		gold := stageGold(t, s, func(stored int) error {
			turns++
			expectGolds(t, s, 0, stored)
			check(t, s.SweepGolds(t.Context()))
			return s.Write(t.Context(), func(*store.Tx) error { return nil })
		})
		if turns < 3 {
			t.Errorf("other writers had %d turns", turns)
		}
		check(t, addToNewTask(t, s, gold))
		check(t, s.UnstageGold(t.Context(), gold.ID))
		check(t, s.SweepGolds(t.Context()))
		added := expectGolds(t, s, 1, stagedDocuments)[0]

		check(t, s.Write(t.Context(), func(tx *store.Tx) error { return tx.DeleteTask(added.TaskID) }))
		expectGolds(t, s, 0, stagedDocuments)
		check(t, s.SweepGolds(t.Context()))
		expectGolds(t, s, 0, 0)
	})
}

func TestAKilledImportIsSweptAwayAndCannotBeAdded(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		gold := stageGold(t, s, nil)
		execute(t, s, "UPDATE golds SET created_at = '2020-01-01 00:00:00+00:00'")
		check(t, s.SweepGolds(t.Context()))
		refused(t, addToNewTask(t, s, gold), "waited too long")
		expectGolds(t, s, 0, 0)
	})
}

func TestABackupDuringAnImportRestores(t *testing.T) {
	from := storetest.SQLite(t)
	stageGold(t, storetest.Open(t, from), nil)
	file := backUp(t, from)
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		check(t, restore(t, at, file))
		expectGolds(t, storetest.Open(t, at), 0, stagedDocuments)
	})
}

func TestTheCatalogReadsOnlyTheStateOfAKnownGold(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		check(t, addToNewTask(t, s, stageGold(t, s, nil)))
		catalog, err := s.Read(t.Context()).Catalog(&contest.Gold{ID: -1})
		check(t, err)
		known := &catalog.Golds[0]
		execute(t, s, "UPDATE golds SET state = 'past'")
		catalog, err = s.Read(t.Context()).Catalog(known)
		check(t, err)
		got := catalog.Golds[0]
		if got.State != contest.GoldPast || len(got.Texts) != stagedDocuments || &got.Texts[0] != &known.Texts[0] {
			t.Errorf("the gold is %s, or its texts were read again", got.State)
		}
	})
}
