package scoring

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"sync"
)

// An idTable finds an id as written, or else in any letter case, and as 8.0 where a data frame made that of 8.
// It holds only numbers, where a map would take ten times the memory and be scanned at every collection.
type idTable struct {
	// idOf returns the id with a number, from 0 to count.
	idOf  func(number int32) string
	count int
	// exact has the last number of each id, and folded that of each id in lower case.
	exact  slots
	folded func() slots
	// longest saves looking for every sentence of a file among the ids.
	longest int
}

// slots are a hash table with open addressing. Each holds a number plus one, or 0.
// The number is negated if ids that differ only in letter case share the slot.
type slots []int32

var idSeed = maphash.MakeSeed()

// newSlots are at most half full.
func newSlots(count int) slots { return make(slots, 2<<bits.Len(uint(count))) }

// slotOf returns the slot of the number that is recognised, or else the empty one where that belongs.
func (s slots) slotOf(hash uint64, recognises func(number int32) bool) *int32 {
	for ; ; hash++ {
		slot := &s[hash&uint64(len(s)-1)]
		if *slot == 0 || recognises(max(*slot, -*slot)-1) {
			return slot
		}
	}
}

func newIDTable(count int, idOf func(number int32) string) *idTable {
	t := &idTable{idOf: idOf, count: count, exact: newSlots(count)}
	for number := range int32(count) {
		id := idOf(number)
		*t.exactSlot(id) = number + 1
		t.longest = max(t.longest, len(id))
	}
	t.folded = sync.OnceValue(t.fold)
	return t
}

func (t *idTable) exactSlot(id string) *int32 {
	return t.exact.slotOf(maphash.String(idSeed, id), func(number int32) bool { return t.idOf(number) == id })
}

func (t *idTable) foldedSlot(folded slots, id string) *int32 {
	lower := strings.ToLower(id)
	recognises := func(number int32) bool { return strings.ToLower(t.idOf(number)) == lower }
	return folded.slotOf(maphash.String(idSeed, lower), recognises)
}

func (t *idTable) fold() slots {
	folded := newSlots(t.count)
	for _, entry := range t.exact {
		if entry == 0 {
			continue
		}
		if slot := t.foldedSlot(folded, t.idOf(entry-1)); *slot == 0 {
			*slot = entry
		} else {
			*slot = -entry
		}
	}
	return folded
}

// find returns the id's number.
func (t *idTable) find(id string) (int32, bool) {
	if id == "" || len(id) > t.longest+len(".0") || t.count == 0 {
		return 0, false
	}
	entry := *t.exactSlot(id)
	if entry == 0 {
		entry = *t.foldedSlot(t.folded(), strings.TrimSuffix(id, ".0"))
	}
	return max(entry-1, 0), entry > 0
}

func (t *idTable) has(id string) bool {
	_, ok := t.find(id)
	return ok
}

// sameID compares an id that a file gives with one of the split's, as find does.
func sameID(written, id string) bool {
	return written == id || strings.EqualFold(strings.TrimSuffix(written, ".0"), id)
}

// An aliasTable is an idTable of things that may have several ids.
type aliasTable struct {
	*idTable
	// positions has that of the thing for each number of an id.
	positions []int32
}

// An alias is an id of the thing at a position.
type alias struct {
	id       *string
	position int32
}

// newAliasTable lets a later alias take an id from an earlier one.
func newAliasTable(names []alias) aliasTable {
	ids, positions := make([]*string, len(names)), make([]int32, len(names))
	for i, n := range names {
		ids[i], positions[i] = n.id, n.position
	}
	return aliasTable{newIDTable(len(ids), func(number int32) string { return *ids[number] }), positions}
}

func (t aliasTable) find(id string) (int32, bool) {
	number, found := t.idTable.find(id)
	if !found {
		return 0, false
	}
	return t.positions[number], true
}
