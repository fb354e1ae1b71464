package scoring

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A relation is a corpus.Relation with its label as a class.
type relation struct {
	*corpus.Relation
	class class
}

func compareArgument(a, b corpus.Argument) int {
	if a.Mention != b.Mention {
		return a.Mention - b.Mention
	}
	return cmp.Compare(a.Concept, b.Concept)
}

// compareArguments follows the order of the listed pairs, if there are any.
func compareArguments(a, b *relation) int {
	if a.Pair != b.Pair {
		return a.Pair - b.Pair
	}
	return cmp.Or(compareArgument(a.Head, b.Head), compareArgument(a.Tail, b.Tail))
}

func compareRelation(a, b relation) int {
	return cmp.Or(compareArguments(&a, &b), cmp.Compare(a.class, b.class))
}

// sortedRelations also leaves out repeats.
func sortedRelations(task corpus.Task, relations []corpus.Relation) []relation {
	sorted := make([]relation, len(relations))
	for i := range relations {
		sorted[i] = relation{&relations[i], labelClass(task, relations[i].Label)}
	}
	slices.SortFunc(sorted, compareRelation)
	return slices.CompactFunc(sorted, func(a, b relation) bool { return compareRelation(a, b) == 0 })
}

// matchRelations matches a document's gold and predicted relations one to one. Of
// those with the same arguments, equal labels are matched first, and then the rest in order.
func matchRelations(gold, predicted []relation) []outcome {
	outcomes := make([]outcome, 0, len(gold)+len(predicted))
	taken := make([]bool, len(predicted))
	for inGold, inRun := range groups(gold, predicted, compareArguments) {
		// Every gold relation starts as missed.
		first := len(outcomes)
		for g := inGold.start; g < inGold.end; g++ {
			outcomes = append(outcomes, outcome{match: match{gold: gold[g].class}, goldAt: int32(g)})
		}
		take := func(p int, fits func(outcome) bool) {
			at := slices.IndexFunc(outcomes[first:], fits)
			if at >= 0 && !taken[p] {
				o := &outcomes[first+at]
				o.predicted = predicted[p].class
				o.predictedAt = int32(p)
				taken[p] = true
			}
		}
		for p := inRun.start; p < inRun.end; p++ {
			take(p, func(o outcome) bool { return o.gold == predicted[p].class })
		}
		for p := inRun.start; p < inRun.end; p++ {
			take(p, func(o outcome) bool { return o.predicted == none })
			if !taken[p] {
				outcomes = append(outcomes, outcome{match: match{predicted: predicted[p].class}, predictedAt: int32(p)})
			}
		}
	}
	return outcomes
}
