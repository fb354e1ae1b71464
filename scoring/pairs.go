package scoring

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A pairRecord is one prediction as a file has it. It names its pair by id, by
// mentions or by both, and the sentence is optional.
type pairRecord struct {
	sentence, id, e1, e2 string
	// flag says whether the pair interacts, if the layout hasFlag. Else the label does.
	flag, label string
	hasFlag     bool
}

type pairAnswer struct {
	at       place
	class    class
	answered bool
}

func (g *reading) addPair(at place, record pairRecord) {
	position, ok := g.findPair(at, record)
	if !ok {
		return
	}
	c, ok := g.pairClass(at, record)
	if !ok {
		return
	}
	g.lines++
	switch earlier := g.pairs[position]; {
	case earlier.answered && earlier.class == c:
		g.repeated++
		return
	case earlier.answered:
		g.add(at, "this pair is %s here, but %s on %s; keep one answer for each pair", c.name(g.task), earlier.class.name(g.task), earlier.at)
		return
	}
	for {
		g.pairs[position] = pairAnswer{at, c, true}
		if position = g.index.pairs[position].twin; position == 0 || record.id != "" {
			return
		}
	}
}

func (g *reading) findPair(at place, record pairRecord) (position int32, ok bool) {
	// Most lines follow the order of the corpus, which saves three look-ups.
	position = g.nextPair
	if ok = record.id == "" && record.e1 != "" && int(position) < len(g.pairs) &&
		g.index.pairs[position].e1 == record.e1 && g.index.pairs[position].e2 == record.e2; !ok {
		if position, ok = g.lookUpPair(at, record); !ok {
			return 0, false
		}
	}
	g.nextPair = position + 1
	if id := g.index.pairs[position].sentence.ID; record.sentence != "" && record.sentence != id && !strings.EqualFold(record.sentence, id) {
		g.add(at, "this pair is in sentence %s, not in %s", quoted(id), quoted(record.sentence))
		return 0, false
	}
	return position, true
}

func (g *reading) lookUpPair(at place, record pairRecord) (int32, bool) {
	hasMentions := record.e1 != "" || record.e2 != ""
	position, ok := g.index.pairIDs.find(record.id)
	if !ok && (record.id != "" || !hasMentions) {
		g.unknown(at, "pair", record.id)
		return 0, false
	}
	if !hasMentions {
		return position, true
	}
	mentions, ok := g.findMentions(at, record)
	switch {
	case !ok:
	case record.id != "":
		if ok = g.index.pairs[position].mentions == mentions; !ok {
			g.add(at, "pair %s is not that of %s and %s", quoted(record.id), quoted(record.e1), quoted(record.e2))
		}
	default:
		if position, ok = g.index.byMentions[mentions]; !ok && !g.leaveOut(pairName(record.e1, record.e2)) {
			g.add(at, "%s and %s are not a candidate pair of the %s split", quoted(record.e1), quoted(record.e2), g.blind.Name())
		}
	}
	return position, ok
}

func (g *reading) findMentions(at place, record pairRecord) ([2]int32, bool) {
	var found [2]int32
	for i, id := range [2]string{record.e1, record.e2} {
		var ok bool
		if found[i], ok = g.index.mentionIDs.find(id); !ok {
			g.unknown(at, "mention", id)
			return found, false
		}
	}
	return unordered(found[0], found[1]), true
}

func (g *reading) pairClass(at place, record pairRecord) (class, bool) {
	if record.hasFlag {
		switch flag, _ := g.words.find(record.flag); {
		case !flag.binary:
			g.add(at, "%s stands where 0 or 1 should say whether the pair interacts", quoted(record.flag))
			return none, false
		case !flag.yes:
			return none, true
		case g.task.Kind == corpus.Detection:
			return untyped, true
		}
	}
	label, ok := g.words.find(record.label)
	if !ok {
		g.unknownLabel(at, record.label)
	}
	if record.hasFlag {
		return max(label.class, untyped), ok
	}
	return label.class, ok
}

func (g *reading) unknownLabel(at place, value string) {
	switch n, isNumber := parseNumber(value); {
	case isNumber && n > 0 && n < 1:
		g.add(at, "%s looks like a probability; choose a threshold, and write %s", quoted(value), labelChoices(g.task))
	case isNumber:
		g.add(at, "the class number %s is ambiguous, since systems number their classes differently; write %s", quoted(value), labelChoices(g.task))
	default:
		g.add(at, "%s is not a label of %s; write %s", quoted(value), g.task.Name, labelChoices(g.task))
	}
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
		run.Suspect = "The file lists pairs that do not interact, yet omits " + share + ", so it may be cut short."
	}
}
