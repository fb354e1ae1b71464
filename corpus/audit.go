package corpus

import (
	"fmt"
	"strings"
)

// Audit checks a corpus for a task of this kind. Train here includes dev.
func (c *Corpus) Audit(kind Kind) *Audit {
	audit := &Audit{Findings: []Finding{}}
	training := Join(Train, c.Train, c.Dev)
	for _, split := range []*Split{training, c.Test} {
		report := audit.reporter(split.Name)
		checkGold(split, kind, report)
		eachID(split.Documents, duplicateFinder(func(id *string, _ string) { report(DuplicateID, *id) }))
	}
	checkOverlap(training, c.Test, audit.reporter(Test))
	return audit
}

func checkGold(split *Split, kind Kind, report reporter) {
	for _, sentence := range Sentences(split.Documents) {
		text := []rune(sentence.Text)
		for _, m := range sentence.Mentions {
			if found, own := m.foundAt(text); !own {
				report(OffsetsMiss, fmt.Sprintf("%s is %q but covers %q", m.ID, m.Text, found))
			}
		}
	}
	for i, candidate := range Candidates(split.Documents) {
		if kind == Classification && split.Labels[i] == Untyped {
			report(TypeMissing, candidate.ID)
		}
	}
}

// eachID visits the ids of documents, sentences, mentions and pairs, which are levels 0 to 3.
func eachID(documents []Document, visit func(level int, id *string)) {
	for d := range documents {
		visit(0, &documents[d].ID)
	}
	for _, sentence := range Sentences(documents) {
		visit(1, &sentence.ID)
		for i := range sentence.Mentions {
			m := &sentence.Mentions[i]
			visit(2, &m.ID)
			for j := range m.Aliases {
				visit(2, &m.Aliases[j])
			}
		}
		for i := range sentence.Pairs {
			visit(3, &sentence.Pairs[i].ID)
		}
	}
}

// duplicateFinder returns a visitor for eachID that calls found on each id seen before, with one that is free.
func duplicateFinder(found func(id *string, free string)) func(int, *string) {
	taken := [4]uniqueNames{{}, {}, {}, {}}
	return func(level int, id *string) {
		if free := taken[level].claim(*id); free != *id {
			found(id, free)
		}
	}
}

// checkOverlap goes by names and text, never by ids, which a corpus may number anew in each split.
func checkOverlap(training, test *Split, report reporter) {
	type file struct{ name, text string }
	files, texts, sentences := map[file]bool{}, map[string]string{}, map[string]string{}
	for _, doc := range training.Documents {
		text := doc.text()
		files[file{strings.ToLower(doc.Name), text}], texts[text] = true, doc.Name
		for _, sentence := range doc.Sentences {
			sentences[wording(sentence.Text)] = sentence.ID
		}
	}
	for _, doc := range test.Documents {
		text := doc.text()
		if twin, ok := texts[text]; files[file{strings.ToLower(doc.Name), text}] {
			report(TestFileInTrain, doc.Name)
		} else if ok {
			report(TestTextInTrain, doc.Name+" repeats "+twin)
		}
		for _, sentence := range doc.Sentences {
			line := wording(sentence.Text)
			switch twin, ok := sentences[line]; {
			case !ok || line == "":
			case len(sentence.Pairs) > 0:
				report(TestPairsInTrain, sentence.ID+" repeats "+twin)
			default:
				report(TestSentenceInTrain, sentence.ID+" repeats "+twin)
			}
		}
	}
}

// checkGivenAway counts the test answers that lie in text which train has too.
func (a *Audit) checkGivenAway(training, test *Split, kind Kind) {
	overlap := test.Fingerprint(kind).Overlap(training.Fingerprint(kind))
	a.GivenAway = &overlap
	if overlap.TooLarge() {
		report := a.reporter(Test)
		report(AnswersInTrain, fmt.Sprintf("%d of %d", overlap.Given, overlap.Answers))
		a.find(AnswersInTrain, Test).Count = overlap.Given
	}
}

// text is the same however the document was cut into sentences.
func (d *Document) text() string {
	var text strings.Builder
	for _, sentence := range d.Sentences {
		text.WriteString(strings.Join(strings.Fields(sentence.Text), ""))
	}
	return text.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
