package corpus

import (
	"iter"
	"slices"
)

// A View gives a split a document at a time, so that a large one need not be in memory.
// A Split is one, and package spool has another.
type View interface {
	SplitName() string
	Len() int
	// At returns a document with its gold relations. Neither may be changed.
	At(d int) (*Document, []Relation)
}

// SplitName returns the Name.
func (s *Split) SplitName() string { return s.Name }

// Len counts the documents.
func (s *Split) Len() int { return len(s.Documents) }

// At returns a document with its gold relations.
func (s *Split) At(d int) (*Document, []Relation) { return &s.Documents[d], s.Relations[d] }

// Each yields the documents of a view in order.
func Each(view View) iter.Seq2[*Document, []Relation] {
	return func(yield func(*Document, []Relation) bool) {
		for d := range view.Len() {
			if !yield(view.At(d)) {
				return
			}
		}
	}
}

// Load brings all of a view, which may be nil, into memory.
func Load(view View) *Split {
	if split, loaded := view.(*Split); loaded || view == nil {
		return split
	}
	split := &Split{Name: view.SplitName()}
	for doc, relations := range Each(view) {
		split.Add(*doc, relations)
	}
	return split
}

type madeView struct {
	name   string
	length int
	at     func(d int) (*Document, []Relation)
}

func (v madeView) SplitName() string                { return v.name }
func (v madeView) Len() int                         { return v.length }
func (v madeView) At(d int) (*Document, []Relation) { return v.at(d) }

// NewView returns the view whose documents a function gives.
func NewView(name string, length int, at func(d int) (*Document, []Relation)) View {
	return madeView{name, length, at}
}

// Pick returns some documents of a view, given their indices, as a split of this name.
func Pick(name string, view View, documents []int) View {
	return NewView(name, len(documents), func(d int) (*Document, []Relation) { return view.At(documents[d]) })
}

// Views are a Corpus that need not be in memory.
type Views struct {
	Train, Dev, Test View
}

// Views returns the corpus's splits as views.
func (c *Corpus) Views() Views {
	views := Views{Train: c.Train, Dev: c.Dev}
	if c.Test != nil {
		views.Test = c.Test
	}
	return views
}

// Splits lists those that there are, in the order train, dev, test.
func (v Views) Splits() []View {
	return slices.DeleteFunc([]View{v.Train, v.Dev, v.Test}, func(view View) bool { return view == nil })
}

// Training is train and then dev, if there is one, as one split.
func (v Views) Training() View {
	if v.Dev == nil {
		return v.Train
	}
	return NewView(Train, v.Train.Len()+v.Dev.Len(), func(d int) (*Document, []Relation) {
		if d < v.Train.Len() {
			return v.Train.At(d)
		}
		return v.Dev.At(d - v.Train.Len())
	})
}

// Load brings all the splits into memory. It gives nil if there are none.
func (v Views) Load() *Corpus {
	if v.Train == nil {
		return nil
	}
	return &Corpus{Train: Load(v.Train), Dev: Load(v.Dev), Test: Load(v.Test)}
}
