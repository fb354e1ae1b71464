package importer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// inferTask takes the kind and the types from the corpus, where the options leave them open. Train includes dev.
func inferTask(options Options, parts []*part, report reporter) (corpus.Task, error) {
	train := vocabularyOf(slices.DeleteFunc(slices.Clone(parts), (*part).isTest)...)
	test := vocabularyOf(slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !p.isTest() })...)
	kind, err := inferKind(options.Kind, train)
	if err != nil {
		return corpus.Task{}, err
	}
	if err := options.checkFor(kind); err != nil {
		return corpus.Task{}, err
	}
	chosen := spellingsOf(options.Labels)
	task := corpus.Task{
		Kind:         kind,
		Dialect:      corpus.SemEval,
		None:         spellingsOf(options.None).sorted(),
		LabelsChosen: len(chosen) > 0,
		GiveMentions: options.GiveMentions && kind.RelatesConcepts(),
		RunningText:  train.anyWhole,
		Format:       ownFormat(parts[0]),
		Drugs:        areOfDrugs(train),
	}
	checkNone(task.None, vocabularyOf(parts...), report)
	if err := inferTypes(&task, options, train, test, report); err != nil {
		return corpus.Task{}, err
	}
	if options.Kind == "" && kind == corpus.Classification && len(task.Types) == 0 {
		task.Kind = corpus.Detection
	}
	if task.Kind.AsksRelations() && !task.Kind.Typed() {
		task.Dialect = corpus.Unified
		task.Types = nil
		task.Counted = chosen.sorted()
	}
	if kind.AsksMentions() && kind.AsksRelations() {
		task.MentionTypes = mentionTypes(train, nil).sorted()
	}
	if n := max(len(task.Types), len(task.MentionTypes)); n > corpus.MaxTypes {
		return corpus.Task{}, fmt.Errorf("the corpus has %d types, more than the limit of %d", n, corpus.MaxTypes)
	}
	if options.RankBy != task.Kind.Measures()[0] {
		task.RankBy = options.RankBy
	}
	return task, nil
}

// inferTypes sets the task's Types and Ignored.
func inferTypes(task *corpus.Task, options Options, train, test vocabulary, report reporter) error {
	chosen := spellingsOf(options.Labels)
	inTrain, found := findTypes(*task, options, train, test)
	if task.LabelsChosen {
		task.Types = chosen.sorted()
		task.Ignored = inTrain.without(chosen)
		return checkChosenExist(task.Kind, chosen, found)
	}
	if task.Format != "" || task.RunningText || needsWholeText(task.Kind) {
		inTrain, _ = findTypes(*task, options, train, vocabulary{})
		task.Types = inTrain.sorted()
		return nil
	}
	// A corpus of sentences may have a type in test alone. The types are public, so the organizer is told.
	task.Types = found.sorted()
	if task.Kind.Typed() {
		for _, name := range found.without(inTrain) {
			report(TypeOnlyInTest, fmt.Sprintf("%q", name))
		}
	}
	return nil
}

// findTypes returns the types of train, and those of train and test together.
func findTypes(task corpus.Task, options Options, train, test vocabulary) (inTrain, all spellings) {
	chosen := spellingsOf(options.Labels)
	if task.Kind.AsksRelations() {
		task.Types = chosen.sorted()
		inTrain, all = relationTypes(task, options.Kind.TypesRelations() || task.Kind.RelatesConcepts(), train, test)
	} else {
		inTrain = mentionTypes(train, chosen)
		all = mentionTypes(test, chosen)
	}
	maps.Copy(all, inTrain) // how a type is spelt must not depend on the test gold
	return inTrain, all
}

func checkChosenExist(kind corpus.Kind, chosen, found spellings) error {
	missing := chosen.without(found)
	if len(missing) == 0 {
		return nil
	}
	annotation := "mention"
	if kind.AsksRelations() {
		annotation = "relation"
	}
	return fmt.Errorf("labels has %q, which no %s of the corpus has: choose from %.500s",
		missing[0], annotation, strings.Join(found.sorted(), ", "))
}

// checkNone catches a slip in none, which would leave the word that was meant a type.
func checkNone(none []string, stated vocabulary, report reporter) {
	words := spellings{}
	for label := range stated.labels {
		words.add(label.word)
	}
	for _, word := range none {
		if !words.has(word) && !corpus.IsNoRelationWord(word) {
			report(NoneUnused, fmt.Sprintf("%q", word))
		}
	}
}

// spellings holds one spelling for each LabelKey. Runs may use any, so words that share a key are one type.
type spellings map[string]string

func spellingsOf(words []string) spellings {
	s := spellings{}
	for _, word := range words {
		s.add(word)
	}
	return s
}

// add keeps the same spelling whichever comes first.
func (s spellings) add(word string) {
	if key := corpus.LabelKey(word); key != "" {
		s[key] = max(s[key], strings.TrimSpace(word))
	}
}

func (s spellings) has(word string) bool { return s[corpus.LabelKey(word)] != "" }

// sorted is by name, so that the order tells nothing of the gold.
func (s spellings) sorted() []string { return slices.Sorted(maps.Values(s)) }

func (s spellings) without(others spellings) []string {
	rest := maps.Clone(s)
	maps.DeleteFunc(rest, func(_, word string) bool { return others.has(word) })
	return rest.sorted()
}

// mentionTypes takes a word such as "O" for a type only if it was chosen.
func mentionTypes(stated vocabulary, chosen spellings) spellings {
	types := spellings{}
	for name := range stated.mentionTypes {
		if !corpus.IsNoRelationWord(name) || chosen.has(name) {
			types.add(name)
		}
	}
	return types
}

// relationTypes finds the types of train and of test. The task has the organizer's choices alone.
func relationTypes(task corpus.Task, needsTypes bool, train, test vocabulary) (inTrain, inTest spellings) {
	reader := newLabelReader(task)
	find := func(stated vocabulary, wanted ...meaning) spellings {
		words := spellings{}
		for label := range stated.labels {
			if slices.Contains(wanted, reader.meaning(label)) {
				words.add(label.word)
			}
		}
		return words
	}
	inTrain = find(train, meansType, meansNew)
	inTest = find(test, meansType, meansNew)
	others := slices.Concat(inTrain.sorted(), inTest.sorted())
	addTypes := func(types spellings, stated vocabulary) {
		for _, word := range find(stated, meansUntyped) {
			if namesType(word, others, needsTypes) {
				types.add(word)
			}
		}
	}
	addTypes(inTrain, train)
	addTypes(inTest, test)
	return inTrain, inTest
}

// namesType reports whether a word for a relation is a type here: "positive" beside "inhibits", or 1 beside 2.
func namesType(word string, others []string, needsTypes bool) bool {
	switch corpus.LabelKey(word) {
	case "positive", "pos":
		return len(others) > 0 || needsTypes
	case "1", "1.0":
		return slices.ContainsFunc(others, func(other string) bool {
			_, err := strconv.Atoi(format.WholeNumber(other))
			return err == nil
		})
	}
	return false
}
