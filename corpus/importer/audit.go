package importer

import (
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// AuditCorpus checks a corpus that was not imported, for a task of this kind. Train here includes dev.
func AuditCorpus(c *corpus.Corpus, kind corpus.Kind) *Audit {
	audit := newAudit()
	training := corpus.Join(corpus.Train, c.Train, c.Dev)
	for _, split := range (&corpus.Corpus{Train: training, Test: c.Test}).Splits() {
		report := audit.reporter(split.Name)
		checkGold(split, kind, report)
		numberDuplicateIDs(split.BySentence(), report)
		checkPairIDs(split, report)
	}
	if c.Test != nil {
		checkRepeats(training, c.Test, audit.reporter(corpus.Test))
	}
	return audit
}

func checkPairIDs(split *corpus.Split, report reporter) {
	taken := names.Unique{}
	for _, doc := range split.Documents {
		for _, pair := range doc.Pairs {
			if taken.Claim(pair.ID) != pair.ID {
				report(DuplicateID, pair.ID)
			}
		}
	}
}

// checkAcrossSplits finds the text that train shares with an official dev split, or both share with test.
func (a *Audit) checkAcrossSplits(c *corpus.Corpus, kind corpus.Kind) {
	training := c.Train
	if c.Dev != nil {
		checkDevRepeats(c.Train, c.Dev, a.reporter(corpus.Dev))
		training = corpus.Join(corpus.Train, c.Train, c.Dev)
	}
	if c.Test != nil {
		checkRepeats(training, c.Test, a.reporter(corpus.Test))
		a.checkGivenAway(training, c.Test, kind)
	}
}

func checkDevRepeats(train, dev *corpus.Split, report reporter) {
	nameByText := map[string]string{}
	for _, doc := range train.Documents {
		nameByText[withoutSpaces(doc.Text)] = doc.Name
	}
	for _, doc := range dev.Documents {
		if twin, ok := nameByText[withoutSpaces(doc.Text)]; ok {
			report(DevTextInTrain, doc.Name+" repeats "+twin)
		}
	}
}

func checkGold(split *corpus.Split, kind corpus.Kind, report reporter) {
	for d := range split.Documents {
		checkOffsets(&split.Documents[d], report)
	}
	for d, relations := range split.Relations {
		doc := &split.Documents[d]
		for _, r := range relations {
			if r.Label == corpus.Untyped && kind.TypesRelations() {
				report(TypeMissing, nameRelation(doc, r))
			}
		}
		if kind.RelatesConcepts() && len(doc.Mentions) > 0 {
			checkConceptsMentioned(doc, relations, report)
		}
	}
}

func checkOffsets(doc *corpus.Document, report reporter) {
	whole := []rune(doc.Text)
	for _, m := range doc.Mentions {
		upToItsEnd := whole[:doc.Bounds[m.Sentence].End]
		if !coversOwnText(m, upToItsEnd) && !coversOwnText(m, whole) {
			found := corpus.TextUnder(upToItsEnd, m.Spans)
			report(OffsetsMiss, fmt.Sprintf("%s is %q but covers %q", m.ID, m.Text, found))
		}
	}
}

func checkConceptsMentioned(doc *corpus.Document, relations []corpus.Relation, report reporter) {
	mentioned := map[string]bool{}
	for _, concept := range corpus.ConceptsOf(doc.Mentions) {
		mentioned[concept.ID] = true
	}
	for _, r := range relations {
		if !mentioned[r.Head.Concept] || !mentioned[r.Tail.Concept] {
			report(ConceptUnmentioned, nameRelation(doc, r))
		}
	}
}

func nameRelation(doc *corpus.Document, r corpus.Relation) string {
	switch {
	case r.OfConcepts():
		return fmt.Sprintf("%s and %s of %s", r.Head.Concept, r.Tail.Concept, doc.ID)
	case r.Pair == corpus.NoPair:
		return doc.Mentions[r.Head.Mention].ID + " and " + doc.Mentions[r.Tail.Mention].ID
	}
	return doc.Pairs[r.Pair].ID
}

// checkRepeats finds the test documents and sentences that are in train too. It
// goes by names and text, never by ids, which a corpus may number anew in each split.
func checkRepeats(training, test *corpus.Split, report reporter) {
	type file struct{ name, text string }
	files := map[file]bool{}
	nameByText := map[string]string{}
	idByWording := map[string]string{}
	for _, doc := range training.Documents {
		text := withoutSpaces(doc.Text)
		files[file{strings.ToLower(doc.Name), text}] = true
		nameByText[text] = doc.Name
		for s, sentence := range doc.SentenceTexts() {
			idByWording[overlap.Wording(sentence)] = doc.Bounds[s].ID
		}
	}
	delete(idByWording, "")
	for _, doc := range test.Documents {
		text := withoutSpaces(doc.Text)
		if files[file{strings.ToLower(doc.Name), text}] {
			report(TestFileInTrain, doc.Name)
		} else if twin, ok := nameByText[text]; ok {
			report(TestTextInTrain, doc.Name+" repeats "+twin)
		}
		for _, sentence := range doc.Sentences() {
			twin, ok := idByWording[overlap.Wording(sentence.Text)]
			if !ok {
				continue
			}
			if len(sentence.Pairs) > 0 {
				report(TestPairsInTrain, sentence.ID+" repeats "+twin)
			} else {
				report(TestSentenceInTrain, sentence.ID+" repeats "+twin)
			}
		}
	}
}

// checkGivenAway counts the test answers that lie in text which train has too.
func (a *Audit) checkGivenAway(training, test *corpus.Split, kind corpus.Kind) {
	shared := overlap.NewFingerprint(test, kind).Overlap(overlap.NewFingerprint(training, kind))
	a.GivenAway = &shared
	if shared.TooLarge() {
		report := a.reporter(corpus.Test)
		report(AnswersInTrain, fmt.Sprintf("%d of %d", shared.Given, shared.Answers))
		a.find(AnswersInTrain, corpus.Test).Count = shared.Given
	}
}

// withoutSpaces is the same however a text was cut into sentences.
func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }
