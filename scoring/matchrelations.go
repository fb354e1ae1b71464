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
	arguments
	// backward says that the task is directed, and the relation runs from the greater argument to the lesser.
	backward bool
	class    class
}

// arguments name what a relation joins, alike in the gold and in every run.
// The lesser comes first, so that both directions sort together.
type arguments struct {
	// indexes holds those of two given mentions, or that of a listed pair:
	// the DDI corpus lists some mentions as two pairs.
	indexes uint64
	// names holds the ids of two concepts, or the names of two mentions that a run must find.
	names string
}

func namedArguments(head, tail string) (a arguments, backward bool) {
	return arguments{names: min(head, tail) + "\x00" + max(head, tail)}, head > tail
}

// argumentsOf takes the foundNames of the mentions where a run must find them, and otherwise nil.
func argumentsOf(task *corpus.Task, r *corpus.Relation, found []string) (a arguments, backward bool) {
	head, tail := r.Head.Mention, r.Tail.Mention
	switch {
	case r.OfConcepts():
		return namedArguments(r.Head.Concept, r.Tail.Concept)
	case found != nil:
		return namedArguments(found[head], found[tail])
	case task.AnyPair || r.Pair == corpus.NoPair:
		const unlisted = 1 << 63
		return arguments{indexes: unlisted | uint64(min(head, tail))<<32 | uint64(max(head, tail))}, head > tail
	}
	return arguments{indexes: uint64(r.Pair)}, head > tail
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

// foundNames names mentions by their spans and, if typed, by their types too.
func foundNames(mentions []corpus.Mention, typed bool) []string {
	names := make([]string, len(mentions))
	for i, m := range mentions {
		// No span starts at this offset, so what follows cannot be taken for one.
		names[i] = placeName(m) + "\xff\xff\xff\xff"
		if typed {
			names[i] += m.Type
		}
	}
	return names
}

func compareArguments(a, b *relation) int {
	if a.names != b.names {
		return strings.Compare(a.names, b.names)
	}
	return cmp.Compare(a.indexes, b.indexes)
}

func sameDirectedPair(a, b relation) bool {
	return a.arguments == b.arguments && a.backward == b.backward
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

// sortedRelations also leaves out repeats.
func sortedRelations(task *corpus.Task, relations []corpus.Relation, found []string) []relation {
	if len(relations) == 0 {
		return nil
	}
	typed := task.Kind.Typed()
	sorted := make([]relation, len(relations))
	inOrder := true
	for i := range relations {
		r := relation{Relation: &relations[i], class: untyped}
		if typed {
			r.class = classAmong(task.Types, string(r.Label))
		}
		r.arguments, r.backward = argumentsOf(task, r.Relation, found)
		r.backward = r.backward && task.Directed
		sorted[i] = r
		inOrder = inOrder && (i == 0 || compareArguments(&sorted[i-1], &sorted[i]) < 0)
	}
	if inOrder {
		return sorted
	}
	slices.SortFunc(sorted, compareRelation)
	return slices.CompactFunc(sorted, func(a, b relation) bool { return a.class == b.class && sameDirectedPair(a, b) })
}

// onePerPair keeps the first label of each pair. It copies the list only if two arguments have several.
func onePerPair(sorted []relation) []relation {
	for i := 1; i < len(sorted); i++ {
		if sorted[i-1].arguments == sorted[i].arguments {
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
		if inGold.end > inGold.start && inRun.end > inRun.start {
			pairUp(outcomes[first:], gold, predicted[:inRun.end], inRun.start, taken, novelty)
		}
		for p := inRun.start; p < inRun.end; p++ {
			if !taken[p] {
				outcomes = append(outcomes, outcome{match: match{predicted: predicted[p].class}, predictedAt: int32(p)})
			}
		}
	}
	return outcomes
}

// pairUp gives the missed outcomes of two arguments the predictions from start on, and marks those as taken.
func pairUp(missed []outcome, gold, predicted []relation, start int, taken []bool, novelty bool) {
	left := min(len(missed), len(predicted)-start)
	for _, round := range &matchingRounds {
		for i := range missed {
			o := &missed[i]
			wanted := &gold[o.goldAt]
			for p := start; p < len(predicted) && o.predicted == none; p++ {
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
				left--
			}
		}
		if left == 0 {
			return
		}
	}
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
