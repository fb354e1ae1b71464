package scoring

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// ExampleLine shows a line of a run on the split's own ids, with a label that owes nothing to gold.
func ExampleLine(task corpus.Task, blind *corpus.Blind) string {
	label := "null"
	if len(task.Types) > 0 {
		label = task.Types[0]
	} else if len(task.Counted) > 0 {
		label = task.Counted[0]
	}
	document, pair, sentence, e1, e2 := "DOCUMENT", "PAIR", "SENTENCE", "E1", "E2"
	doc := exampleDocument(blind)
	if doc != nil {
		document = doc.ID
	}
	if doc != nil && len(doc.Pairs) > 0 {
		head, tail := doc.Mentions[doc.Pairs[0].E1], doc.Mentions[doc.Pairs[0].E2]
		pair, sentence, e1, e2 = doc.Pairs[0].ID, doc.Bounds[head.Sentence].ID, head.ID, tail.ID
	}
	withTabs := func(cells ...string) string { return strings.Join(cells, " TAB ") }
	switch kind, official := task.Kind, officialFormat(task); {
	case kind.AsksConcepts():
		return withTabs(document, "CONCEPT")
	case kind.RelatesConcepts():
		return withTabs(document, label, "CONCEPT", "CONCEPT")
	case official == format.BIO:
		return withTabs("TOKEN", "B-"+label)
	case !kind.AsksRelations() && task.RunningText:
		return withTabs(document, "START", "END", "TEXT", label)
	case !kind.AsksRelations():
		return "SENTENCE|START-END|TEXT|" + label
	case kind.AsksMentions():
		return withTabs(document, "T1", "TYPE", "START", "END", "TEXT") + ", or " +
			withTabs(document, label, "Arg1:T1", "Arg2:T2")
	case official == format.ChemProt:
		return withTabs(document, label, "Arg1:T1", "Arg2:T2")
	case official == format.SemEval2010:
		return withTabs(pair, label+"(e1,e2)")
	case uses2011Runs(task):
		return withTabs(e1, e2, "1")
	}
	return strings.Join([]string{sentence, e1, e2, "1", label}, "|")
}

// exampleDocument is the first that has a pair, or else the first of all. It is nil in an empty split.
func exampleDocument(blind *corpus.Blind) *corpus.Document {
	documents := blind.Documents()
	for d := range documents {
		if len(documents[d].Pairs) > 0 {
			return &documents[d]
		}
	}
	if len(documents) == 0 {
		return nil
	}
	return &documents[0]
}
