package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// The limits on an imported corpus, beside those on its files.
const (
	// MaxPairs is the number of candidate pairs in train or in test.
	MaxPairs = 1_000_000
	// MaxSentenceLength is in characters.
	MaxSentenceLength = 10_000
	// MaxTypes is the number of interaction types, or of mention types.
	MaxTypes = 100
)

// ImportOptions are the organizer's choices.
type ImportOptions struct {
	// Kind, if empty, is the most that the annotations allow.
	Kind Kind
	// None lists further labels that mean no relation.
	None []string
	// Labels, if not empty, lists the types that count: those of relations, or
	// in an entities task those of mentions. Other annotations are left out.
	Labels []string
	// AcceptLoss lets the import go on past findings of severity Loss.
	AcceptLoss bool
}

// Import reads an organizer's own corpus, in any of the formats, and carves dev
// from train. The caller gives the task its Name and Credit.
//
// Every error is fit to show to the organizer. One that wraps ErrBlocked or
// ErrLoss comes with the audit; the others are about files that cannot be read.
func Import(train, test Source, options ImportOptions) (*Corpus, Task, *Audit, error) {
	if options.Kind != "" && !options.Kind.known() {
		return nil, Task{}, nil, fmt.Errorf("no kind of task is called %q: choose from detection, classification, entities", options.Kind)
	}
	audit := &Audit{Findings: []Finding{}}
	trainDrafts, err := readSource(train, audit.reporter(Train))
	if err != nil {
		return nil, Task{}, nil, fmt.Errorf("train: %w", err)
	}
	testDrafts, err := readSource(test, audit.reporter(Test))
	if err != nil {
		return nil, Task{}, nil, fmt.Errorf("test: %w", err)
	}
	nameSources(trainDrafts, testDrafts)
	task, err := inferTask(options.Kind, slices.Concat(trainDrafts, testDrafts))
	if err != nil {
		return nil, Task{}, nil, err
	}
	training, trainErr := buildSplit(task, Train, trainDrafts, audit)
	testing, testErr := buildSplit(task, Test, testDrafts, audit)
	if err := cmp.Or(trainErr, testErr); err != nil {
		return nil, Task{}, nil, err
	}
	checkOverlap(training, testing, audit.reporter(Test))
	if err := audit.verdict(options.AcceptLoss); err != nil {
		return nil, task, audit, err
	}
	if err := cmp.Or(training.checkHasGold(task.Kind), testing.checkHasGold(task.Kind)); err != nil {
		return nil, Task{}, nil, err
	}
	if len(training.Documents) < 2 {
		return nil, Task{}, nil, errors.New("train needs at least two documents, so that one can be dev")
	}
	c := &Corpus{Test: testing}
	c.Train, c.Dev = carveDev(training)
	return c, task, audit, nil
}

// ImportSplit reads a corrected split of a task, as Import does. The split must keep to the task's types.
func ImportSplit(task Task, name string, source Source, acceptLoss bool) (*Split, *Audit, error) {
	audit := &Audit{Findings: []Finding{}}
	drafts, err := readSource(source, audit.reporter(name))
	if err != nil {
		return nil, nil, err
	}
	nameSources(drafts)
	split, err := buildSplit(task, name, drafts, audit)
	if err != nil {
		return nil, nil, err
	}
	if err := audit.verdict(acceptLoss); err != nil {
		return nil, audit, err
	}
	if err := split.checkHasGold(task.Kind); err != nil {
		return nil, nil, err
	}
	return split, audit, nil
}

// checkHasGold catches a blind file that was given by mistake.
func (s *Split) checkHasGold(kind Kind) error {
	switch stats := s.Stats(); {
	case stats.Mentions == 0:
		return fmt.Errorf("%s has no mentions: give the files that hold the gold", s.Name)
	case kind != Entities && stats.Interactions == 0:
		return fmt.Errorf("%s has no interactions: give the files that hold the gold", s.Name)
	}
	return nil
}

// inferTask takes the types from the corpus. They are sorted by name, so their order tells nothing of the gold.
func inferTask(kind Kind, drafts []*draft) (Task, error) {
	interactions, mentions, related := map[string]bool{}, map[string]bool{}, false
	for _, d := range drafts {
		for _, r := range d.relations {
			if related = true; r.label != None && r.label != Untyped {
				interactions[string(r.label)] = true
			}
		}
		for _, sentence := range d.Sentences {
			for _, m := range sentence.Mentions {
				mentions[m.typeName()] = true
			}
		}
	}
	switch {
	case kind == Entities || kind == "" && !related:
		return typedTask(Entities, mentions)
	case kind == Detection || kind == "" && len(interactions) == 0:
		return Task{Kind: Detection, Dialect: Unified}, nil
	case len(interactions) == 0:
		return Task{}, errors.New("no interaction in the corpus has a type: make the task one of detection")
	}
	return typedTask(Classification, interactions)
}

func typedTask(kind Kind, spellings map[string]bool) (Task, error) {
	// Runs may use any letter case, so spellings that differ only in that are one type.
	types := map[string]string{}
	for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
		types[strings.ToLower(spelling)] = spelling
	}
	if len(types) > MaxTypes {
		return Task{}, fmt.Errorf("the corpus has %d types, more than the limit of %d", len(types), MaxTypes)
	}
	return Task{Kind: kind, Types: slices.Sorted(maps.Values(types)), Dialect: SemEval}, nil
}

func (m Mention) typeName() string { return cmp.Or(strings.TrimSpace(m.Type), "entity") }

func buildSplit(task Task, name string, drafts []*draft, audit *Audit) (split *Split, err error) {
	report := audit.reporter(name)
	for _, d := range drafts {
		if err := d.tidy(task, report); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", name, d.file, err)
		}
	}
	split = &Split{Name: name}
	if task.Kind != Entities {
		if split.Labels, err = pairUp(drafts, task.Kind, report); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, d := range drafts {
		split.Documents = append(split.Documents, d.Document)
	}
	eachID(split.Documents, duplicateFinder(func(id *string, free string) {
		report(DuplicateID, *id)
		*id = free
	}))
	eachID(split.Documents, func(level int, id *string) {
		if level > 0 && (!fitsRunFile(*id) || strings.ContainsFunc(*id, unicode.IsSpace)) {
			report(NameUnusable, fmt.Sprintf("%q", *id))
		}
	})
	checkGold(split, task.Kind, report)
	return split, nil
}
