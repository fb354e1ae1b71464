// Package builtin has the tasks that come with the program: those of the two DDI
// challenges, read from their authors' archives, and a sample that needs no file.
// It takes their files as they are, and knows none of the importer's rules.
package builtin

import (
	"archive/zip"
	"context"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Task is a task that comes with the program, and the way to its corpus.
type Task struct {
	corpus.Task
	Title string
	// Archive is the name of the authors' file that holds the corpus. The sample has none.
	Archive string
	// readTraining returns train and dev as one split, as the authors published them.
	readTraining, readTest splitReader
}

type splitReader func(archive *zip.Reader) (*corpus.Split, error)

const ddiCredit = "The DDI corpus is by Isabel Segura-Bedmar, Paloma Martínez, María Herrero-Zazo and colleagues " +
	"at Universidad Carlos III de Madrid, under CC BY-NC 4.0 (https://creativecommons.org/licenses/by-nc/4.0/). " +
	"Please cite Herrero-Zazo et al. 2013, J Biomed Inform 46:914-920, " +
	"and Segura-Bedmar et al. 2014, J Biomed Inform 51:152-164."

func interactionTypes() []string { return []string{"mechanism", "effect", "advise", "int"} }

// All lists the built-in tasks.
func All() []Task {
	return []Task{{
		Task: corpus.Task{
			Name:    "ddi2011",
			Kind:    corpus.Detection,
			Dialect: corpus.Unified,
			Drugs:   true,
			Credit:  ddiCredit,
		},
		Title:        "DDIExtraction 2011: detecting interactions",
		Archive:      archive2011,
		readTraining: readTraining2011,
		readTest:     readTest2011,
	}, {
		Task: corpus.Task{
			Name:    "ddi2013",
			Kind:    corpus.Classification,
			Types:   interactionTypes(),
			Dialect: corpus.SemEval,
			Drugs:   true,
			Credit:  ddiCredit,
			// Some copies hold an editor's backup, 21928724.xml~, with this id.
			Stray: []string{"DrugDDI.d21928724"},
		},
		Title:        "DDIExtraction 2013: classifying interactions",
		Archive:      archive2013,
		readTraining: reader2013(corpus.Train, "Train"),
		readTest:     reader2013(corpus.Test, "Test/Test for DDI Extraction task"),
	}, {
		Task: corpus.Task{
			Name:    "ddi2013-ner",
			Kind:    corpus.Entities,
			Types:   []string{"drug", "brand", "group", "drug_n"},
			Dialect: corpus.SemEval,
			Drugs:   true,
			Credit:  ddiCredit,
		},
		Title:        "DDIExtraction 2013: recognising drug names",
		Archive:      archive2013,
		readTraining: reader2013(corpus.Train, "Train"),
		readTest:     reader2013(corpus.Test, "Test/Test for DrugNER task"),
	}, {
		Task: corpus.Task{
			Name:    "sample",
			Kind:    corpus.Classification,
			Types:   interactionTypes(),
			Dialect: corpus.SemEval,
			Drugs:   true,
			Credit:  sampleCredit,
		},
		Title: "Sample: interactions of invented drugs",
	}}
}

// Find returns the built-in task of that name.
func Find(name string) (Task, error) {
	var names []string
	for _, task := range All() {
		if task.Name == name {
			return task, nil
		}
		names = append(names, task.Name)
	}
	return Task{}, fmt.Errorf("no built-in task is called %q: choose from %s", name, strings.Join(names, ", "))
}

// Load reads the task's three splits.
func (t Task) Load(ctx context.Context, archives Archives) (*corpus.Corpus, error) {
	if t.Archive == "" {
		return Sample(), nil
	}
	archive, err := archives.open(ctx, t.Archive)
	if err != nil {
		return nil, err
	}
	training, err := t.readTraining(archive)
	if err != nil {
		return nil, err
	}
	test, err := t.readTest(archive)
	if err != nil {
		return nil, err
	}
	train, dev := corpus.CarveDev(training)
	return &corpus.Corpus{Train: train, Dev: dev, Test: test}, nil
}

// LoadSplit reads one split, and parses no more of the archive than that needs.
func (t Task) LoadSplit(ctx context.Context, archives Archives, name string) (*corpus.Split, error) {
	if name != corpus.Train && name != corpus.Dev && name != corpus.Test {
		return nil, fmt.Errorf("no split is called %q: choose from train, dev, test", name)
	}
	if t.Archive == "" {
		return Sample().Split(name), nil
	}
	archive, err := archives.open(ctx, t.Archive)
	if err != nil {
		return nil, err
	}
	if name == corpus.Test {
		return t.readTest(archive)
	}
	training, err := t.readTraining(archive)
	if err != nil {
		return nil, err
	}
	train, dev := corpus.CarveDev(training)
	if name == corpus.Dev {
		return dev, nil
	}
	return train, nil
}
