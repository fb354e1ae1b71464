package corpus

import (
	"archive/zip"
	"context"
	"fmt"
	"strings"
)

// A Builtin is a task that comes with the program.
type Builtin struct {
	Task
	Title string
	// Archive is the name of the authors' file that holds the corpus. The sample has none.
	Archive string
	// read returns the test split, or the whole of the official training data.
	read func(archive *zip.Reader, test bool) (*Split, error)
}

const ddiCredit = "The DDI corpus is by Isabel Segura-Bedmar, Paloma Martínez, María Herrero-Zazo and colleagues " +
	"at Universidad Carlos III de Madrid, under CC BY-NC 4.0 (https://creativecommons.org/licenses/by-nc/4.0/). " +
	"Please cite Herrero-Zazo et al. 2013, J Biomed Inform 46:914-920, " +
	"and Segura-Bedmar et al. 2014, J Biomed Inform 51:152-164."

func interactionTypes() []string { return []string{"mechanism", "effect", "advise", "int"} }

// Builtins lists the built-in tasks.
func Builtins() []Builtin {
	return []Builtin{{
		Task:    Task{Name: "ddi2011", Kind: Detection, Dialect: Unified, Credit: ddiCredit},
		Title:   "DDIExtraction 2011: detecting interactions",
		Archive: archive2011,
		read:    read2011,
	}, {
		Task: Task{
			Name: "ddi2013", Kind: Classification, Types: interactionTypes(), Dialect: SemEval, Credit: ddiCredit,
			// Some copies hold an editor's backup, 21928724.xml~, with this id.
			Stray: []string{"DrugDDI.d21928724"},
		},
		Title:   "DDIExtraction 2013: classifying interactions",
		Archive: archive2013,
		read:    read2013("Test for DDI Extraction task"),
	}, {
		Task: Task{
			Name: "ddi2013-ner", Kind: Entities, Types: []string{"drug", "brand", "group", "drug_n"},
			Dialect: SemEval, Credit: ddiCredit,
		},
		Title:   "DDIExtraction 2013: recognising drug names",
		Archive: archive2013,
		read:    read2013("Test for DrugNER task"),
	}, {
		Task:  Task{Name: "sample", Kind: Classification, Types: interactionTypes(), Dialect: SemEval, Credit: sampleCredit},
		Title: "Sample: interactions of invented drugs",
	}}
}

// FindBuiltin returns the built-in task of that name.
func FindBuiltin(name string) (Builtin, error) {
	var names []string
	for _, b := range Builtins() {
		if b.Name == name {
			return b, nil
		}
		names = append(names, b.Name)
	}
	return Builtin{}, fmt.Errorf("no built-in task is called %q: choose from %s", name, strings.Join(names, ", "))
}

// Load reads the task's three splits.
func (b Builtin) Load(ctx context.Context, archives Archives) (*Corpus, error) {
	if b.Archive == "" {
		return Sample(), nil
	}
	archive, err := archives.open(ctx, b.Archive)
	if err != nil {
		return nil, err
	}
	training, err := b.read(archive, false)
	if err != nil {
		return nil, err
	}
	c := &Corpus{}
	c.Train, c.Dev = carveDev(training)
	c.Test, err = b.read(archive, true)
	return c, err
}

// LoadSplit reads one split, and parses no more of the archive than that needs.
func (b Builtin) LoadSplit(ctx context.Context, archives Archives, name string) (*Split, error) {
	if name != Train && name != Dev && name != Test {
		return nil, fmt.Errorf("no split is called %q: choose from train, dev, test", name)
	}
	if b.Archive == "" {
		return Sample().Split(name), nil
	}
	archive, err := archives.open(ctx, b.Archive)
	if err != nil {
		return nil, err
	}
	split, err := b.read(archive, name == Test)
	if err != nil || name == Test {
		return split, err
	}
	var c Corpus
	c.Train, c.Dev = carveDev(split)
	return c.Split(name), nil
}
