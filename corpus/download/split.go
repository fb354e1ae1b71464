package download

import (
	"iter"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// A Split is a folder of a download. It is read in pieces, up to three times over, and no piece is kept.
type Split struct {
	name     string
	contents format.Contents
}

// Labelled is a split with its gold. It gives only the gold that the task asks for.
func Labelled(task corpus.Task, name string, pieces iter.Seq2[*corpus.Split, error]) Split {
	each := func(visit func(format.Content) error) error {
		for piece, err := range pieces {
			if err != nil {
				return err
			}
			gold := piece.Gold(task.Kind)
			for d, doc := range piece.Blind(task).Documents() {
				doc.Mentions = gold[d].Mentions
				if err := visit(format.Content{Document: &doc, Gold: &gold[d]}); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return Split{name, format.Contents{Each: each}}
}

// Blind is a split without gold.
func Blind(name string, pieces iter.Seq2[*corpus.Blind, error]) Split {
	each := func(visit func(format.Content) error) error {
		for piece, err := range pieces {
			if err != nil {
				return err
			}
			for _, doc := range piece.Documents() {
				if err := visit(format.Content{Document: &doc}); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return Split{name, format.Contents{Blind: true, Each: each}}
}

func onePiece[T any](whole T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) { yield(whole, nil) }
}
