package store

import (
	"hash/fnv"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/corpus"
)

// An idRow says that a document has an id, or ids that begin with it, as d1.s0.p3 begins with d1.
// So most documents need two rows, for their id and their name.
type idRow struct {
	GoldID   int64
	Hash     int64
	Position int
}

func (idRow) TableName() string { return "gold_ids" }

// maxIDParts bounds the beginnings of an id that are looked up.
const maxIDParts = 16

// idHash is stored, so it never changes. It has few enough bits for any reader of a backup's JSON.
func idHash(id string) int64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.ToLower(id))) // a hash takes every write
	sum := hash.Sum64()
	return int64((sum ^ sum>>48) & (1<<48 - 1))
}

// beginnings lists an id, and what comes before each of its first dots.
func beginnings(id string) []string {
	all := []string{id}
	for i := 0; i < len(id) && len(all) < maxIDParts; i++ {
		if id[i] == '.' {
			all = append(all, id[:i])
		}
	}
	return all
}

// appendIDRows adds those of a document, but for their gold.
func appendIDRows(rows []idRow, position int, doc *corpus.Document) []idRow {
	listed := map[string]bool{}
	prefix := doc.ID + "."
	isShort := strings.Count(prefix, ".") < maxIDParts
	add := func(id string) {
		isListed := func(beginning string) bool { return listed[beginning] }
		if isShort && strings.HasPrefix(id, prefix) || slices.ContainsFunc(beginnings(id), isListed) {
			return
		}
		listed[id] = true
		rows = append(rows, idRow{Hash: idHash(id), Position: position})
	}
	add(doc.ID)
	add(doc.Name)
	for _, sentence := range doc.Bounds {
		add(sentence.ID)
	}
	for _, mention := range doc.Mentions {
		add(mention.ID)
	}
	for _, pair := range doc.Pairs {
		add(pair.ID)
	}
	return rows
}

func addIDRows(db *gorm.DB, goldID int64, rows []idRow) error {
	const batch = 200
	for i := range rows {
		rows[i].GoldID = goldID
	}
	if len(rows) == 0 {
		return nil
	}
	return db.CreateInBatches(rows, batch).Error
}

// DocumentsWithID returns, by gold, the positions of the documents that may have an id:
// their own, or that of a sentence, a mention or a pair. It loads none of them.
func (r Reader) DocumentsWithID(id string) (map[int64][]int, error) {
	const most = 2000
	var hashes []int64
	for _, beginning := range beginnings(id) {
		hashes = append(hashes, idHash(beginning))
	}
	rows, err := all[idRow](r.db.Where("hash IN ?", hashes).Limit(most))
	positions := map[int64][]int{}
	for _, row := range rows {
		positions[row.GoldID] = append(positions[row.GoldID], row.Position)
	}
	return positions, err
}
