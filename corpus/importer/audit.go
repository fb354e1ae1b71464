package importer

import (
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// AuditCorpus checks a corpus that was not imported, for a task of this kind. Train here includes dev.
func AuditCorpus(c *corpus.Corpus, kind corpus.Kind) *Audit {
	audit := newAudit()
	training := corpus.Join(corpus.Train, c.Train, c.Dev)
	for _, split := range []*corpus.Split{training, c.Test} {
		report := audit.reporter(split.Name)
		checkGold(split, kind, report)
		numberDuplicateIDs(split.BySentence(), report)
	}
	checkRepeats(training, c.Test, audit.reporter(corpus.Test))
	return audit
}

func checkGold(split *corpus.Split, kind corpus.Kind, report reporter) {
	for _, sentence := range corpus.Sentences(split.Documents) {
		text := []rune(sentence.Text)
		for _, m := range sentence.Mentions {
			if !coversOwnText(m, text) {
				found := corpus.TextUnder(text, m.Spans)
				report(OffsetsMiss, fmt.Sprintf("%s is %q but covers %q", m.ID, m.Text, found))
			}
		}
	}
	if !kind.TypesRelations() {
		return
	}
	for d, relations := range split.Relations {
		for _, relation := range relations {
			if relation.Label == corpus.Untyped {
				report(TypeMissing, split.Documents[d].Pairs[relation.Pair].ID)
			}
		}
	}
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
