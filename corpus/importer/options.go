package importer

import (
	"errors"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
)

// Options are the organizer's choices.
type Options struct {
	// Kind, if empty, is the most that the annotations allow, short of end-to-end and concepts.
	Kind corpus.Kind
	// Dev, if not empty, is the official dev split.
	Dev Source
	// None lists further labels that mean no relation.
	None []string
	// Labels, if not empty, lists the types that count: those of relations, or in a
	// task that asks for none those of mentions. Other annotations are left out.
	Labels []string
	// Directed, if nil, is what the files say.
	Directed *bool
	// MultiLabel, if nil, is whether train or dev has a pair with two labels.
	MultiLabel *bool
	// GiveMentions and RankBy are those of the corpus.Task.
	GiveMentions bool
	RankBy       string
	// AcceptLoss lets the import go on past findings of severity Loss.
	AcceptLoss bool
}

// check refuses what is wrong whatever the files hold.
func (o Options) check() error {
	if o.Kind == "" {
		return nil
	}
	if err := o.Kind.Check(); err != nil {
		return err
	}
	return o.checkFor(o.Kind)
}

// checkFor refuses the choices that mean nothing in a task of this kind, or contradict each other.
func (o Options) checkFor(kind corpus.Kind) error {
	if o.GiveMentions && !kind.RelatesConcepts() && !kind.GivesMentions() {
		return fmt.Errorf("give_mentions would give away the answers of a task of kind %s", kind)
	}
	if kind.AsksRelations() {
		return o.checkWords()
	}
	isSet := func(choice *bool) bool { return choice != nil && *choice }
	switch {
	case len(o.None) > 0:
		return fmt.Errorf("none is for relations, and this task is one of %s: "+
			"list the types that count in labels", kind)
	case isSet(o.Directed):
		return fmt.Errorf("directed is for relations, and this task is one of %s", kind)
	case isSet(o.MultiLabel):
		return fmt.Errorf("multi_label is for relations, and this task is one of %s", kind)
	}
	return nil
}

func (o Options) checkWords() error {
	for _, word := range o.None {
		if hasLabel(o.Labels, word) {
			return fmt.Errorf("%q is both in none and in labels: take it out of one", word)
		}
	}
	// The downloads need these words.
	for _, word := range []string{"none", "false", "true"} {
		if hasLabel(o.Labels, word) {
			return fmt.Errorf("labels cannot have %q, which is never a type", word)
		}
	}
	if hasLabel(o.None, "true") {
		return errors.New(`none cannot have "true", which always means a relation`)
	}
	return nil
}
