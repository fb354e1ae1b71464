package corpustest

import (
	"github.com/ddiboard/ddiboard/corpus"
)

// An Invented is a task on made-up abstracts: 48 in train, 12 in dev and 12 in test. A few
// patterns of words state every relation, so a baseline can learn them. Each call makes it anew.
type Invented struct {
	Task corpus.Task
	*corpus.Corpus
}

// AllInvented lists Directed, EndToEnd, Concepts and DocumentRelations.
func AllInvented() []Invented {
	return []Invented{Directed(), EndToEnd(), Concepts(), DocumentRelations()}
}

// Directed is a classification task like ChemProt. Its relations run from a chemical to a gene, whichever
// comes first. In each split some pairs have both labels, and some relations cross sentences.
func Directed() Invented {
	task := corpus.Task{
		Name:          "directed",
		Kind:          corpus.Classification,
		Types:         []string{activates, inhibits},
		Directed:      true,
		MultiLabel:    true,
		AnyPair:       true,
		ArgumentTypes: [][2]string{{chemical, gene}},
		Format:        "chemprot",
	}
	return invent(task, abstract.ofMentions)
}

// EndToEnd has the documents of Directed, and gives their text alone.
func EndToEnd() Invented {
	invented := Directed()
	invented.Task.Name = "end-to-end"
	invented.Task.Kind = corpus.EndToEnd
	invented.Task.MentionTypes = []string{chemical, gene}
	return invented
}

// Concepts is a task like BC5CDR's on disease ids, but of chemicals and genes. Some concepts have two names,
// and in each split a mention has two concepts, and another has none.
func Concepts() Invented {
	task := corpus.Task{Name: "concepts", Kind: corpus.Concepts, Types: []string{chemical, gene}, Format: "pubtator"}
	return invent(task, func(a abstract) (corpus.Document, []corpus.Relation) { return a.Document, nil })
}

// DocumentRelations is a task like BioRED on the documents of Concepts. It gives the
// mentions, and its relations have no direction. Those that a title states are novel.
func DocumentRelations() Invented {
	task := corpus.Task{
		Name:          "document-relations",
		Kind:          corpus.DocumentRelations,
		Types:         []string{activates, inhibits},
		MultiLabel:    true,
		AnyPair:       true,
		ArgumentTypes: [][2]string{{chemical, gene}},
		GiveMentions:  true,
		Novelty:       true,
		Format:        "pubtator",
	}
	return invent(task, abstract.ofConcepts)
}

func invent(task corpus.Task, annotate func(abstract) (corpus.Document, []corpus.Relation)) Invented {
	task.RunningText = true
	task.Dialect = corpus.SemEval
	split := func(name string, from, to int) *corpus.Split {
		split := &corpus.Split{Name: name}
		for n := from; n < to; n++ {
			split.Add(annotate(newAbstract(n)))
		}
		return split
	}
	return Invented{task, &corpus.Corpus{
		Train: split(corpus.Train, 0, 48),
		Dev:   split(corpus.Dev, 48, 60),
		Test:  split(corpus.Test, 60, 72),
	}}
}
