package scoring

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

type pairAnswer struct {
	at       place
	class    class
	answered bool
}

// hasOneLabelForEachPair reports whether all that a run can say is a label for each listed pair.
func hasOneLabelForEachPair(t corpus.Task) bool {
	return t.Kind.GivesMentions() && !t.Directed && !t.MultiLabel && !t.AnyPair
}

// A foundPair is the two mentions that a line answers for.
type foundPair struct {
	// position is in the index's pairs, or is corpus.NoPair.
	position int32
	// mentions are in the order of the line or, if it names none, of the pair.
	mentions [2]int32
}

func (r *reading) AddPair(record runfile.Pair) {
	if !r.hasOneLabelForEachPair && r.task.Kind.AsksMentions() {
		r.addEndToEnd(&record)
		return
	}
	pair, found := r.findPair(&record)
	if !found {
		return
	}
	r.lines++
	if !r.hasOneLabelForEachPair {
		r.addRelationOfPair(&record, pair)
		return
	}
	answer := pairAnswer{at: r.shorten(record.At), answered: true}
	if record.Label != corpus.None {
		answer.class = labelClass(r.task, record.Label)
	}
	if earlier := &r.pairs[pair.position]; earlier.answered {
		r.addSecondAnswer(*earlier, answer)
		return
	}
	r.pairs[pair.position] = answer
	if record.ID != "" {
		return
	}
	for next := r.index.pairs[pair.position].duplicate; next != 0; next = r.index.pairs[next].duplicate {
		r.pairs[next] = answer
	}
}

func (r *reading) addSecondAnswer(first, second pairAnswer) {
	if first.class == second.class {
		r.repeated++
		return
	}
	r.Add(r.placeOf(second.at), "this pair is %s here, but %s on %s; keep one answer for each pair",
		second.class.name(r.task), first.class.name(r.task), r.placeOf(first.at))
}

// addRelationOfPair takes a line on given mentions, in a task where a label for each pair is not enough.
func (r *reading) addRelationOfPair(record *runfile.Pair, pair foundPair) {
	r.covered[r.index.mentions[pair.mentions[0]].document] = true
	r.deniesByID = r.deniesByID || record.ID != "" && record.Label == corpus.None && !record.Uncounted
	directions := r.directionsOf(record, pair)
	for _, position := range r.answeredPairs(record, pair) {
		if position != corpus.NoPair {
			answer := &r.pairs[position]
			answer.answered = true
			answer.class = max(answer.class, labelClass(r.task, record.Label))
		}
		if record.Uncounted {
			continue
		}
		for _, mentions := range directions {
			d, relation := r.relate(position, mentions, record.Label)
			if !r.keepRelation(record.At, d, relation) {
				return
			}
		}
	}
}

// answeredPairs lists those that a line answers for. If the corpus lists its mentions as several
// pairs, that is all of them, or in a directed task those that point the way that the line does.
func (r *reading) answeredPairs(record *runfile.Pair, pair foundPair) []int32 {
	all := []int32{pair.position}
	if pair.position == corpus.NoPair || record.ID != "" {
		return all
	}
	for next := r.index.pairs[pair.position].duplicate; next != 0; next = r.index.pairs[next].duplicate {
		all = append(all, next)
	}
	pointsBack := func(position int32) bool { return r.index.pairs[position].mentions != pair.mentions }
	if r.task.Directed && len(all) > 1 {
		if along := slices.DeleteFunc(slices.Clone(all), pointsBack); len(along) > 0 {
			return along
		}
	}
	return all
}

// relate makes a relation of two of the index's mentions, and says in which document it is.
func (r *reading) relate(position int32, mentions [2]int32, label corpus.Label) (int, corpus.Relation) {
	d := r.index.mentions[mentions[0]].document
	doc := r.index.documents[d]
	relation := corpus.Relation{Label: label, Pair: corpus.NoPair}
	if position != corpus.NoPair {
		relation.Pair = int(position - doc.firstPair)
	}
	switch {
	case r.task.Directed:
	case position == corpus.NoPair:
		mentions = unordered(mentions)
	default:
		mentions = r.index.pairs[position].mentions
	}
	relation.Head.Mention = int(mentions[0] - doc.firstMention)
	relation.Tail.Mention = int(mentions[1] - doc.firstMention)
	return d, relation
}

// pairAnswers is corpus.AnswerPairs without a label for each pair. The documents'
// relations share one array, which has room for all the positives.
func (r *reading) pairAnswers(answers corpus.Answers, positives int) {
	all := make([]corpus.Relation, 0, positives)
	for d, doc := range r.index.documents {
		first := len(all)
		for pair := range doc.Pairs {
			if c := r.pairs[int(doc.firstPair)+pair].class; c != none {
				all = append(all, doc.Relate(pair, c.label(r.task)))
			}
		}
		if len(all) > first {
			answers[d].Relations = slices.Clip(all[first:])
		}
	}
}

// finishPairs fills in the run's answers, and counts in predicted how often it gives each class.
func (r *reading) finishPairs(run *Run, predicted []int) {
	byPair := make([]int, len(predicted))
	missing := 0
	for i := range r.pairs {
		byPair[r.pairs[i].class]++
		if !r.pairs[i].answered {
			missing++
		}
	}
	if r.hasOneLabelForEachPair {
		copy(predicted, byPair)
		r.pairAnswers(run.Answers, len(r.pairs)-predicted[none])
	} else {
		r.finishRelations(run, predicted)
		r.noticeDirections()
	}
	if !r.task.AnyPair {
		predicted[none] = byPair[none]
		run.Summary.Covered, run.Summary.Total, run.Summary.Unit = len(r.pairs)-missing, len(r.pairs), "pairs"
	}
	// Where any two mentions may be named, only a run that goes through the offered pairs can omit some.
	if missing > 0 && (!r.task.AnyPair || r.deniesByID) {
		r.noticeOmitted(missing, byPair[none] > missing)
	}
}

func (r *reading) noticeOmitted(missing int, listsNegatives bool) {
	omitted := map[string]int{}
	for i := range r.pairs {
		if !r.pairs[i].answered {
			omitted[r.index.documents[r.index.documentOfPair(int32(i))].Source]++
		}
	}
	var sources []string
	for _, source := range slices.Sorted(maps.Keys(omitted)) {
		if source != "" {
			sources = append(sources, fmt.Sprintf("%s %d", source, omitted[source]))
		}
	}
	share := fmt.Sprintf("%d of the %d pairs", missing, len(r.pairs))
	if len(sources) > 0 {
		share += " (" + strings.Join(sources, ", ") + ")"
	}
	r.notice("No line for %s: these count as no %s.", share, r.task.Words().Relation)
	if !listsNegatives {
		return
	}
	unrelated := "are not related"
	if r.task.Drugs {
		unrelated = "do not interact"
	}
	r.warn("The file lists pairs that %s, yet omits %s, so it may be cut short.", unrelated, share)
}
