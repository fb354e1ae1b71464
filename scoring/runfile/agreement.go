package runfile

import "github.com/ddiboard/ddiboard/corpus"

// value returns what a row has in any of these columns, and in which. It refuses a row in which two differ.
func (f *tableReader) value(r *row, columns []*column, same func(a, b string) bool) (value string, from *column) {
	if len(columns) == 1 {
		return columns[0].valueIn(r), columns[0]
	}
	value = absent
	for _, c := range columns {
		switch other := c.valueIn(r); {
		case other == absent:
		case from == nil:
			value, from = other, c
		case !f.ambiguous && !same(value, other):
			f.refuseBoth(r.at, from, c, "they differ here")
		case f.labels.find(value).binary:
			value, from = other, c // a type says more than a 1
		case f.labels.find(other).direction != NoDirection:
			value, from = other, c
		}
	}
	return value, from
}

func (f *tableReader) sameLabel(a, b string) bool {
	x, y := f.labels.find(a), f.labels.find(b)
	if x.direction != y.direction && min(x.direction, y.direction) != NoDirection && x.label != corpus.None {
		return false
	}
	if x.yes && y.label != corpus.None || y.yes && x.label != corpus.None {
		return true
	}
	return a == b || x.known && y.known && x.label == y.label && x.tag == y.tag
}

func sameText(a, b string) bool { return a == b }

// id returns the id that a row has in any of these columns: one of the split's, or else the first.
func (f *tableReader) id(r *row, columns []*column, kind IDKind) (id string) {
	if len(columns) == 1 && !f.table.keyed && columns[0].position < len(r.cells) {
		return r.cells[columns[0].position] // nearly every file
	}
	var from *column
	for _, c := range columns {
		switch other := c.valueIn(r); {
		case other == absent || other == "" || other == id:
		case id == "" || f.receiver.Has(kind, other) && !f.receiver.Has(kind, id):
			id, from = other, c
		case f.receiver.Has(kind, other) && !f.ambiguous:
			f.ambiguous = true
			f.Add(r.at, "%s and %s both hold ids, and they differ here; "+
				"leave out the other, or name the right one \"id\"", from, c)
		}
	}
	return id
}
