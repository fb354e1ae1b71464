package format

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// Content is what a Writer puts in its files of one document.
type Content struct {
	Document *corpus.Document
	// Gold has the answers on the document. It is nil in a blind download.
	Gold *corpus.Annotations
}

// Blind reports whether the file must have no answers.
func (c Content) Blind() bool { return c.Gold == nil }

func (c Content) hasMentions(task corpus.Task) bool { return task.GivesMentions() || !c.Blind() }

func (c Content) hasRelations(task corpus.Task) bool { return task.Kind.AsksRelations() && !c.Blind() }

// pairLabels returns the labels of each of a document's pairs. A pair that has
// none has the empty label, as all do in a blind download.
func (c Content) pairLabels(task corpus.Task) [][]string {
	pairs := c.Document.Pairs
	labels := make([][]string, len(pairs))
	for _, r := range c.relations(task) {
		if c.isPaired(r) {
			reversed := r.Head.Mention != pairs[r.Pair].E1
			labels[r.Pair] = append(labels[r.Pair], directedLabel(task, r.Label, reversed))
		}
	}
	for i := range labels {
		if labels[i] == nil {
			labels[i] = []string{""}
		}
	}
	return labels
}

// isPaired is false of all relations where the pairs are withheld with the mentions.
func (c Content) isPaired(r corpus.Relation) bool {
	return r.Pair != corpus.NoPair && len(c.Document.Pairs) > 0
}

// directedLabel is the reverse of CutDirection.
func directedLabel(task corpus.Task, label corpus.Label, reversed bool) string {
	switch {
	case !task.Directed:
		return string(label)
	case reversed:
		return string(label) + "(e2,e1)"
	}
	return string(label) + "(e1,e2)"
}

// unpaired returns the relations of a document that pairLabels leaves out.
func (c Content) unpaired() []corpus.Relation {
	if c.Blind() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Gold.Relations), c.isPaired)
}

// unpairedBySentence has each under the sentence of its head.
func (c Content) unpairedBySentence() map[int][]corpus.Relation {
	bySentence := map[int][]corpus.Relation{}
	for _, r := range c.unpaired() {
		sentence := c.Document.Mentions[r.Head.Mention].Sentence
		bySentence[sentence] = append(bySentence[sentence], r)
	}
	return bySentence
}

// relations returns those of a document. Two concepts with no direction between
// them are in the order of their types, as BC5CDR's scorer wants the chemical first.
func (c Content) relations(task corpus.Task) []corpus.Relation {
	if c.Blind() {
		return nil
	}
	relations := c.Gold.Relations
	if task.Directed || !task.Kind.RelatesConcepts() {
		return relations
	}
	types := map[string]string{}
	for _, concept := range corpus.ConceptsOf(c.Document.Mentions) {
		types[concept.ID] = concept.Type
	}
	relations = slices.Clone(relations)
	for i, r := range relations {
		if types[r.Head.Concept] > types[r.Tail.Concept] {
			relations[i].Head, relations[i].Tail = r.Tail, r.Head
		}
	}
	return relations
}

// localID is a mention's id as a file has it, where it is unique only in its document.
func localID(doc *corpus.Document, id string) string { return strings.TrimPrefix(id, doc.ID+".") }

// localMentions returns a document's mentions under their local ids. Each
// alias is a mention of its own again, as it was in the corpus's files.
func localMentions(doc *corpus.Document) []corpus.Mention {
	var mentions []corpus.Mention
	for _, m := range doc.Mentions {
		for _, id := range append([]string{m.ID}, m.Aliases...) {
			m.ID = localID(doc, id)
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// localArguments returns the local ids of a relation's mentions.
func localArguments(doc *corpus.Document, r corpus.Relation) (head, tail string) {
	return localID(doc, doc.Mentions[r.Head.Mention].ID), localID(doc, doc.Mentions[r.Tail.Mention].ID)
}

// oneColumn is for the text of a mention, which only repeats what its spans say.
var oneColumn = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ").Replace

// titleAndAbstract is for the formats that have each on one line.
func titleAndAbstract(doc *corpus.Document) (title, abstract string, err error) {
	title, abstract, _ = strings.Cut(doc.Text, "\n")
	if strings.Contains(abstract, "\n") || strings.Contains(doc.Text, "\r") {
		return "", "", &UnwritableError{doc.ID, "more passages than a title and an abstract"}
	}
	return title, abstract, nil
}

// onlySpan is for the formats that have one start and one end for a mention.
func onlySpan(doc *corpus.Document, m corpus.Mention) (corpus.Span, error) {
	if len(m.Spans) != 1 {
		return corpus.Span{}, &UnwritableError{doc.ID, "a discontinuous mention"}
	}
	return m.Spans[0], nil
}

// conceptCell is the reverse of SplitConcepts. BC5CDR has bars between MeSH ids, and BioRED commas between any.
func conceptCell(doc *corpus.Document, ids []string) (string, error) {
	if len(ids) == 0 {
		return "-1", nil
	}
	separator := "|"
	if slices.ContainsFunc(ids, func(id string) bool { return isNumber(id) || !listedID.MatchString(id) }) {
		separator = ","
	}
	cell := strings.Join(ids, separator)
	if !slices.Equal(SplitConcepts(oneColumn(cell)), ids) {
		return "", &UnwritableError{doc.ID, "a concept's id that reads as several"}
	}
	return cell, nil
}

func noveltyWord(novel bool) string {
	if novel {
		return "Novel"
	}
	return "No"
}

// wholeTextRefuses is for the formats whose offsets count through a document.
func wholeTextRefuses(task corpus.Task) string {
	if !task.RunningText {
		return "the corpus's own sentences and their ids"
	}
	return ""
}
