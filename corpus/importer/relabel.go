package importer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Relabel corrects a few pairs of a split. Each line has a pair's id and its right label, which in a directed task
// ends in (e1,e2) or (e2,e1). Where a pair may have several labels, each gets a line; elsewhere the last line counts.
// Its errors are fit to show to the organizer.
func Relabel(task corpus.Task, present corpus.View, lines string) (corpus.View, error) {
	if !task.Kind.GivesMentions() {
		return nil, errors.New("this task has no pairs to relabel: upload the corrected split")
	}
	places := findPairs(present, lines)
	// changes has the new relations by document, and then by pair.
	changes := map[int]map[int][]corpus.Relation{}
	for number, line := range format.Lines(lines) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		at := places[fields[0]]
		if at == nil {
			return nil, fmt.Errorf("line %d: the %s split has no pair %.80q", number, present.SplitName(), fields[0])
		}
		r, err := readRelabelling(task, at.related, strings.Join(fields[1:], " "))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if changes[at.document] == nil {
			changes[at.document] = map[int][]corpus.Relation{}
		}
		onPairs := changes[at.document]
		switch {
		case r.Label == corpus.None:
			onPairs[r.Pair] = nil
		case task.MultiLabel:
			onPairs[r.Pair] = append(onPairs[r.Pair], r)
		default:
			onPairs[r.Pair] = []corpus.Relation{r}
		}
	}
	return corpus.NewView(present.SplitName(), present.Len(), func(d int) (*corpus.Document, []corpus.Relation) {
		doc, gold := present.At(d)
		return doc, replaceRelations(gold, changes[d])
	}), nil
}

func replaceRelations(gold []corpus.Relation, onPairs map[int][]corpus.Relation) []corpus.Relation {
	if len(onPairs) == 0 {
		return gold
	}
	gold = slices.DeleteFunc(slices.Clone(gold), func(r corpus.Relation) bool {
		_, replaced := onPairs[r.Pair]
		return replaced
	})
	for _, relations := range onPairs {
		gold = append(gold, relations...)
	}
	slices.SortFunc(gold, corpus.Relation.Compare)
	return slices.Compact(gold)
}

// A pairPlace is a pair's document, and a relation on the pair that lacks only its label.
type pairPlace struct {
	document int
	related  corpus.Relation
}

// findPairs finds the first pair that has each id which starts a line. It is nil if there is none.
func findPairs(split corpus.View, lines string) map[string]*pairPlace {
	places := map[string]*pairPlace{}
	for _, line := range format.Lines(lines) {
		places[strings.Fields(line)[0]] = nil
	}
	for d := range split.Len() {
		doc, _ := split.At(d)
		for p, pair := range doc.Pairs {
			if found, wanted := places[pair.ID]; wanted && found == nil {
				places[pair.ID] = &pairPlace{d, doc.Relate(p, corpus.None)}
			}
		}
	}
	return places
}

func readRelabelling(task corpus.Task, r corpus.Relation, word string) (corpus.Relation, error) {
	labels := map[string]corpus.Label{"none": corpus.None}
	if !task.Kind.Typed() {
		labels["interaction"], labels["relation"] = corpus.Untyped, corpus.Untyped
	}
	for _, word := range task.None {
		labels[word] = corpus.None
	}
	if task.Format == string(format.SemEval2010) {
		labels["Other"] = corpus.None
	}
	for _, name := range task.Types {
		labels[name] = corpus.Label(name)
	}
	var reversed, directed bool
	if task.Directed {
		word, reversed, directed = format.CutDirection(word)
	}
	label, known := labels[word]
	if !known {
		choices := strings.Join(slices.Sorted(maps.Keys(labels)), ", ")
		return corpus.Relation{}, fmt.Errorf("after the id, write one of %s", choices)
	}
	if task.Directed && !directed && label != corpus.None {
		return corpus.Relation{}, fmt.Errorf("write %[1]s(e1,e2) if it runs from the mention that comes first, "+
			"and else %[1]s(e2,e1)", word)
	}
	r.Label = label
	if reversed {
		r.Head, r.Tail = r.Tail, r.Head
	}
	return r, nil
}
