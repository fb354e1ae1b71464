package feature

import (
	"math"

	"github.com/ddiboard/ddiboard/baselines/prep"
)

// A Vocabulary numbers the features that training met.
type Vocabulary struct {
	keys    []key
	columns map[key]int32
}

// NewVocabulary restores a vocabulary from its Keys, or with none starts an empty one.
func NewVocabulary(keys []uint64) *Vocabulary {
	v := &Vocabulary{keys, make(map[key]int32, len(keys))}
	for column, k := range keys {
		v.columns[k] = int32(column)
	}
	return v
}

// Keys has the hash of each column's feature.
func (v *Vocabulary) Keys() []uint64 { return v.keys }

// An Extractor makes rows. It is quickest on pairs in the order of their
// documents, and is for one goroutine.
type Extractor struct {
	Vocabulary *Vocabulary
	// Grow adds new features to the vocabulary. Otherwise they are left out,
	// though they still count toward the row's length.
	Grow bool
	// General adds the candidates' own words and more of their types. Its instances must be generalized.
	General bool
	// Concepts adds what the document says of the candidates' concepts.
	Concepts bool

	pair     pair
	document documentNames
	concepts documentConcepts
	seen     keySet
}

// Row has unit length. Within it a group of n features has the length n^¼:
// halfway between plain binary features and a kernel that sums normalised groups.
func (x *Extractor) Row(in *prep.Instance) Row {
	p := &x.pair
	p.read(in)
	p.addWords()
	p.addNeighbours()
	p.addSkeleton()
	p.addCues()
	p.addStructure()
	p.addNames(x.document.of(in.Candidate.Document))
	p.addPath()
	if x.General {
		p.addOwnWords()
		p.addLink()
		p.addNearWords()
	}
	if x.Concepts {
		p.addConcepts(x.concepts.of(in.Candidate.Document))
	}

	var sizes [groups]float64
	unique := p.features[:0]
	x.seen.reset(len(p.features))
	for _, f := range p.features {
		if x.seen.insert(f.key) {
			unique = append(unique, f)
			sizes[f.group]++
		}
	}
	squares := 0.0
	for _, size := range sizes {
		squares += math.Sqrt(size)
	}
	var values [groups]float32
	for g, size := range sizes {
		values[g] = float32(1 / math.Sqrt(math.Sqrt(size)*squares))
	}

	v := x.Vocabulary
	row := NewRow(values[:], len(unique))
	for _, f := range unique {
		column, known := v.columns[f.key]
		if !known && x.Grow && len(v.keys) < maxColumns {
			column, known = int32(len(v.keys)), true
			v.columns[f.key] = column
			v.keys = append(v.keys, f.key)
		}
		if known {
			row = row.Append(column, int(f.group))
		}
	}
	return row
}

// Prune keeps some columns, and numbers them anew in the vocabulary and in the rows.
func (v *Vocabulary) Prune(rows []*Row, keep func(column int) bool) {
	renumbered := make([]int32, len(v.keys))
	var kept []key
	for column, k := range v.keys {
		renumbered[column] = -1
		if keep(column) {
			renumbered[column] = int32(len(kept))
			kept = append(kept, k)
		}
	}
	*v = *NewVocabulary(kept)
	for _, row := range rows {
		*row = row.renumber(renumbered)
	}
}

// A keySet finds the repeats among a pair's features. Keys are hashes already,
// so they index an open table as they are, which a map cannot exploit.
type keySet []key

func (s *keySet) reset(capacity int) {
	size := 1024
	for size < 2*capacity {
		size *= 2
	}
	*s = append((*s)[:0], make([]key, size)...)
}

// insert reports whether the key is new.
func (s keySet) insert(k key) bool {
	mask := key(len(s) - 1)
	slot := k & mask
	for s[slot] != 0 && s[slot] != k {
		slot = (slot + 1) & mask
	}
	isNew := s[slot] == 0
	s[slot] = k
	return isNew
}
