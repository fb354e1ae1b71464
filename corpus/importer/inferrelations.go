package importer

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// inferRelations completes a task from the prepared drafts of train and dev. Teams see all of it, so test has no say.
func inferRelations(task corpus.Task, options Options, training []*draft) corpus.Task {
	if !task.Kind.AsksRelations() {
		return task
	}
	var positives []link
	for _, d := range training {
		for _, l := range d.links {
			if l.positive() {
				positives = append(positives, l)
			}
		}
	}
	task.Directed = areDirected(positives, task.RunningText)
	if options.Directed != nil {
		task.Directed = *options.Directed
	}
	task.MultiLabel = haveFurtherLabels(training, task.Directed)
	if options.MultiLabel != nil {
		task.MultiLabel = *options.MultiLabel
	}
	if task.Kind.RelatesConcepts() {
		task.Novelty = slices.ContainsFunc(positives, func(l link) bool { return l.Novel != nil })
	}
	offersByType := task.RunningText || !task.Kind.GivesMentions()
	if offersByType {
		task.ArgumentTypes = argumentTypes(training, task.Directed)
	}
	// Where one label for each pair of a sentence tells all, those pairs are the candidates, and true negatives count.
	beyondLabels := task.Directed || task.MultiLabel
	crosses := slices.ContainsFunc(positives, link.crosses)
	task.AnyPair = offersByType || crosses || beyondLabels && !listsCandidates(training)
	return task
}

// areDirected is false if some relations have a direction and others none, which the organizer must settle.
func areDirected(positives []link, runningText bool) bool {
	if slices.ContainsFunc(positives, func(l link) bool { return !l.Directed && !l.Ordered }) {
		return false
	}
	return slices.ContainsFunc(positives, func(l link) bool { return l.showsDirection() || runningText })
}

func haveFurtherLabels(drafts []*draft, directed bool) bool {
	for _, d := range drafts {
		for _, group := range groupLinks(d.links) {
			var kept []link
			for _, l := range group {
				if l.positive() {
					kept, _ = withLink(kept, l, directed)
				}
			}
			if len(kept) > 1 {
				return true
			}
		}
	}
	return false
}

// listsCandidates reports whether the files say which pairs are not related, or have no such pair.
func listsCandidates(drafts []*draft) bool {
	counts := countStated(drafts)
	return allListed(drafts) && (counts.negative > 0 || counts.unlisted == 0)
}

// argumentTypes lists the mention types of each head and tail. Without direction the lesser is the first.
func argumentTypes(drafts []*draft, directed bool) [][2]string {
	related := map[[2]string]bool{}
	for _, d := range drafts {
		typeOf := d.endTypes()
		for _, l := range d.links {
			head, tail := typeOf[l.head], typeOf[l.tail]
			if !directed {
				head, tail = min(head, tail), max(head, tail)
			}
			if l.positive() && head != "" && tail != "" {
				related[[2]string{head, tail}] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(related), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
}

// endTypes has the type of each mention, and of each concept that of its first mention.
func (d *draft) endTypes() map[end]string {
	types := map[end]string{}
	for s, sentence := range d.Sentences {
		for i, m := range sentence.Mentions {
			types[end{place: place{s, i}}] = m.Type
			for _, id := range m.Concepts {
				if named := (end{concept: id}); types[named] == "" {
					types[named] = m.Type
				}
			}
		}
	}
	return types
}
