package importer

import (
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/internal/english"
	"github.com/ddiboard/ddiboard/internal/hashkey"
)

// AuditCorpus checks a corpus that was not imported, for a task of this kind. Train here includes dev.
func AuditCorpus(c *corpus.Corpus, kind corpus.Kind) *Audit {
	audit := newAudit()
	training := corpus.Join(corpus.Train, c.Train, c.Dev)
	for _, split := range (&corpus.Corpus{Train: training, Test: c.Test}).Splits() {
		report := audit.reporter(split.Name)
		checkGold(split, kind, report)
		taken := newTakenIDs(report)
		for doc := range corpus.Each(split) {
			taken.number(new(doc.BySentence()))
		}
		checkPairIDs(split, report)
	}
	if c.Test != nil {
		audit.checkRepeats(training, c.Test)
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
func (a *Audit) checkAcrossSplits(c corpus.Views, kind corpus.Kind, watch Watcher) error {
	if err := watch.Tell("Comparing the splits", 0, 0); err != nil {
		return err
	}
	if c.Dev != nil {
		checkDevRepeats(c.Train, c.Dev, a.reporter(corpus.Dev))
	}
	if c.Test != nil {
		a.checkRepeats(c.Training(), c.Test)
		a.checkGivenAway(c.Training(), c.Test, kind)
	}
	return nil
}

func checkDevRepeats(train, dev corpus.View, report reporter) {
	nameByText := map[hashkey.Key]string{}
	for doc := range corpus.Each(train) {
		nameByText[hashkey.Of(withoutSpaces(doc.Text))] = doc.Name
	}
	for doc := range corpus.Each(dev) {
		if twin, ok := nameByText[hashkey.Of(withoutSpaces(doc.Text))]; ok {
			report(DevTextInTrain, doc.Name+" repeats "+twin)
		}
	}
}

func checkGold(split corpus.View, kind corpus.Kind, report reporter) {
	for doc := range corpus.Each(split) {
		checkOffsets(doc, report)
	}
	for doc, relations := range corpus.Each(split) {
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
func (a *Audit) checkRepeats(training, test corpus.View) {
	known := indexTexts(training)
	report := a.reporter(corpus.Test)
	for doc := range corpus.Each(test) {
		text := withoutSpaces(doc.Text)
		if known.files[hashkey.Of(strings.ToLower(doc.Name), text)] {
			report(TestFileInTrain, doc.Name)
		} else if twin, ok := known.nameByText[hashkey.Of(text)]; ok {
			report(TestTextInTrain, doc.Name+" repeats "+twin)
		}
		for _, sentence := range doc.Sentences() {
			at, ok := known.sentences[hashkey.Of(overlap.Wording(sentence.Text))]
			if !ok {
				continue
			}
			check, example := TestSentenceInTrain, ""
			if len(sentence.Pairs) > 0 {
				check = TestPairsInTrain
			}
			if a.wantsExample(check, corpus.Test) {
				twin, _ := training.At(int(at.document))
				example = sentence.ID + " repeats " + twin.Bounds[at.index].ID
			}
			report(check, example)
		}
	}
}

// A textIndex has a split's documents by name and text, and by text alone, and its sentences by wording.
type textIndex struct {
	files      map[hashkey.Key]bool
	nameByText map[hashkey.Key]string
	sentences  map[hashkey.Key]address
}

func indexTexts(split corpus.View) textIndex {
	index := textIndex{map[hashkey.Key]bool{}, map[hashkey.Key]string{}, map[hashkey.Key]address{}}
	for d := range split.Len() {
		doc, _ := split.At(d)
		text := withoutSpaces(doc.Text)
		index.files[hashkey.Of(strings.ToLower(doc.Name), text)] = true
		index.nameByText[hashkey.Of(text)] = doc.Name
		for s, sentence := range doc.SentenceTexts() {
			index.sentences[hashkey.Of(overlap.Wording(sentence))] = address{int32(d), int32(s)}
		}
	}
	delete(index.sentences, hashkey.Of(""))
	return index
}

// checkGivenAway counts the test answers that lie in text which train has too.
func (a *Audit) checkGivenAway(training, test corpus.View, kind corpus.Kind) {
	shared := overlap.NewFingerprint(test, kind).Overlap(overlap.NewFingerprint(training, kind))
	a.GivenAway = &shared
	if shared.TooLarge() {
		report := a.reporter(corpus.Test)
		report(AnswersInTrain, english.Sprintf("%d of %d", shared.Given, shared.Answers))
		a.find(AnswersInTrain, corpus.Test).Count = shared.Given
	}
}

// withoutSpaces is the same however a text was cut into sentences.
func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }
