package runfile

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// This file reads a table whose rows are concepts, or relations of concepts.

var (
	conceptWord = newWordSet("concept identifier mesh omim cui code")
	// conceptTypeWord is for a column that is named for what its concepts are.
	conceptTypeWord = newWordSet("chemical disease gene protein drug")
	noveltyWord     = newWordSet("novel novelty")
)

// looksLikeConcept tells D003866, 7157 and p|SUB|V|600|E from a name and from a confidence.
func looksLikeConcept(value string) bool {
	n, isNumber := parseNumber(value)
	return strings.ContainsAny(value, "0123456789") && !hasSpace(value) && (!isNumber || n == float64(int(n)))
}

func (c *column) holdsConcepts() bool {
	return 2*c.concepts > c.sampled && !c.holdsLabels() && !c.holdsFlags()
}

func (c *column) namesConcept() bool {
	isNamed := c.has(conceptWord) || c.has(conceptTypeWord) || c.argumentPlace() > 0
	known := []*wordSet{conceptWord, conceptTypeWord, argumentWord, headWord, tailWord, predictedWord}
	return isNamed && c.only(known...) && !c.holdsLabels()
}

// conceptColumns returns all that could hold the concepts. Bare numbers and a field
// called id, which could be anything, are among them only if there are too few without.
func (f *tableReader) conceptColumns(needed int) []*column {
	found := where(f.unassigned, func(c *column) bool {
		isOther := c.role == metadata || (c.has(idWord) || c.only(textWord)) && !c.isPredicted()
		isPredicted := needed == 1 && c.isPlainlyPredicted() && !c.holdsLabels() && !c.holdsFlags()
		return c.namesConcept() || isPredicted || c.holdsConcepts() && c.texts > 0 && !isOther
	})
	if len(found) < needed {
		found = where(f.unassigned, func(c *column) bool {
			mayHold := c.role == unnamed || c.role == answer || c.is("id", "value", "item")
			return slices.Contains(found, c) || mayHold && c.holdsConcepts() && !c.isIndex()
		})
	}
	// A column of names gives way to one of ids.
	for _, passes := range []func(*column) bool{(*column).isPredicted, (*column).holdsConcepts} {
		if passed := where(found, passes); len(passed) >= needed {
			found = passed
		}
	}
	return found
}

func (f *tableReader) assignConceptColumns() bool {
	concepts := f.conceptColumns(1)
	f.take(func(c *column) bool { return slices.Contains(concepts, c) })
	f.prediction.concepts = concepts
	f.prediction.labels = preferring(where(f.unassigned, (*column).couldBeLabels), (*column).isPredicted)
	// A system may list its candidates, and say of each whether it is one.
	f.prediction.flags = preferring(where(f.unassigned, func(c *column) bool {
		return c.holdsFlags() && (c.isPlainlyPredicted() || c.role == answer)
	}), (*column).isPredicted)
	switch {
	case len(concepts) == 0 && f.gold() != nil:
		f.Add(Place{}, `%s is named as gold, so it is never scored, and no other holds concept ids; `+
			`add a %s named "prediction"`, f.gold(), f.table.noun)
	case len(concepts) == 0 || len(f.document) == 0 && !f.table.keyed:
		f.Add(Place{}, "%s asks for concepts, but the records do not have a document's id and a concept's; write %s",
			f.task.Name, f.exampleRecord(f.table))
	}
	return !f.Failed()
}

func sameConcepts(a, b string) bool {
	return slices.Equal(format.SplitConcepts(a), format.SplitConcepts(b))
}

func (f *tableReader) addConcepts(r *row) {
	document := f.documentOf(r)
	ids, _ := f.value(r, f.prediction.concepts, sameConcepts)
	name, typeField := f.value(r, f.prediction.labels, f.sameLabel)
	flag, _ := f.value(r, f.prediction.flags, sameText)
	if f.ambiguous || !f.receiver.BeginDocument(r.at, document) || isBlank(ids) {
		return
	}
	if flag != absent && !f.labels.find(flag).yes {
		return
	}
	w, ok := f.readLabel(r.at, typeField, strings.Trim(name, absent))
	if !ok || w.uncounted {
		return
	}
	for _, id := range splitListed(ids) {
		f.receiver.AddConcept(Concept{At: r.at, Document: document, ID: id, Type: string(w.label)})
	}
}

// splitListed also takes a list as Python prints it, which is how a data frame saves one.
func splitListed(cell string) []string {
	if strings.HasPrefix(cell, "[") && strings.HasSuffix(cell, "]") {
		cell = strings.NewReplacer(`"`, "", "'", "").Replace(cell[1 : len(cell)-1])
	}
	ids := format.SplitConcepts(cell)
	for i, id := range ids {
		ids[i] = conceptID(id)
	}
	return ids
}

// conceptID is an id in normal form, and 7157 where a data frame made 7157.0 of it.
func conceptID(cell string) string {
	if number, isFloat := strings.CutSuffix(cell, ".0"); isFloat && strings.Trim(number, "0123456789") == "" {
		cell = number
	}
	return format.NormalConcept(cell)
}

func (f *tableReader) assignConceptRelationColumns() bool {
	f.novelty = preferring(f.take(func(c *column) bool {
		isNamed := c.has(noveltyWord) && c.only(noveltyWord, predictedWord, fillerWord)
		return isNamed || c.role == unnamed && c.novelties > 0 && c.novelties == c.sampled
	}), (*column).isPredicted)
	arguments := f.conceptColumns(2)
	if len(arguments) != 2 || len(f.document) == 0 && !f.table.keyed {
		f.Add(Place{}, "%s asks for relations of concepts, so a record needs the ids of a document "+
			"and of exactly two concepts, as in %s", f.task.Name, f.exampleRecord(f.table))
		return false
	}
	f.take(func(c *column) bool { return slices.Contains(arguments, c) })
	if arguments[0].argumentPlace() == 2 || arguments[1].argumentPlace() == 1 {
		slices.Reverse(arguments)
	}
	f.e1, f.e2 = arguments[:1], arguments[1:]
	mayBeLabel := func(c *column) bool {
		return c.namesAnswer() || c.holdsLabels() || c.holdsFlags() || c.role == unnamed && c.texts > 0
	}
	if len(f.task.Types) == 1 && f.gold() == nil && !slices.ContainsFunc(f.unassigned, mayBeLabel) {
		f.prediction.concepts = arguments // to list a pair is to give it the only label
		return true
	}
	return f.findPrediction()
}

func (f *tableReader) addConceptRelation(r *row) {
	head, tail := f.e1[0].valueIn(r), f.e2[0].valueIn(r)
	relation := ConceptRelation{At: r.at, Document: f.documentOf(r), Head: conceptID(head), Tail: conceptID(tail)}
	switch {
	case isBlank(head) && isBlank(tail) && !f.table.keyed:
		// This is how a data frame lists a document that has no relation.
		f.receiver.BeginDocument(r.at, relation.Document)
		return
	case isBlank(head) || isBlank(tail):
		f.Add(r.at, "the relation lacks a concept; write %s", f.exampleRecord(f.table))
		return
	}
	novelty, _ := f.value(r, f.novelty, sameText)
	relation.Novel = parseNovelty(novelty)
	if relation.Novel == nil && !isBlank(novelty) {
		f.Add(r.at, "%s stands where Novel or No should", Quoted(novelty))
		return
	}
	if len(f.prediction.concepts) > 0 {
		f.relateConcepts(relation, meaning{label: corpus.Untyped})
	} else if w, ok := f.answerOf(r); ok {
		f.relateConcepts(relation, w)
	}
}

// relateConcepts sends a relation with what its label means.
func (f *parsing) relateConcepts(relation ConceptRelation, w meaning) {
	relation.Label = w.label
	if w.label == corpus.Untyped && len(f.task.Types) == 1 {
		relation.Label = corpus.Label(f.task.Types[0])
	}
	if w.direction == Backward {
		relation.Head, relation.Tail = relation.Tail, relation.Head
	}
	// An argument with no id matches no gold, so the relation is a wrong guess.
	relation.Head, relation.Tail = orNoID(relation.Head), orNoID(relation.Tail)
	if w.uncounted {
		f.receiver.BeginDocument(relation.At, relation.Document)
	} else {
		f.receiver.AddConceptRelation(relation)
	}
}

func orNoID(concept string) string {
	if concept == "" {
		return "-1"
	}
	return concept
}

// parseNovelty is nil for a word that says neither yes nor no.
func parseNovelty(word string) *bool {
	switch key := corpus.LabelKey(word); {
	case key == "novel" || slices.Contains(corpus.TrueWords(), key):
		return new(true)
	case key == "not_novel" || slices.Contains(corpus.FalseWords(), key):
		return new(false)
	}
	return nil
}
