package web

import (
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file has the inputs for a corpus's files on the task's form.

// ticketField names the upload that the server holds. A split's files are used again if its keepField is ticked.
const ticketField = "ticket"

func keepField(split string) string { return "keep_" + split }

var corpusSplits = []string{corpus.Train, corpus.Dev, corpus.Test}

// A splitInput is the form's input for the files of one split.
type splitInput struct {
	Split, Label, Hint string
	// Stored names the files that the task has, and Held those of an earlier sending of the form.
	Stored, Held string
}

func (r *request) splitInputs(stored taskfile.Origin) []splitInput {
	inputs := []splitInput{
		{Split: corpus.Train, Label: "Train split", Stored: filesInShort(stored.Train)},
		{
			Split: corpus.Dev, Label: "Dev split", Stored: filesInShort(stored.Dev),
			Hint: "Optional. Without it, a tenth of train becomes dev.",
		},
		{
			Split: corpus.Test, Label: "Test split, with its gold", Stored: filesInShort(stored.Test),
			Hint: "It may come later, by itself. No phase on it opens until then.",
		},
	}
	held := r.Tasks.Held(r.viewer, r.form.Get(ticketField))
	for i := range inputs {
		if split := inputs[i].Split; httpx.Checked(r.form.Get(keepField(split))) {
			inputs[i].Held = filesInShort(held[split].Names())
		}
	}
	return inputs
}

func filesInShort(names []string) string {
	const few = 3
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}

// corpusUpload returns the files that came with the form, and for its other splits those that it keeps from before.
// It has the server hold them, so that the page which answers can be sent on without them.
func (r *request) corpusUpload(form *httpx.Form) (tasks.Upload, error) {
	held := r.Tasks.Held(r.viewer, form.Get(ticketField))
	upload := tasks.Upload{}
	for _, split := range corpusSplits {
		kept := httpx.Checked(form.Get(keepField(split))) && form.Get("corpus") == ""
		switch {
		case len(form.Files[split]) > 0:
			source, err := importer.Hold(form.Files[split])
			if err != nil {
				return nil, err
			}
			upload[split] = source
		case kept && held[split].IsEmpty():
			return nil, contest.Errorf(contest.Invalid,
				"The server holds your files only for a while, and they are gone. Choose them all again.")
		case kept:
			upload[split] = held[split]
		}
	}
	if len(form.Files) == 0 || len(upload) == 0 {
		return upload, nil
	}
	ticket, err := r.Tasks.Hold(r.viewer, upload)
	if err != nil {
		return nil, err
	}
	r.form.Set(ticketField, ticket)
	for split := range upload {
		r.form.Set(keepField(split), ticked(true))
	}
	clear(r.files)
	return upload, nil
}

// ownOrigin names the corpus that a task has after an upload, which may be empty or of the test split alone.
func ownOrigin(stored taskfile.Origin, upload tasks.Upload) (taskfile.Origin, error) {
	origin := taskfile.Origin{
		Train: upload[corpus.Train].Names(),
		Dev:   upload[corpus.Dev].Names(),
		Test:  upload[corpus.Test].Names(),
	}
	switch {
	case len(origin.Train) > 0 && len(origin.Test) == 0 && len(stored.Test) > 0:
		return origin, contest.Errorf(contest.Invalid,
			"A new import replaces the whole corpus, so it needs the files of both splits, train and test.")
	case len(origin.Train) > 0:
		return origin, nil
	case len(origin.Dev) > 0:
		return origin, contest.Errorf(contest.Invalid, "A dev split is read with train: choose the train split too.")
	case len(stored.Train) == 0:
		// This is refused for want of files, once it is clear that the form is not stale.
		return taskfile.Origin{Train: []string{corpus.Train}}, nil
	case len(origin.Test) > 0:
		stored.Test = origin.Test
	}
	return stored, nil
}
