package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/corpus"
)

var choiceColumns = []string{
	"ALTER TABLE tasks ADD COLUMN directed BOOLEAN",
	"ALTER TABLE tasks ADD COLUMN multi_label BOOLEAN",
	"ALTER TABLE tasks ADD COLUMN credit TEXT NOT NULL DEFAULT ''",
	"ALTER TABLE tasks ADD COLUMN published TEXT",
}

// A task12 is what migration 13 reads of a task. Origin and Spec are JSON.
type task12 struct {
	ID           int64
	Origin, Spec string
}

// addChoices is migration 13. It makes room for more keys of the task file, turns each path of
// an origin into a list, and notes which tasks are about drugs.
func (s *Store) addChoices(ctx context.Context, tx *sql.Tx) error {
	db, err := s.openGORM(tx)
	if err != nil {
		return err
	}
	db = db.WithContext(ctx)
	for _, statement := range choiceColumns {
		if err := db.Exec(statement).Error; err != nil {
			return err
		}
	}
	var tasks []task12
	if err := db.Raw("SELECT id, origin, spec FROM tasks").Scan(&tasks).Error; err != nil {
		return err
	}
	for _, task := range tasks {
		if err := task.upgrade(db); err != nil {
			return fmt.Errorf("task %d: %w", task.ID, err)
		}
	}
	return nil
}

func (t task12) upgrade(db *gorm.DB) error {
	var origin struct{ Builtin, Train, Test string }
	if err := json.Unmarshal([]byte(t.Origin), &origin); err != nil {
		return err
	}
	var spec corpus.Task
	if err := json.Unmarshal([]byte(t.Spec), &spec); err != nil {
		return err
	}
	spec.Drugs = true
	if origin.Builtin == "" {
		lists, err := json.Marshal(map[string][]string{"train": {origin.Train}, "test": {origin.Test}})
		if err != nil {
			return err
		}
		t.Origin = string(lists)
		if spec.Drugs, err = t.hasDrugTypes(db, spec); err != nil {
			return err
		}
	}
	upgraded, err := json.Marshal(spec)
	if err != nil {
		return err
	}
	return db.Exec("UPDATE tasks SET origin = ?, spec = ? WHERE id = ?", t.Origin, string(upgraded), t.ID).Error
}

// hasDrugTypes reports whether the mentions in the files of train had the types of the DDI corpus, and no others.
func (t task12) hasDrugTypes(db *gorm.DB, spec corpus.Task) (bool, error) {
	var stored []string
	err := db.Table("golds").Where("task_id = ? AND split <> ?", t.ID, corpus.Test).Pluck("stats", &stored).Error
	if err != nil {
		return false, err
	}
	var types []string
	if !spec.Kind.AsksRelations() {
		types = spec.Ignored
	}
	for _, text := range stored {
		var stats corpus.Stats
		if err := json.Unmarshal([]byte(text), &stats); err != nil {
			return false, err
		}
		for name := range stats.ByMentionType {
			types = append(types, name)
		}
	}
	isDrug := func(name string) bool { return corpus.LabelKey(name) == "drug" }
	isForeign := func(name string) bool {
		known := []string{"", "drug", "brand", "group", corpus.LabelKey("drug_n")}
		return !slices.Contains(known, corpus.LabelKey(name)) && !corpus.IsNoRelationWord(name)
	}
	return slices.ContainsFunc(types, isDrug) && !slices.ContainsFunc(types, isForeign), nil
}
