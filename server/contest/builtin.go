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
	if name == "ddi2013" && kind == corpus.Entities {
		name = "ddi2013-ner"
	}
	builtinTask, err := builtin.Find(name)
	if err != nil {
		return builtinTask, AsInvalid(err)
	}
	fits := kind == builtinTask.Kind || builtinTask.Archive == "" || kind == corpus.Detection && builtinTask.Kind == corpus.Classification
	if !fits {
		return builtinTask, Errorf(Invalid, "Corpus %s has no gold for a task of kind %s.", name, kind)
	}
	return builtinTask, nil
}

// MissingCorpus tells users which archive a task is waiting for, and how to supply it.
func MissingCorpus(t *Task) string {
	builtinTask, _ := BuiltinFor(t.Origin.Builtin, t.Kind)
	return fmt.Sprintf("This task is waiting for its corpus. Whoever runs the server can save %s/%s in a folder, "+
		"and start it with --corpora FOLDER. With a network, and without --corpora or --offline, the server fetches the file itself.",
		builtin.ArchiveURL, builtinTask.Archive)
}
