package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A link is the one label that all the relations between two mentions come to.
type link struct {
	Pair
	label Label
}

// A place is a mention's sentence, and its index there.
type place struct{ sentence, mention int }

// pairUp turns the drafts' relations into candidate pairs, and returns their labels.
//
// A source that lists negatives has chosen its candidates. For any other, every
// two mentions of a sentence are one, with a new id and in the mentions'
// order: what was listed must not stand out in a blind download.
func pairUp(drafts []*draft, kind Kind, report reporter) ([]Label, error) {
	negatives, unlisted, possible, stated := false, false, 0, 0
	for _, d := range drafts {
		for _, r := range d.relations {
			negatives, unlisted = negatives || r.label == None, unlisted || !r.listed
		}
		for _, sentence := range d.Sentences {
			possible += len(sentence.Mentions) * (len(sentence.Mentions) - 1) / 2
		}
		stated += len(d.relations)
	}
	if !negatives {
		checkNegativeType(drafts, stated, report)
	}
	generate := unlisted || !negatives
	if stated > MaxPairs || generate && possible > MaxPairs {
		return nil, fmt.Errorf("there are more candidate pairs than the limit of %d", MaxPairs)
	}
	var labels []Label
	for _, d := range drafts {
		links := d.links(kind, report)
		for s := range d.Sentences {
			sentence := &d.Sentences[s]
			if generate {
				if links[s] = allLinks(len(sentence.Mentions), links[s]); links[s] != nil {
					report(PairsGenerated, sentence.ID)
				}
			}
			for _, l := range links[s] {
				l.ID = cmp.Or(l.ID, pairID(sentence.Mentions[l.E1].ID, sentence.Mentions[l.E2].ID))
				sentence.Pairs, labels = append(sentence.Pairs, l.Pair), append(labels, l.label)
			}
		}
	}
	return labels, nil
}

// checkNegativeType is for a source that seems to list no negative pair. A type
// may be called "other", but if most pairs have it, it may as well mark them.
func checkNegativeType(drafts []*draft, stated int, report reporter) {
	var doubtful []string
	for _, d := range drafts {
		for _, r := range d.relations {
			if name := strings.ToLower(string(r.label)); r.listed && (name == "negative" || name == "other") {
				doubtful = append(doubtful, fmt.Sprintf("%s and %s in %s", r.e1, r.e2, d.file))
			}
		}
	}
	if 2*len(doubtful) > stated {
		for _, example := range doubtful {
			report(TypeAmbiguous, example)
		}
	}
}

func allLinks(mentions int, stated []link) []link {
	labels := map[[2]int]Label{}
	for _, l := range stated {
		labels[[2]int{min(l.E1, l.E2), max(l.E1, l.E2)}] = l.label
	}
	var all []link
	for e1 := range mentions {
		for e2 := e1 + 1; e2 < mentions; e2++ {
			all = append(all, link{Pair{E1: e1, E2: e2}, labels[[2]int{e1, e2}]})
		}
	}
	return all
}

// links resolves the document's relations, sentence by sentence, and reports what pairs cannot hold.
func (d *draft) links(kind Kind, report reporter) [][]link {
	for _, event := range d.events {
		report(NotAPair, event)
	}
	find := d.mentionFinder()
	links := make([][]link, len(d.Sentences))
	seen := map[[3]int]int{}
	for _, r := range d.relations {
		example := fmt.Sprintf("%s and %s in %s", r.e1, r.e2, d.file)
		a, foundA := find(r.sentence, r.e1)
		b, foundB := find(r.sentence, r.e2)
		switch {
		case r.unlabelled:
			report(PairUnlabelled, example)
		case !foundA || !foundB:
			report(MentionUnknown, example)
		case r.label == None && (a == b || a.sentence != b.sentence):
		case a == b:
			report(NotAPair, example)
		case a.sentence != b.sentence:
			report(CrossSentence, example)
		default:
			if kind == Detection && r.label != None {
				r.label = Untyped
			}
			// Where every arrow follows the text, the order of the mentions keeps the direction.
			directed := r.label != None && (r.directed || r.ordered && b.mention < a.mention)
			key := [3]int{a.sentence, min(a.mention, b.mention), max(a.mention, b.mention)}
			if at, ok := seen[key]; !ok {
				seen[key] = len(links[a.sentence])
				links[a.sentence] = append(links[a.sentence], link{Pair{r.pair, a.mention, b.mention}, r.label})
			} else if first := &links[a.sentence][at]; first.merge(r.label) {
				if first.E1 == a.mention {
					report(MultiLabel, example)
				} else {
					directed = true
				}
			}
			if directed {
				report(Directed, example)
			}
		}
	}
	return links
}

// merge keeps the label that says most, or else the first, and says whether the two disagree.
func (l *link) merge(label Label) (conflict bool) {
	both := []Label{l.label, label}
	if l.label == None || l.label == Untyped && label != None {
		l.label = label
	}
	return both[0] != both[1] && (slices.Contains(both, None) || !slices.Contains(both, Untyped))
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
			for _, key := range []scoped{{s, m.ID}, {anywhere, m.ID}} {
				places[key] = append(places[key], place{s, i})
			}
		}
	}
	return func(sentence int, id string) (place, bool) {
		found := places[scoped{sentence, id}]
		if found == nil {
			found = places[scoped{anywhere, id}]
		}
		if len(found) != 1 {
			return place{}, false
		}
		return found[0], true
	}
}
