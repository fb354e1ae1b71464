package importer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A link is a relation of a file whose two ends have been found in its document.
type link struct {
	*relation
	head, tail end
}

// An end is a concept if it has one, and otherwise a mention.
type end struct {
	place
	concept string
}

func (e end) compare(other end) int {
	return cmp.Or(e.sentence-other.sentence, e.mention-other.mention, strings.Compare(e.concept, other.concept))
}

func (l link) positive() bool { return l.Label != corpus.None }

// backwards reports whether the head is the later of two mentions.
func (l link) backwards() bool { return !l.OfConcepts && l.head.compare(l.tail) > 0 }

func (l link) crosses() bool { return l.head.sentence != l.tail.sentence }

// ends are the same whichever way the link points.
func (l link) ends() [2]end {
	if l.head.compare(l.tail) > 0 {
		return [2]end{l.tail, l.head}
	}
	return [2]end{l.head, l.tail}
}

// showsDirection is false of a first and a second argument that follow the text, since the text keeps their order.
func (l link) showsDirection() bool {
	return l.positive() && (l.Directed || l.Ordered && l.backwards())
}

// describe names a relation in a finding.
func (d *draft) describe(r *relation) string {
	if r.OfConcepts {
		return fmt.Sprintf("%s and %s of %s in %s", r.E1, r.E2, d.ID, d.file)
	}
	return fmt.Sprintf("%s and %s in %s", r.E1, r.E2, d.file)
}

// findLinks is called once the mentions have their final order. It reports the relations that no task can hold.
func (d *draft) findLinks(kind corpus.Kind, report reporter) {
	if !kind.AsksRelations() {
		return
	}
	d.reportEvents(report)
	mentions := indexMentions(d.Sentences)
	links := make([]link, 0, len(d.relations))
	for i := range d.relations {
		r := &d.relations[i]
		if l, problem := mentions.link(r, kind); problem == "" {
			links = append(links, l)
		} else if r.Label != corpus.None || problem == PairUnlabelled || problem == MentionUnknown {
			report(problem, d.describe(r)) // any other negative loses nothing
		}
	}
	d.groups = groupLinks(links)
}

// link returns the check that stands in its way, if there is one.
func (index mentionIndex) link(r *relation, kind corpus.Kind) (link, Check) {
	switch {
	case r.Unlabelled:
		return link{}, PairUnlabelled
	case r.OfConcepts != kind.RelatesConcepts():
		return link{}, OtherArguments
	case r.OfConcepts && (r.E1 == "" || r.E2 == "" || !fitsColumn(r.E1+r.E2)):
		return link{}, NameUnusable
	case r.OfConcepts:
		return link{r, end{concept: r.E1}, end{concept: r.E2}}, ""
	}
	head, hasHead := index.find(r.Sentence, r.E1)
	tail, hasTail := index.find(r.Sentence, r.E2)
	switch {
	case !hasHead || !hasTail:
		return link{}, MentionUnknown
	case head == tail:
		return link{}, NotAPair
	}
	return link{r, end{place: head}, end{place: tail}}, ""
}

func (d *draft) reportEvents(report reporter) {
	for _, event := range d.events {
		report(NotAPair, event)
	}
}

// groupLinks gathers the links that join the same two ends, in the order of the file.
func groupLinks(links []link) [][]link {
	groups := make([][]link, 0, len(links))
	places := make(map[[2]end]int, len(links))
	for _, l := range links {
		at, ok := places[l.ends()]
		if !ok {
			at = len(groups)
			places[l.ends()] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], l)
	}
	return groups
}
