package corpus

import (
	"cmp"
	"fmt"
	"slices"
)

// A link is the one label that all the relations between two mentions come to. E1 is the earlier mention.
type link struct {
	Pair
	label Label
	// first is the relation that gave the label.
	first *relation
	// backwards says that first names the later mention first.
	backwards bool
}

// A place is a mention's sentence, and its index there.
type place struct{ sentence, mention int }

var errTooManyPairs = fmt.Errorf("there are more candidate pairs than the limit of %d", MaxPairs)

// pairUp turns the drafts' relations into the candidate pairs of each of their sentences, in the mentions' order.
//
// A source that lists negatives has chosen its candidates. For any other, every
// two mentions of a sentence are one: what was listed must not stand out.
func (b *builder) pairUp(drafts []*draft, sentences []*Sentence) ([][]link, error) {
	if b.task.Kind == Entities {
		return nil, nil
	}
	var links [][]link
	stated, generate := 0, b.everyPair
	for _, d := range drafts {
		stated += len(d.relations)
		if stated > MaxPairs {
			return nil, errTooManyPairs
		}
		generate = generate || slices.ContainsFunc(d.relations, func(r relation) bool { return !r.listed })
		links = append(links, d.links(b.report)...)
	}
	listed := listingOf(links, sentences)
	if !generate && listed.negative > 0 {
		if listed.telling() && !b.present.listTells {
			b.report(ListTells, listed.String())
		}
		return links, nil
	}
	if possiblePairs(sentences) > MaxPairs {
		return nil, errTooManyPairs
	}
	for s, sentence := range sentences {
		if len(sentence.Mentions) < 2 {
			continue
		}
		links[s] = allLinks(len(sentence.Mentions), links[s])
		b.report(PairsGenerated, sentence.ID)
		// No relation can name such a mention, and the id made for it would show that.
		if at := sentence.mentionIndex(""); at >= 0 && b.name == Test && stated > 0 {
			b.report(MentionUnnamed, fmt.Sprintf("%q in %s", sentence.Mentions[at].Text, sentence.ID))
		}
	}
	return links, nil
}

// listingOf takes a relation that the task leaves out for positive, since its file listed it as one.
func listingOf(links [][]link, sentences []*Sentence) listing {
	var counts listing
	for _, inSentence := range links {
		for _, l := range inSentence {
			if l.label == None && !l.first.leftOut {
				counts.negative++
			} else {
				counts.positive++
			}
		}
	}
	counts.unlisted = possiblePairs(sentences) - counts.positive - counts.negative
	return counts
}

func allLinks(mentions int, stated []link) []link {
	byMentions := map[[2]int]link{}
	for _, l := range stated {
		byMentions[[2]int{l.E1, l.E2}] = l
	}
	var all []link
	for e1 := range mentions {
		for e2 := e1 + 1; e2 < mentions; e2++ {
			l := byMentions[[2]int{e1, e2}]
			l.E1, l.E2 = e1, e2
			all = append(all, l)
		}
	}
	return all
}

// links resolves the document's relations, sentence by sentence, and reports what pairs cannot hold.
func (d *draft) links(report reporter) [][]link {
	d.reportEvents(report)
	find := d.mentionFinder()
	links := make([][]link, len(d.Sentences))
	seen := map[[3]int]int{}
	for i := range d.relations {
		r := &d.relations[i]
		found := func(check Check) { report(check, fmt.Sprintf("%s and %s in %s", r.e1, r.e2, d.file)) }
		a, foundA := find(r.sentence, r.e1)
		b, foundB := find(r.sentence, r.e2)
		switch {
		case r.unlabelled:
			found(PairUnlabelled)
		case !foundA || !foundB:
			found(MentionUnknown)
		case r.label == None && (a == b || a.sentence != b.sentence):
		case a == b:
			found(NotAPair)
		case a.sentence != b.sentence:
			found(CrossSentence)
		default:
			pair := Pair{r.pair, min(a.mention, b.mention), max(a.mention, b.mention)}
			next := link{Pair: pair, label: r.label, first: r, backwards: b.mention < a.mention}
			// Where every arrow follows the text, the order of the mentions keeps the direction.
			directed := r.label != None && (r.directed || r.ordered && next.backwards)
			key := [3]int{a.sentence, pair.E1, pair.E2}
			if at, ok := seen[key]; ok {
				earlier := &links[a.sentence][at]
				conflict, opposite := earlier.contradicts(next), earlier.backwards != next.backwards
				if conflict && !opposite {
					found(MultiLabel)
				}
				directed = directed || conflict && opposite
				earlier.merge(next)
			} else {
				seen[key] = len(links[a.sentence])
				links[a.sentence] = append(links[a.sentence], next)
			}
			if directed {
				found(Directed)
			}
		}
	}
	for _, inSentence := range links {
		slices.SortFunc(inSentence, func(a, b link) int { return cmp.Or(a.E1-b.E1, a.E2-b.E2) })
	}
	return links
}

func (d *draft) reportEvents(report reporter) {
	for _, event := range d.events {
		report(NotAPair, event)
	}
}

// contradicts reports whether two links between the same mentions cannot both be kept.
func (l *link) contradicts(other link) bool {
	a, b := l.first, other.first
	switch {
	case l.label == other.label || a.leftOut || b.leftOut:
		return false
	case l.label == None || other.label == None:
		// Of a mention that was annotated twice, as a rule one copy has the relation.
		return min(a.e1, a.e2) == min(b.e1, b.e2) && max(a.e1, a.e2) == max(b.e1, b.e2)
	}
	return l.label != Untyped && other.label != Untyped
}

// merge keeps the label that says most, or else the first. Of two ids it keeps neither, as their order would decide.
func (l *link) merge(other link) {
	id := l.ID
	if id != other.ID {
		id = ""
	}
	saysMore := l.label == None || l.label == Untyped && other.label != Untyped
	if saysMore && other.label != None || l.label == None && other.first.leftOut {
		*l = other
	}
	l.ID = id
}

// mentionFinder looks for an id in the relation's own sentence, then in the
// whole document. An id that two mentions share there names neither.
func (d *draft) mentionFinder() func(sentence int, id string) (place, bool) {
	const anywhere = -1
	type scoped struct {
		sentence int
		id       string
	}
	places := map[scoped][]place{}
	for s, sentence := range d.Sentences {
		for i, m := range sentence.Mentions {
			for _, id := range append([]string{m.ID}, m.Aliases...) {
				for _, key := range []scoped{{s, id}, {anywhere, id}} {
					places[key] = append(places[key], place{s, i})
				}
			}
		}
	}
	return func(sentence int, id string) (place, bool) {
		found := places[scoped{sentence, id}]
		if found == nil {
			found = places[scoped{anywhere, id}]
		}
		if len(found) != 1 || id == "" {
			return place{}, false
		}
		return found[0], true
	}
}
