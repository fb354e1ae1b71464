package runfile

import "github.com/ddiboard/ddiboard/corpus"

// value returns what a row has in any of these columns, and in which. It refuses a row in which two differ.
func (f *fields) value(r *row, columns []*column, same func(a, b string) bool) (value string, from *column) {
	if len(columns) == 1 {
		return columns[0].in(r), columns[0]
	}
	value = absent
	for _, c := range columns {
		switch other := c.in(r); {
		case other == absent:
		case from == nil:
			value, from = other, c
		case !f.ambiguous && !same(value, other):
			f.refuseBoth(r.at, from, c, "they differ here")
		case f.words.find(value).binary:
			value, from = other, c // a type says more than a 1
		}
	}
	return value, from
}

func (f *fields) sameLabel(a, b string) bool {
	x, y := f.words.find(a), f.words.find(b)
	if x.yes && y.label != corpus.None || y.yes && x.label != corpus.None {
		return true
	}
	return a == b || x.known && y.known && x.label == y.label && x.tag == y.tag
}

func sameText(a, b string) bool { return a == b }

// id returns the id that a row has in any of these columns: one of the split's, or else the first.
func (f *fields) id(r *row, columns []*column, kind IDKind) (id string) {
	if len(columns) == 1 && !f.table.keyed && columns[0].position < len(r.cells) {
		return r.cells[columns[0].position] // nearly every file
	}
	var from *column
	for _, c := range columns {
		switch other := c.in(r); {
		case other == absent || other == "" || other == id:
		case id == "" || f.to.Has(kind, other) && !f.to.Has(kind, id):
			id, from = other, c
		case f.to.Has(kind, other) && !f.ambiguous:
			f.ambiguous = true
			f.Add(r.at, "%s and %s both hold ids, and they differ here; leave out the other, or name the right one \"id\"", from, c)
		}
	}
	return id
}
