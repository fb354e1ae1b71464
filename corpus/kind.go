package corpus

import (
	"fmt"
	"slices"
	"strings"
)

// A Kind is what a task asks of a system. Other code asks a kind what it gives
// and asks for, and never which one it is.
type Kind string

const (
	// Detection asks whether two mentions are related.
	Detection Kind = "detection"
	// Classification asks for the type of each relation.
	Classification Kind = "classification"
	// Entities asks for the mentions and their types.
	Entities Kind = "entities"
	// Concepts asks for the ids of the concepts that each document names.
	Concepts Kind = "concepts"
	// DocumentRelations asks which concepts each document relates, and how.
	DocumentRelations Kind = "document-relations"
	// EndToEnd asks for the mentions, and for the relations between them.
	EndToEnd Kind = "end-to-end"
)

// A kindDefinition is all that sets one kind apart from another.
type kindDefinition struct {
	name Kind
	// givesMentions says that the blind split keeps the mentions and the listed pairs.
	givesMentions bool
	// asksMentions, asksConcepts and asksRelations say what a run gives.
	asksMentions, asksConcepts, asksRelations bool
	// relatesConcepts says that the arguments of a relation are concepts, not mentions.
	relatesConcepts bool
	// typed says that an answer must have the right one of the task's types.
	typed bool
	// measures are named in scoring/measure.go. The first ranks.
	measures []string
	// columns are what a board shows beside the ranking measure: "tn", "accuracy" or a measure's name.
	columns []string
}

var kinds = []kindDefinition{{
	name:          Detection,
	givesMentions: true,
	asksRelations: true,
	measures:      []string{"detection"},
	columns:       []string{"tn", "accuracy"},
}, {
	name:          Classification,
	givesMentions: true,
	asksRelations: true,
	typed:         true,
	measures:      []string{"classification", "detection"},
	columns:       []string{"tn", "accuracy", "detection", "macro_f1"},
}, {
	name:         Entities,
	asksMentions: true,
	typed:        true,
	measures:     []string{"strict", "exact", "partial", "type"},
	columns:      []string{"exact", "partial", "type"},
}, {
	name:         Concepts,
	asksConcepts: true,
	measures:     []string{"concepts"},
}, {
	name:            DocumentRelations,
	asksRelations:   true,
	relatesConcepts: true,
	typed:           true,
	measures:        []string{"classification", "detection", "novelty"},
	columns:         []string{"detection", "novelty"},
}, {
	name:          EndToEnd,
	asksMentions:  true,
	asksRelations: true,
	typed:         true,
	measures:      []string{"classification", "boundaries", "strict", "exact", "partial", "type"},
	columns:       []string{"boundaries", "strict"},
}}

// Kinds lists all the kinds.
func Kinds() []Kind {
	names := make([]Kind, len(kinds))
	for i := range kinds {
		names[i] = kinds[i].name
	}
	return names
}

// Check refuses a name that is no kind's.
func (k Kind) Check() error {
	if slices.Contains(Kinds(), k) {
		return nil
	}
	var names []string
	for _, kind := range Kinds() {
		names = append(names, string(kind))
	}
	return fmt.Errorf("no kind of task is called %q: choose from %s", k, strings.Join(names, ", "))
}

// definition is empty for a kind that does not exist.
func (k Kind) definition() kindDefinition {
	for i := range kinds {
		if kinds[i].name == k {
			return kinds[i]
		}
	}
	return kindDefinition{}
}

// GivesMentions reports whether the blind split keeps the mentions and the listed pairs.
func (k Kind) GivesMentions() bool { return k.definition().givesMentions }

// AsksMentions reports whether a run gives mentions.
func (k Kind) AsksMentions() bool { return k.definition().asksMentions }

// AsksRelations reports whether a run gives relations.
func (k Kind) AsksRelations() bool { return k.definition().asksRelations }

// AsksConcepts reports whether a run gives each document's concepts.
func (k Kind) AsksConcepts() bool { return k.definition().asksConcepts }

// RelatesConcepts reports whether the arguments of a relation are concepts, not mentions.
func (k Kind) RelatesConcepts() bool { return k.definition().relatesConcepts }

// Typed reports whether an answer must have the right one of the task's types.
func (k Kind) Typed() bool { return k.definition().typed }

// TypesRelations reports whether the task's types are those of relations.
func (k Kind) TypesRelations() bool { return k.AsksRelations() && k.Typed() }

// Measures names what a run is scored by, the ranking measure first.
func (k Kind) Measures() []string { return k.definition().measures }

// Columns names what a board shows beside the ranking measure: "tn", "accuracy" or a measure.
func (k Kind) Columns() []string { return k.definition().columns }
