package store_test

import (
	"os"
	"reflect"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestOldTasksKeepTheirPathsAndTheirWords(t *testing.T) {
	file, err := os.ReadFile("../testdata/own-tasks.backup")
	check(t, err)
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		check(t, restore(t, at, file))
		catalog, err := storetest.Open(t, at).Read(t.Context()).Catalog()
		check(t, err)
		own := 0
		for _, task := range catalog.Tasks {
			origin, drugs := task.Origin, true
			if origin.Builtin == "" {
				own++
				if len(origin.Train) != 1 || len(origin.Test) != 1 || origin.Test[0] == "" {
					t.Errorf("%s has the origin %+v", task.Slug, origin)
				}
				for _, gold := range catalog.Golds {
					if gold.TaskID == task.ID && gold.Split == "train" {
						drugs = gold.Stats.ByMentionType["drug"] > 0
					}
				}
			}
			if task.Spec.Drugs != drugs || task.Directed != nil {
				t.Errorf("%s is %+v", task.Slug, task.Spec)
			}
		}
		if own == 0 {
			t.Error("the backup has no task with its own corpus")
		}
	})
}

func TestEveryKindsGoldComesBackUnderANewID(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		for i, x := range corpustest.AllInvented() {
			gold := contest.NewGold(x.Test)
			check(t, s.StageGold(t.Context(), &gold, x.Test, nil))
			check(t, s.Write(t.Context(), func(tx *store.Tx) error {
				task := contest.TaskRecord{
					CampaignID: contest.HomeID, Slug: x.Task.Name, Spec: x.Task, Directed: new(false),
				}
				check(t, tx.SaveTask(&task))
				gold.TaskID, gold.Version = task.ID, i+1
				check(t, tx.AddGold(gold))
				return tx.RenumberGold(gold)
			}))
			catalog, err := s.Read(t.Context()).Catalog()
			check(t, err)
			stored, task := catalog.Golds[i], catalog.Tasks[i]
			split, err := s.Read(t.Context()).Split(stored.ID)
			check(t, err)
			if stored.ID == gold.ID || stored.Digest != x.Test.Checksum() || split.Checksum() != stored.Digest {
				t.Errorf("%s: the gold has changed, or its id has not", x.Task.Name)
			}
			if !reflect.DeepEqual(task.Spec, x.Task) || task.Directed == nil || task.MultiLabel != nil {
				t.Errorf("%s: the task is %+v", x.Task.Name, task)
			}
		}
	})
}
