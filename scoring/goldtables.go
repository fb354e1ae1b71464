package scoring

import (
	"iter"

	"github.com/ddiboard/ddiboard/internal/hashkey"
)

// A difference is how two versions of a table differ on one name. The zero value is not at all.
type difference int8

const (
	onlyBefore difference = iota + 1
	onlyAfter
	inBoth
)

// compareTables finds the names that only one table has, or that have another value in each.
// Of a name that comes twice the last value counts.
func compareTables(before, after iter.Seq2[string, string]) map[hashkey.Key]difference {
	// A value stands as half of its key, made odd so that 0 can mean that there is none.
	values := map[hashkey.Key][2]uint64{}
	for version, table := range []iter.Seq2[string, string]{before, after} {
		for name, value := range table {
			key := hashkey.Of(name)
			both := values[key]
			both[version] = hashkey.Of(value)[0] | 1
			values[key] = both
		}
	}
	differing := map[hashkey.Key]difference{}
	for key, both := range values {
		switch {
		case both[0] == 0:
			differing[key] = onlyAfter
		case both[1] == 0:
			differing[key] = onlyBefore
		case both[0] != both[1]:
			differing[key] = inBoth
		}
	}
	return differing
}
