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

func (g *reading) AddPair(record runfile.Pair) {
	at := record.At
	position, ok := g.findPair(at, &record)
	if !ok {
		return
	}
	c := none
	if record.Label != corpus.None {
		c = labelClass(g.task, record.Label)
	}
	g.lines++
	switch earlier := g.pairs[position]; {
	case earlier.answered && earlier.class == c:
		g.repeated++
		return
	case earlier.answered:
		g.Add(at, "this pair is %s here, but %s on %s; keep one answer for each pair", c.name(g.task), earlier.class.name(g.task), earlier.at)
		return
	}
	for {
		g.pairs[position] = pairAnswer{at, c, true}
		if position = g.index.pairs[position].twin; position == 0 || record.ID != "" {
			return
		}
	}
}

func (g *reading) findPair(at runfile.Place, record *runfile.Pair) (position int32, ok bool) {
	// Most lines follow the order of the corpus, which saves three look-ups.
	position = g.nextPair
	if ok = record.ID == "" && record.E1 != "" && int(position) < len(g.pairs) &&
		g.index.pairs[position].e1 == record.E1 && g.index.pairs[position].e2 == record.E2; !ok {
		if position, ok = g.lookUpPair(at, record); !ok {
			return 0, false
		}
	}
	g.nextPair = position + 1
	if id := g.index.pairs[position].sentence.ID; record.Sentence != "" && record.Sentence != id && !strings.EqualFold(strings.TrimSuffix(record.Sentence, ".0"), id) {
		g.Add(at, "this pair is in sentence %s, not in %s", runfile.Quoted(id), runfile.Quoted(record.Sentence))
		return 0, false
	}
	return position, true
}

func (g *reading) lookUpPair(at runfile.Place, record *runfile.Pair) (int32, bool) {
	hasMentions := record.E1 != "" || record.E2 != ""
	position, ok := g.index.pairIDs.find(record.ID)
	if !ok && (record.ID != "" || !hasMentions) {
		g.Unknown(at, "pair", record.ID)
		return 0, false
	}
	if !hasMentions {
		return position, true
	}
	mentions, ok := g.findMentions(at, record)
	switch {
	case !ok:
	case record.ID != "":
		if ok = g.index.pairs[position].mentions == mentions; !ok {
			g.Add(at, "pair %s is not that of %s and %s", runfile.Quoted(record.ID), runfile.Quoted(record.E1), runfile.Quoted(record.E2))
		}
	case mentions[0] == mentions[1] && !strings.EqualFold(record.E1, record.E2):
		g.merged++
		return 0, false
	default:
		if position, ok = g.index.byMentions[mentions]; !ok && !g.leaveOut(pairName(record.E1, record.E2)) {
			g.Add(at, "%s and %s are not a candidate pair of the %s split", runfile.Quoted(record.E1), runfile.Quoted(record.E2), g.blind.Name())
		}
	}
	return position, ok
}

func (g *reading) findMentions(at runfile.Place, record *runfile.Pair) ([2]int32, bool) {
	var found [2]int32
	for i, id := range [2]string{record.E1, record.E2} {
		var ok bool
		if found[i], ok = g.index.mentionIDs.find(id); !ok {
			g.Unknown(at, "mention", id)
			return found, false
		}
	}
	return unordered(found[0], found[1]), true
}

func (g *reading) finishPairs(run *Run, predicted []int) {
	run.Answers.Labels = make([]corpus.Label, len(g.pairs))
	omitted, covered := map[string]int{}, 0
	for i, answer := range g.pairs {
		run.Answers.Labels[i] = answer.class.label(g.task)
		predicted[answer.class]++
		if answer.answered {
			covered++
		} else {
			omitted[g.index.pairs[i].document.Source]++
		}
	}
	run.Summary.Covered, run.Summary.Total, run.Summary.Unit = covered, len(g.pairs), "pairs"
	missing := len(g.pairs) - covered
	if missing == 0 {
		return
	}
	var sources []string
	for _, source := range slices.Sorted(maps.Keys(omitted)) {
		if source != "" {
			sources = append(sources, fmt.Sprintf("%s %d", source, omitted[source]))
		}
	}
	share := fmt.Sprintf("%d of the %d pairs", missing, len(g.pairs))
	if len(sources) > 0 {
		share += " (" + strings.Join(sources, ", ") + ")"
	}
	g.notice("No line for %s: these count as no interaction.", share)
	if predicted[none] > missing {
		g.warn("The file lists pairs that do not interact, yet omits %s, so it may be cut short.", share)
	}
}
