package scoring

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

type conceptKey struct {
	document int
	id       string
}

func (r *reading) AddConcept(concept runfile.Concept) {
	d, found := r.findDocument(concept.At, concept.Document)
	if !found || !r.checkConcept(concept.At, concept.ID) {
		return
	}
	r.lines++
	// Many mentions name one concept, so a repeat calls for no notice.
	key := conceptKey{d, concept.ID}
	name, seen := r.concepts[key]
	switch limit := r.scale.mostFindings(runfile.MaxConcepts); {
	case !seen && len(r.concepts) == limit:
		r.Add(concept.At, "the run has more than %d concepts, which is the limit", limit)
	case name == "":
		key.id = r.strings.at(r.strings.number(key.id))
		r.concepts[key] = concept.Type
	}
}

var confidence = regexp.MustCompile(`^0\.\d+$`)

// checkConcept takes any id that can be stored and shown: which ones exist is part of the gold.
func (r *reading) checkConcept(at runfile.Place, id string) bool {
	switch {
	case len(id) > runfile.MaxConceptLength:
		r.Add(at, "the concept id %s is longer than %d bytes, which is the limit",
			runfile.Quoted(id), runfile.MaxConceptLength)
	case runfile.Printable(id) != id:
		r.Add(at, "the concept id %s has a character that cannot be shown; save the file as UTF-8", runfile.Quoted(id))
	case confidence.MatchString(id):
		r.Add(at, "%s looks like a confidence; write a concept id in its place", runfile.Quoted(id))
	default:
		return true
	}
	return false
}

func (r *reading) finishConcepts(run *Run) {
	for key, name := range r.concepts {
		annotations := &run.Answers[key.document]
		annotations.Concepts = append(annotations.Concepts, corpus.Concept{ID: key.id, Type: name})
	}
	for _, annotations := range run.Answers {
		slices.SortFunc(annotations.Concepts, func(a, b corpus.Concept) int { return strings.Compare(a.ID, b.ID) })
	}
	run.Summary.Labels = []LabelCount{{"concepts", len(r.concepts)}}
	if len(r.concepts) == 0 {
		r.noticeNoPositive("concept")
	}
}

func (r *reading) AddConceptRelation(record runfile.ConceptRelation) {
	d, found := r.findDocument(record.At, record.Document)
	if !found || !r.checkConcept(record.At, record.Head) || !r.checkConcept(record.At, record.Tail) {
		return
	}
	r.lines++
	relation := corpus.RelateConcepts(record.Head, record.Tail, record.Label, r.task.Directed)
	relation.Novel = r.task.Novelty && record.Novel != nil && *record.Novel
	if r.keepRelation(record.At, d, relation) && record.Novel == nil && record.Label != corpus.None {
		r.relations.withoutNovelty++
	}
}

func (r *reading) noticeNovelty() {
	if n := r.relations.withoutNovelty; n > 0 && r.task.Novelty {
		r.notice("No novelty on %s: these count as not novel.", runfile.Plural(n, r.task.Words().Relation))
	}
}
