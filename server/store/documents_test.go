package store_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// oldGolds returns the data of each gold in a backup from before the documents table, by id.
func oldGolds(t *testing.T, file []byte) map[string][]byte {
	t.Helper()
	_, table, _ := strings.Cut(text(t, file), `{"table":"golds"`)
	table, _, _ = strings.Cut(table, "\nnull\n")
	golds := map[string][]byte{}
	for _, line := range strings.Split(table, "\n")[1:] {
		var row []json.RawMessage
		check(t, json.Unmarshal([]byte(line), &row))
		var data []byte
		check(t, json.Unmarshal(row[len(row)-1], &data))
		golds[strings.Trim(string(row[0]), `"`)] = data
	}
	return golds
}

func TestOldGoldsKeepTheirDocumentsAndDigests(t *testing.T) {
	for _, path := range []string{
		"testdata/schema-003.backup", "../testdata/own-tasks.backup", "../testdata/scorer-1.backup",
		"../../pinned/testdata/released/contest.backup",
	} {
		file, err := os.ReadFile(path)
		check(t, err)
		before := oldGolds(t, file)
		storetest.OnBoth(t, func(t *testing.T, at store.Location) {
			check(t, restore(t, at, file))
			db := storetest.Open(t, at).Read(t.Context())
			catalog, err := db.Catalog()
			check(t, err)
			if len(catalog.Golds) == 0 || len(catalog.Golds) != len(before) {
				t.Fatalf("%s has %d golds, and had %d", path, len(catalog.Golds), len(before))
			}
			for _, gold := range catalog.Golds {
				var old corpus.SentenceSplit
				check(t, json.Unmarshal([]byte(text(t, before[fmt.Sprint(gold.ID)])), &old))
				split, err := db.Split(gold.ID)
				check(t, err)
				again := contest.NewGold(split)
				if !reflect.DeepEqual(split, old.Split()) || again.Digest != gold.Digest {
					t.Errorf("gold %d of %s has changed", gold.ID, path)
				}
			}
		})
	}
}

func TestADamagedGoldLeavesAllGoldsAsTheyWere(t *testing.T) {
	last, err := json.Marshal(oldGolds(t, fixture(t))["7"])
	check(t, err)
	file := store.Pack([]byte(strings.ReplaceAll(text(t, fixture(t)), string(last), `"AAAA"`)))
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		refused(t, restore(t, at, file), "gold 7: stored data is damaged")
		after := backUp(t, at)
		if !reflect.DeepEqual(oldGolds(t, after), oldGolds(t, file)) {
			t.Error("the migration changed some golds")
		}
	})
}

func TestDocumentsComeBackWholeOrWithAnError(t *testing.T) {
	split := &corpus.Split{Name: corpus.Test}
	for d := range 200 {
		document := corpus.Document{ID: fmt.Sprint(d), Text: "Its own  text.\r\n"}
		relation := corpus.Relation{Head: corpus.Argument{Concept: "D1"}, Tail: corpus.Argument{Concept: "D2"}}
		split.Add(document, []corpus.Relation{relation})
	}
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		gold := contest.Gold{Split: corpus.Test}
		check(t, s.StageGold(t.Context(), &gold, split, nil))
		check(t, s.Write(t.Context(), func(tx *store.Tx) error {
			task := contest.TaskRecord{CampaignID: contest.HomeID, Slug: "task"}
			check(t, tx.SaveTask(&task))
			gold.TaskID = task.ID
			return tx.AddGold(gold)
		}))
		got, err := s.Read(t.Context()).Split(gold.ID)
		check(t, err)
		if !reflect.DeepEqual(got, split) {
			t.Error("the split has changed")
		}
		var last error
		for _, last = range s.Read(t.Context()).Documents(gold.ID) {
			execute(t, s, "DELETE FROM golds")
		}
		refused(t, last, "not found")
	})
}
