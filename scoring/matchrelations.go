package scoring

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A relation is a corpus.Relation as it is matched.
type relation struct {
	*corpus.Relation
	// first and second are the arguments in sorted order, so that both directions sort together.
	first, second argument
	// backward says that the task is directed, and the relation runs from second to first.
	backward bool
	class    class
}

// An argument names a mention or a concept alike in the gold and in every run. A listed pair
// is one argument, since the DDI corpus lists some mentions as two pairs.
type argument struct {
	// index is that of a listed pair, or of a mention that the task gives.
	index int
	// name is a concept's id, or the place of a mention that a run must find.
	name string
}

func (a argument) compare(other argument) int {
	if a.index != other.index {
		return a.index - other.index
	}
	return strings.Compare(a.name, other.name)
}

// placeName sorts as the mentions do.
func placeName(m corpus.Mention) string {
	name := binary.BigEndian.AppendUint32(nil, uint32(m.Sentence))
	for _, span := range m.Spans {
		name = binary.BigEndian.AppendUint32(name, uint32(span.Start))
		name = binary.BigEndian.AppendUint32(name, uint32(span.End))
	}
	return string(name)
}

// foundArguments names mentions by their spans and, if typed, by their types too.
func foundArguments(mentions []corpus.Mention, typed bool) []argument {
	arguments := make([]argument, len(mentions))
	for i, m := range mentions {
		arguments[i].name = placeName(m)
		if typed {
			// No span starts at this offset, so a type cannot be taken for one.
			arguments[i].name += "\xff\xff\xff\xff" + m.Type
		}
	}
	return arguments
}

func compareArguments(a, b *relation) int {
	if byFirst := a.first.compare(b.first); byFirst != 0 {
		return byFirst
	}
	return a.second.compare(b.second)
}

func sameDirectedPair(a, b relation) bool {
	return a.backward == b.backward && compareArguments(&a, &b) == 0
}

// compareRelation puts a novel relation before the same one that is not.
func compareRelation(a, b relation) int {
	if byArguments := compareArguments(&a, &b); byArguments != 0 {
		return byArguments
	}
	return cmp.Or(trueFirst(b.backward, a.backward), cmp.Compare(a.class, b.class), trueFirst(a.Novel, b.Novel))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// sortedRelations also leaves out repeats. Found is nil unless a run must find the mentions.
func sortedRelations(task *corpus.Task, relations []corpus.Relation, found []argument) []relation {
	typed := task.Kind.Typed()
	sorted := make([]relation, len(relations))
	for i := range relations {
		r := relation{Relation: &relations[i], class: untyped}
		if typed {
			r.class = classAmong(task.Types, string(r.Label))
		}
		r.first = argument{index: r.Head.Mention, name: r.Head.Concept}
		r.second = argument{index: r.Tail.Mention, name: r.Tail.Concept}
		if found != nil {
			r.first, r.second = found[r.Head.Mention], found[r.Tail.Mention]
		}
		if r.first.compare(r.second) > 0 {
			r.first, r.second = r.second, r.first
			r.backward = task.Directed
		}
		if found == nil && !task.AnyPair && r.Pair != corpus.NoPair {
			r.first, r.second = argument{index: r.Pair}, argument{index: corpus.NoPair}
		}
		sorted[i] = r
	}
	slices.SortFunc(sorted, compareRelation)
	return slices.CompactFunc(sorted, func(a, b relation) bool { return a.class == b.class && sameDirectedPair(a, b) })
}

// onePerPair keeps the first label of each pair. It copies the list only if a pair has several.
func onePerPair(sorted []relation) []relation {
	for i := 1; i < len(sorted); i++ {
		if sameDirectedPair(sorted[i-1], sorted[i]) {
			return slices.CompactFunc(slices.Clone(sorted), sameDirectedPair)
		}
	}
	return sorted
}

// matchingRounds are the order in which relations of the same arguments are matched. Both rounds
// in one direction come first, so that a pair that both sides relate is found whatever its labels.
var matchingRounds = [...]struct{ sameDirection, sameLabel bool }{
	{true, true}, {true, false}, {false, true}, {false, false},
}

// matchRelations matches a document's gold and predicted relations one to one.
func matchRelations(gold, predicted []relation, novelty bool) []outcome {
	outcomes := make([]outcome, 0, len(gold)+len(predicted))
	taken := make([]bool, len(predicted))
	for inGold, inRun := range groups(gold, predicted, compareArguments) {
		// Every gold relation starts as missed.
		first := len(outcomes)
		for g := inGold.start; g < inGold.end; g++ {
			outcomes = append(outcomes, outcome{match: match{gold: gold[g].class}, goldAt: int32(g)})
		}
		for _, round := range matchingRounds {
			for i := first; i < len(outcomes); i++ {
				o := &outcomes[i]
				wanted := &gold[o.goldAt]
				for p := inRun.start; p < inRun.end && o.predicted == none; p++ {
					sameDirection := predicted[p].backward == wanted.backward
					sameLabel := predicted[p].class == wanted.class
					if taken[p] || sameDirection != round.sameDirection || sameLabel != round.sameLabel {
						continue
					}
					o.predicted = predicted[p].class
					o.predictedAt = int32(p)
					o.reversed = !sameDirection
					o.otherNovelty = novelty && predicted[p].Novel != wanted.Novel
					taken[p] = true
				}
			}
		}
		for p := inRun.start; p < inRun.end; p++ {
			if !taken[p] {
				outcomes = append(outcomes, outcome{match: match{predicted: predicted[p].class}, predictedAt: int32(p)})
			}
		}
	}
	return outcomes
}

// countNegatives counts those of a document's pairs that neither the gold nor the run relates.
func countNegatives(pairs int, gold, predicted []relation, outcomes []outcome) int {
	// The outcomes of one pair are next to each other.
	last := corpus.NoPair
	for _, o := range outcomes {
		var pair int
		if o.gold != none {
			pair = gold[o.goldAt].Pair
		} else {
			pair = predicted[o.predictedAt].Pair
		}
		if pair != last && pair != corpus.NoPair {
			pairs--
		}
		last = pair
	}
	return pairs
}
