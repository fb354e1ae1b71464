package importer

import (
	"cmp"
	"maps"
	"slices"
)

// relationFacts are what the relations of some drafts show, as far as a task and its pairs depend on that.
type relationFacts struct {
	// counts takes a relation that the task leaves out for positive, since its file listed it as one.
	counts listCounts
	// anyListed and anyUnlisted say how the relations are written: as candidate pairs, or not.
	anyListed, anyUnlisted bool

	// The rest are of the positive links.
	anyPositive, anyUnordered, showDirection bool
	tellNovelty, crossSentences              bool
	// furtherLabels says that a pair has two labels, and furtherIfDirected that it has in a directed task.
	furtherLabels, furtherIfDirected bool
	// argumentTypes has the mention types of each head and tail.
	argumentTypes map[[2]string]bool
}

// factsOf takes a draft whose links have been found.
func factsOf(d *draft) relationFacts {
	f := relationFacts{argumentTypes: map[[2]string]bool{}}
	for _, r := range d.relations {
		f.anyListed = f.anyListed || r.Listed
		f.anyUnlisted = f.anyUnlisted || !r.Listed
	}
	typeOf := d.endTypes()
	for _, group := range d.groups {
		switch {
		case group[0].crosses():
		case slices.ContainsFunc(group, func(l link) bool { return l.positive() || l.leftOut }):
			f.counts.positive++
		default:
			f.counts.negative++
		}
		f.furtherLabels = f.furtherLabels || hasFurtherLabels(group, false)
		f.furtherIfDirected = f.furtherIfDirected || hasFurtherLabels(group, true)
		for _, l := range group {
			if l.positive() {
				f.addPositive(l, typeOf(l.head), typeOf(l.tail))
			}
		}
	}
	f.counts.unlisted = possiblePairs(d.Sentences) - f.counts.positive - f.counts.negative
	return f
}

func (f *relationFacts) addPositive(l link, headType, tailType string) {
	f.anyPositive = true
	f.anyUnordered = f.anyUnordered || !l.Directed && !l.Ordered
	f.showDirection = f.showDirection || l.showsDirection()
	f.tellNovelty = f.tellNovelty || l.Novel != nil
	f.crossSentences = f.crossSentences || l.crosses()
	if headType != "" && tailType != "" {
		f.argumentTypes[[2]string{headType, tailType}] = true
	}
}

func (f *relationFacts) add(other relationFacts) {
	f.counts.add(other.counts)
	f.anyListed = f.anyListed || other.anyListed
	f.anyUnlisted = f.anyUnlisted || other.anyUnlisted
	f.anyPositive = f.anyPositive || other.anyPositive
	f.anyUnordered = f.anyUnordered || other.anyUnordered
	f.showDirection = f.showDirection || other.showDirection
	f.tellNovelty = f.tellNovelty || other.tellNovelty
	f.crossSentences = f.crossSentences || other.crossSentences
	f.furtherLabels = f.furtherLabels || other.furtherLabels
	f.furtherIfDirected = f.furtherIfDirected || other.furtherIfDirected
	if f.argumentTypes == nil {
		f.argumentTypes = map[[2]string]bool{}
	}
	maps.Copy(f.argumentTypes, other.argumentTypes)
}

func hasFurtherLabels(group []link, directed bool) bool {
	if len(group) == 1 {
		return false
	}
	var kept []link
	for _, l := range group {
		if l.positive() {
			kept, _ = withLink(kept, l, directed)
		}
	}
	return len(kept) > 1
}

// endTypes gives the type of a mention, and of a concept that of its first mention.
func (d *draft) endTypes() func(end) string {
	ofConcept := map[string]string{}
	for _, sentence := range d.Sentences {
		for _, m := range sentence.Mentions {
			for _, id := range m.Concepts {
				ofConcept[id] = cmp.Or(ofConcept[id], m.Type)
			}
		}
	}
	return func(e end) string {
		if e.concept != "" {
			return ofConcept[e.concept]
		}
		return d.Sentences[e.sentence].Mentions[e.mention].Type
	}
}
