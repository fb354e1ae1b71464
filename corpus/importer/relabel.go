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
func Relabel(task corpus.Task, present *corpus.Split, lines string) (*corpus.Split, error) {
	if !task.Kind.GivesMentions() {
		return nil, errors.New("this task has no pairs to relabel: upload the corrected split")
	}
	places := pairPlaces(present)
	changes := map[pairPlace][]corpus.Relation{}
	for number, line := range format.Lines(lines) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		at, ok := places[fields[0]]
		if !ok {
			return nil, fmt.Errorf("line %d: the %s split has no pair %.80q", number, present.Name, fields[0])
		}
		r, err := readRelabelling(task, &present.Documents[at.document], at.pair, strings.Join(fields[1:], " "))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		switch {
		case r.Label == corpus.None:
			changes[at] = nil
		case task.MultiLabel:
			changes[at] = append(changes[at], r)
		default:
			changes[at] = []corpus.Relation{r}
		}
	}
	corrected := corpus.Join(present.Name, present)
	for at, relations := range changes {
		isReplaced := func(r corpus.Relation) bool { return r.Pair == at.pair }
		gold := slices.DeleteFunc(slices.Clone(corrected.Relations[at.document]), isReplaced)
		gold = append(gold, relations...)
		slices.SortFunc(gold, corpus.Relation.Compare)
		corrected.Relations[at.document] = slices.Compact(gold)
	}
	return corrected, nil
}

type pairPlace struct{ document, pair int }

// pairPlaces finds the first pair that has each id.
func pairPlaces(split *corpus.Split) map[string]pairPlace {
	places := map[string]pairPlace{}
	for d, doc := range slices.Backward(split.Documents) {
		for p, pair := range slices.Backward(doc.Pairs) {
			places[pair.ID] = pairPlace{d, p}
		}
	}
	return places
}

func readRelabelling(task corpus.Task, doc *corpus.Document, pair int, word string) (corpus.Relation, error) {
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
	r := doc.Relate(pair, label)
	if reversed {
		r.Head, r.Tail = r.Tail, r.Head
	}
	return r, nil
}
