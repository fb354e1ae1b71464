// Package importertest imports the corpora of other shared tasks, as their organizers would. Only tests may import it.
package importertest

import (
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

// A definition has paths under corpustest.Field, as a task file would.
type definition struct {
	train, dev, test string
	options          importer.Options
}

const (
	chemProtTrain = "chemprot/chemprot_training"
	chemProtDev   = "chemprot/chemprot_development"
	chemProtTest  = "chemprot/chemprot_test_gs"
	cdrTrain      = "cdr/CDR_TrainingSet.PubTator.txt"
	cdrDev        = "cdr/CDR_DevelopmentSet.PubTator.txt"
	cdrTest       = "cdr/CDR_TestSet.PubTator.txt"
	cdrSample     = "cdr/CDR_sample.gold.PubTator"
)

func definitions() map[string]definition {
	counted := []string{"CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9"}
	chemProt := importer.Options{Kind: corpus.Classification, Labels: counted}
	endToEnd := importer.Options{Kind: corpus.EndToEnd, Labels: counted}
	relations := importer.Options{Kind: corpus.DocumentRelations}
	given := importer.Options{Kind: corpus.DocumentRelations, GiveMentions: true}
	diseaseIDs := importer.Options{Kind: corpus.Concepts, Labels: []string{"Disease"}}
	diseases := importer.Options{Kind: corpus.Entities, Labels: []string{"Disease"}}
	byMean := importer.Options{RankBy: "mean_f1"}
	detection := importer.Options{Kind: corpus.Detection}
	var inferred importer.Options
	return map[string]definition{
		"chemprot":            {chemProtTrain, chemProtDev, chemProtTest, chemProt},
		"chemprot-sample":     {chemProtTest, "", "chemprot/chemprot_sample", chemProt},
		"chemprot-end-to-end": {chemProtTrain, chemProtDev, chemProtTest, endToEnd},
		"semeval2010":         {"semeval2010/TRAIN_FILE.TXT", "", "semeval2010/TEST_FILE_FULL.TXT", byMean},
		"cdr":                 {cdrTrain, cdrDev, cdrTest, relations},
		"cdr-given":           {cdrTrain, cdrDev, cdrTest, given},
		"cdr-concepts":        {cdrTrain, cdrDev, cdrTest, diseaseIDs},
		"cdr-sample":          {cdrDev, "", cdrSample, relations},
		"cdr-sample-bioc":     {cdrDev, "", "cdr/CDR_sample.gold.BioC.xml", relations},
		"cdr-sample-concepts": {cdrDev, "", cdrSample, diseaseIDs},
		"cdr-sample-entities": {cdrDev, "", cdrSample, diseases},
		"biored":              {"biored/Train.PubTator", "biored/Dev.PubTator", "biored/Test.PubTator", given},
		"ncbi-disease":        {"ncbi-disease/train.tsv", "ncbi-disease/devel.tsv", "ncbi-disease/test.tsv", inferred},
		"aimed":               {"ppi/AIMed-train.xml", "", "ppi/AIMed-test.xml", detection},
	}
}

type imported struct {
	task   corpus.Task
	corpus *corpus.Corpus
}

var loaded sync.Map

// Load returns one of the definitions' corpora, which all tests share, or skips the test. No loss is accepted.
func Load(t testing.TB, name string) (corpus.Task, *corpus.Corpus) {
	t.Helper()
	d, ok := definitions()[name]
	if !ok {
		t.Fatalf("no corpus is called %q", name)
	}
	if before, ok := loaded.Load(name); ok {
		return before.(imported).task, before.(imported).corpus
	}
	if d.dev != "" {
		d.options.Dev = Source(t, d.dev)
	}
	c, task, _, err := importer.Import(Source(t, d.train), Source(t, d.test), d.options)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	task.Name = name
	loaded.Store(name, imported{task, c})
	return task, c
}

// Source names a file or folder under corpustest.Field.
func Source(t testing.TB, path string) importer.Source {
	t.Helper()
	return importer.Source{Paths: []string{corpustest.Field(t, path)}}
}
