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
	at       runfile.Place
	class    class
	answered bool
}

func (r *reading) AddPair(record runfile.Pair) {
	position, found := r.findPair(&record)
	if !found {
		return
	}
	r.lines++
	answer := pairAnswer{at: record.At, answered: true}
	if record.Label != corpus.None {
		answer.class = labelClass(r.task, record.Label)
	}
	if earlier := &r.pairs[position]; earlier.answered {
		r.addSecondAnswer(*earlier, answer)
		return
	}
	r.pairs[position] = answer
	if record.ID != "" {
		return
	}
	for next := r.index.pairs[position].duplicate; next != 0; next = r.index.pairs[next].duplicate {
		r.pairs[next] = answer
	}
}

func (r *reading) addSecondAnswer(first, second pairAnswer) {
	if first.class == second.class {
		r.repeated++
		return
	}
	r.Add(second.at, "this pair is %s here, but %s on %s; keep one answer for each pair",
		second.class.name(r.task), first.class.name(r.task), first.at)
}

// findPair returns a position in the index's pairs. A record that has none is refused, or counted as left out.
func (r *reading) findPair(record *runfile.Pair) (position int32, found bool) {
	// Most lines follow the order of the corpus, which saves three look-ups.
	position = r.nextPair
	if !r.isNextPair(record) {
		position, found = r.lookUpPair(record)
		if !found {
			return 0, false
		}
	}
	r.nextPair = position + 1
	id := r.index.sentences[r.index.pairs[position].sentence].ID
	if record.Sentence != "" && !sameID(record.Sentence, id) {
		r.Add(record.At, "this pair is in sentence %s, not in %s", runfile.Quoted(id), runfile.Quoted(record.Sentence))
		return 0, false
	}
	return position, true
}

func (r *reading) isNextPair(record *runfile.Pair) bool {
	if record.ID != "" || record.E1 == "" || int(r.nextPair) >= len(r.pairs) {
		return false
	}
	next := &r.index.pairs[r.nextPair]
	return next.e1 == record.E1 && next.e2 == record.E2
}

func (r *reading) lookUpPair(record *runfile.Pair) (int32, bool) {
	hasMentions := record.E1 != "" || record.E2 != ""
	if record.ID == "" && hasMentions {
		return r.lookUpByMentions(record)
	}
	position, found := r.index.pairIDs.find(record.ID)
	if !found {
		r.Unknown(record.At, "pair", record.ID)
		return 0, false
	}
	if !hasMentions {
		return position, true
	}
	mentions, found := r.findMentions(record)
	if !found {
		return 0, false
	}
	if r.index.pairs[position].mentions != mentions {
		r.Add(record.At, "pair %s is not that of %s and %s",
			runfile.Quoted(record.ID), runfile.Quoted(record.E1), runfile.Quoted(record.E2))
		return 0, false
	}
	return position, true
}

func (r *reading) lookUpByMentions(record *runfile.Pair) (int32, bool) {
	mentions, found := r.findMentions(record)
	if !found {
		return 0, false
	}
	if mentions[0] == mentions[1] && !strings.EqualFold(record.E1, record.E2) {
		r.merged++
		return 0, false
	}
	position, found := r.index.byMentions[mentions]
	if found {
		return position, true
	}
	if !r.leaveOut(pairName(record.E1, record.E2)) {
		r.Add(record.At, "%s and %s are not a candidate pair of the %s split",
			runfile.Quoted(record.E1), runfile.Quoted(record.E2), r.blind.Name())
	}
	return 0, false
}

func (r *reading) findMentions(record *runfile.Pair) ([2]int32, bool) {
	var positions [2]int32
	for i, id := range [2]string{record.E1, record.E2} {
		position, found := r.index.mentionIDs.find(id)
		if !found {
			r.Unknown(record.At, "mention", id)
			return positions, false
		}
		positions[i] = position
	}
	return unordered(positions[0], positions[1]), true
}

// pairAnswers is corpus.AnswerPairs without a label for each pair. The documents'
// relations share one array, which has room for all the positives.
func (r *reading) pairAnswers(positives int) corpus.Answers {
	answers := r.blind.NoAnswers()
	all := make([]corpus.Relation, 0, positives)
	position := 0
	for d := range answers {
		doc := &r.blind.Documents()[d]
		first := len(all)
		for pair := range doc.Pairs {
			if c := r.pairs[position].class; c != none {
				all = append(all, doc.Relate(pair, c.label(r.task)))
			}
			position++
		}
		if len(all) > first {
			answers[d].Relations = slices.Clip(all[first:])
		}
	}
	return answers
}

// finishPairs fills in the run's answers, and counts in predicted how often it gives each class.
func (r *reading) finishPairs(run *Run, predicted []int) {
	omitted := map[string]int{}
	covered := 0
	for i := range r.pairs {
		predicted[r.pairs[i].class]++
		if r.pairs[i].answered {
			covered++
		} else {
			omitted[r.index.pairs[i].document.Source]++
		}
	}
	run.Answers = r.pairAnswers(len(r.pairs) - predicted[none])
	run.Summary.Covered = covered
	run.Summary.Total = len(r.pairs)
	run.Summary.Unit = "pairs"
	missing := len(r.pairs) - covered
	if missing == 0 {
		return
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
	r.notice("No line for %s: these count as no interaction.", share)
	if predicted[none] > missing {
		r.warn("The file lists pairs that do not interact, yet omits %s, so it may be cut short.", share)
	}
}
