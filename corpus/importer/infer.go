package importer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// inferTask takes the kind and the types from the corpus, where the options leave them open.
func inferTask(options Options, train, test []*draft, report reporter) (corpus.Task, error) {
	all := slices.Concat(train, test)
	chosen := spellingsOf(options.Labels)
	task := corpus.Task{
		Kind:         options.Kind,
		Dialect:      corpus.SemEval,
		None:         spellingsOf(options.None).sorted(),
		LabelsChosen: len(chosen) > 0,
	}
	hasRelations := slices.ContainsFunc(all, func(d *draft) bool { return len(d.relations) > 0 })
	if task.Kind == "" && !hasRelations {
		task.Kind = corpus.Entities
	}
	if err := checkChoices(task, chosen); err != nil {
		return corpus.Task{}, err
	}
	checkNone(task.None, all, report)

	inTrain, found := findTypes(task, chosen, train, test)
	task.Types = found.sorted()
	if task.LabelsChosen {
		if err := checkChosenExist(task.Kind, chosen, found); err != nil {
			return corpus.Task{}, err
		}
		task.Types = chosen.sorted()
		task.Ignored = inTrain.without(chosen)
	}
	if task.Kind == "" {
		task.Kind = corpus.Detection
		if len(task.Types) > 0 {
			task.Kind = corpus.Classification
		}
	}
	if !task.Kind.Typed() {
		task.Dialect = corpus.Unified
		task.Types = nil
		task.Counted = chosen.sorted()
	}
	if len(task.Types) > corpus.MaxTypes {
		err := fmt.Errorf("the corpus has %d types, more than the limit of %d", len(task.Types), corpus.MaxTypes)
		return corpus.Task{}, err
	}
	// The types are public, so the organizer should know of one that train does not show.
	for _, name := range task.Types {
		if !inTrain.has(name) && !chosen.has(name) {
			report(TypeOnlyInTest, fmt.Sprintf("%q", name))
		}
	}
	return task, nil
}

// findTypes returns the types of train, and those of train and test together.
func findTypes(task corpus.Task, chosen spellings, train, test []*draft) (inTrain, all spellings) {
	if task.Kind.AsksMentions() {
		inTrain = mentionTypes(train, chosen)
		all = mentionTypes(test, chosen)
	} else {
		task.Types = chosen.sorted()
		inTrain, all = relationTypes(task, train, test)
	}
	maps.Copy(all, inTrain) // how a type is spelt must not depend on the test gold
	return inTrain, all
}

func checkChosenExist(kind corpus.Kind, chosen, found spellings) error {
	missing := chosen.without(found)
	if len(missing) == 0 {
		return nil
	}
	annotation := "relation"
	if kind.AsksMentions() {
		annotation = "mention"
	}
	return fmt.Errorf("labels has %q, which no %s of the corpus has: choose from %.500s",
		missing[0], annotation, strings.Join(found.sorted(), ", "))
}

func checkChoices(task corpus.Task, chosen spellings) error {
	if task.Kind.AsksMentions() {
		if len(task.None) > 0 {
			return errors.New("none is for relations, and this task is one of entities: " +
				"list the types that count in labels")
		}
		return nil
	}
	for _, word := range task.None {
		if chosen.has(word) {
			return fmt.Errorf("%q is both in none and in labels: take it out of one", word)
		}
	}
	// The downloads need these words.
	for _, word := range []string{"none", "false", "true"} {
		if chosen.has(word) {
			return fmt.Errorf("labels cannot have %q, which is never a type", word)
		}
	}
	if hasLabel(task.None, "true") {
		return errors.New(`none cannot have "true", which always means a relation`)
	}
	return nil
}

// checkNone catches a slip in none, which would leave the word that was meant a type.
func checkNone(none []string, drafts []*draft, report reporter) {
	words := spellings{}
	for _, d := range drafts {
		for _, r := range d.relations {
			words.add(string(r.Label))
		}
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
func mentionTypes(drafts []*draft, chosen spellings) spellings {
	types := spellings{}
	for _, d := range drafts {
		for _, sentence := range d.Sentences {
			for _, m := range sentence.Mentions {
				name := typeName(m)
				if !corpus.IsNoRelationWord(name) || chosen.has(name) {
					types.add(name)
				}
			}
		}
	}
	return types
}

// relationTypes finds the types of train and of test. The task has the organizer's choices alone.
func relationTypes(task corpus.Task, train, test []*draft) (inTrain, inTest spellings) {
	reader := newLabelReader(task)
	find := func(drafts []*draft, wanted ...meaning) spellings {
		words := spellings{}
		for _, d := range drafts {
			for _, r := range d.relations {
				if slices.Contains(wanted, reader.meaning(r)) {
					words.add(string(r.Label))
				}
			}
		}
		return words
	}
	inTrain = find(train, meansType, meansNew)
	inTest = find(test, meansType, meansNew)
	others := slices.Concat(inTrain.sorted(), inTest.sorted())
	addTypes := func(types spellings, drafts []*draft) {
		for _, word := range find(drafts, meansUntyped) {
			if namesType(word, others, task.Kind) {
				types.add(word)
			}
		}
	}
	addTypes(inTrain, train)
	addTypes(inTest, test)
	return inTrain, inTest
}

// namesType reports whether a word for a relation is a type here: "positive" beside "inhibits", or 1 beside 2.
func namesType(word string, others []string, kind corpus.Kind) bool {
	switch corpus.LabelKey(word) {
	case "positive", "pos":
		return len(others) > 0 || kind.TypesRelations()
	case "1", "1.0":
		return slices.ContainsFunc(others, func(other string) bool {
			_, err := strconv.Atoi(format.WholeNumber(other))
			return err == nil
		})
	}
	return false
}
