package corpustest

import (
	"encoding/json"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// Edits returns copies of the test split that each differ from it in
// one answer, by the name of the change. None changes what the task gives.
func (x Invented) Edits() map[string]*corpus.Split {
	edits := map[string]*corpus.Split{}
	// The first document's first relation is of its title, and its last mention is in no relation.
	edit := func(name string, change func(doc *corpus.Document, gold *[]corpus.Relation)) {
		split := &corpus.Split{}
		Must(0, json.Unmarshal(Must(json.Marshal(x.Test)), split))
		change(&split.Documents[0], &split.Relations[0])
		slices.SortFunc(split.Relations[0], corpus.Relation.Compare)
		edits[name] = split
	}
	editRelation := func(name string, change func(r *corpus.Relation)) {
		edit(name, func(_ *corpus.Document, gold *[]corpus.Relation) { change(&(*gold)[0]) })
	}
	if x.Task.Kind.AsksRelations() {
		editRelation("another label", func(r *corpus.Relation) { r.Label = activates })
		edit("a relation less", func(_ *corpus.Document, gold *[]corpus.Relation) { *gold = (*gold)[1:] })
		edit("a second label", func(_ *corpus.Document, gold *[]corpus.Relation) {
			r := (*gold)[0]
			r.Label = activates
			*gold = append(*gold, r)
		})
	}
	if x.Task.Directed {
		editRelation("the other direction", func(r *corpus.Relation) { r.Head, r.Tail = r.Tail, r.Head })
		edit("a relation across sentences", func(doc *corpus.Document, gold *[]corpus.Relation) {
			*gold = append(*gold, doc.IndexPairs().Relate(0, len(doc.Mentions)-2, inhibits, true))
		})
	}
	if x.Task.Novelty {
		editRelation("other novelty", func(r *corpus.Relation) { r.Novel = !r.Novel })
	}
	if x.Task.Kind.AsksConcepts() {
		edit("another concept", func(doc *corpus.Document, _ *[]corpus.Relation) {
			doc.Mentions[0].Concepts = []string{"D999999"}
		})
	}
	if x.Task.Kind.AsksMentions() {
		edit("a shorter mention", func(doc *corpus.Document, _ *[]corpus.Relation) {
			last := &doc.Mentions[len(doc.Mentions)-1]
			last.Spans[0].End--
			last.Text = last.Text[:len(last.Text)-1]
		})
	}
	return edits
}
