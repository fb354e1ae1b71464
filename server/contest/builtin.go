package contest

import (
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
)

// IsBuiltin reports whether the task comes with ddiboard. An organizer's task may use a built-in corpus too.
func (t *Task) IsBuiltin() bool { return t.Slug == t.Origin.Builtin }

// BuiltinFor returns the built-in corpus that a task of this kind means by a name.
func BuiltinFor(name string, kind corpus.Kind) (builtin.Task, error) {
	// The interaction test split lists its mentions, so it cannot test finding them.
	if name == "ddi2013" && kind.AsksMentions() && !kind.AsksRelations() {
		name = "ddi2013-ner"
	}
	source, err := builtin.Find(name)
	if err != nil {
		return source, AsInvalid(err)
	}
	if !hasGoldFor(source, kind) {
		return source, Errorf(Invalid, "Corpus %s has no gold for a task of kind %s.", name, kind)
	}
	return source, nil
}

func hasGoldFor(source builtin.Task, kind corpus.Kind) bool {
	switch {
	case kind == source.Kind:
		return true
	case kind.AsksConcepts() || kind.RelatesConcepts():
		return false
	case source.Archive == "":
		return true // the sample has both mentions and relations
	case kind.AsksMentions() && kind.AsksRelations():
		return source.Kind.TypesRelations()
	}
	// Any corpus of labelled pairs will do for a task that ignores their types.
	return source.Kind.GivesMentions() && kind.GivesMentions() && !kind.Typed()
}

// MissingCorpus tells users what a task is waiting for: its test split, or an archive and how to supply it.
func MissingCorpus(t *Task) string {
	if t.AwaitsTest() {
		return "The organizers have not added the test split yet."
	}
	const words = "This task is waiting for its corpus. Whoever runs the server can save %s/%s in a folder, " +
		"and start it with --corpora FOLDER. " +
		"With a network, and without --corpora or --offline, the server fetches the file itself."
	source, _ := BuiltinFor(t.Origin.Builtin, t.Kind) // checked when the task was defined
	return fmt.Sprintf(words, builtin.ArchiveURL, source.Archive)
}
