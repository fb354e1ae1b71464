package contest

import (
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
)

// IsBuiltin reports whether the task comes with ddiboard. An organizer's task may use a built-in corpus too.
func (t *Task) IsBuiltin() bool { return t.Slug == t.Origin.Builtin }

// BuiltinFor returns the built-in corpus that a task of this kind means by a name.
func BuiltinFor(name string, kind corpus.Kind) (corpus.Builtin, error) {
	// The interaction test split lists its mentions, so it cannot test finding them.
	if name == "ddi2013" && kind == corpus.Entities {
		name = "ddi2013-ner"
	}
	builtin, err := corpus.FindBuiltin(name)
	if err != nil {
		return builtin, AsInvalid(err)
	}
	fits := kind == builtin.Kind || builtin.Archive == "" || kind == corpus.Detection && builtin.Kind == corpus.Classification
	if !fits {
		return builtin, Errorf(Invalid, "Corpus %s has no gold for a task of kind %s.", name, kind)
	}
	return builtin, nil
}

// MissingCorpus tells users which archive a task is waiting for, and how to supply it.
func MissingCorpus(t *Task) string {
	builtin, _ := BuiltinFor(t.Origin.Builtin, t.Kind)
	return fmt.Sprintf("This task is waiting for its corpus. Whoever runs the server can save %s/%s in a folder, "+
		"and start it with --corpora FOLDER. With a network, and without --corpora or --offline, the server fetches the file itself.",
		corpus.ArchiveURL, builtin.Archive)
}
