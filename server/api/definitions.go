package api

import (
	"cmp"
	"context"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file defines tasks by their files.

type applyTaskInput struct {
	CampaignPath
	wire.ApplyOptions
}

// taskForm describes the form that readTask reads.
type taskForm struct {
	Task  binary   `json:"task" doc:"The task file. Its paths are only names: the server opens none."`
	Train []binary `json:"train,omitempty" doc:"The split's files. A folder goes as a zip."`
	Dev   []binary `json:"dev,omitempty"`
	Test  []binary `json:"test,omitempty" doc:"With its gold. It may come later, by itself."`
}

func (a *api) definitions() {
	apply := forOrganizers("create a task, or change it to match its file").creating().asking().
		takingForm(reflect.TypeFor[taskForm]()).takingFile(yamlType).
		answering(http.StatusOK, "The task was there, or this is a dry run.", reflect.TypeFor[wire.AppliedTask]())
	handle(a, "POST /campaigns/{campaign}/tasks", apply, a.applyTask)
	handle(a, "GET /tasks/{task}/definition", forOrganizers("a task's file").giving(yamlType).inRanges(),
		func(c call, in *TaskPath) (*huma.StreamResponse, error) {
			settings, err := a.Tasks.Settings(c, c.viewer, in.Task)
			if err != nil {
				return nil, err
			}
			file, err := settings.Marshal()
			return c.sendFile(&contest.File{Name: settings.Slug + ".yaml", ContentType: yamlType, Data: file}, err)
		})
	handle(a, "DELETE /tasks/{task}", forOrganizers("delete a task that has no runs").asking(),
		func(c call, in *TaskPath) (*none, error) {
			return nil, a.Tasks.Delete(c, c.viewer, in.Task)
		})
}

func (a *api) applyTask(c call, in *applyTaskInput) (*statusReply[wire.AppliedTask], error) {
	if _, err := a.Campaigns.Organized(c, c.viewer, in.Campaign); err != nil {
		return nil, err
	}
	file, upload, err := c.readTask()
	if err != nil {
		return nil, err
	}
	edit, err := in.edit(file, upload)
	if err != nil {
		return nil, err
	}
	applied, err := a.Tasks.Apply(c.importing(), c.viewer, edit)
	var found *wire.Import
	if applied.Audit != nil {
		found = &wire.Import{Audit: *applied.Audit, ReadAs: &applied.Spec}
	}
	if err != nil {
		return nil, refusedImport{err, found}
	}
	return createdIf(applied.Created && !in.DryRun, wire.AppliedTask{
		Created: applied.Created, Changes: applied.Changes, Consequences: listOf(applied.Consequences),
		Warnings: listOf(applied.Warnings), Kept: applied.Kept, Import: found,
	}), nil
}

// importing is the context of work that may take minutes. Like a page's, it goes on if a proxy stops waiting.
func (c call) importing() context.Context { return state.Patient(context.WithoutCancel(c)) }

// readTask reads a task file that comes alone, or in a form with its corpus.
func (c call) readTask() (file []byte, upload tasks.Upload, err error) {
	if c.http.ContentType() != formType {
		file, err = httpx.ReadBody(c.http.Writer, c.http.Request, taskfile.MaxSize)
		return file, nil, err
	}
	form, err := httpx.ReadCorpusForm(c.http.Writer, c.http.Request)
	if err != nil {
		return nil, nil, err
	}
	defer form.Release()
	if err := requireFields(form, reflect.TypeFor[taskForm]()); err != nil {
		return nil, nil, err
	}
	files := form.Files["task"]
	if len(files) != 1 {
		return nil, nil, contest.Errorf(contest.Invalid, "Send one task file, as curl does with -F task=@task.yaml.")
	}
	// One byte too many is enough to have it refused.
	file = append(file, files[0].Content[:min(len(files[0].Content), taskfile.MaxSize+1)]...)
	upload, err = holdSplits(form)
	return file, upload, err
}

func (in *applyTaskInput) edit(file []byte, upload tasks.Upload) (tasks.Edit, error) {
	d, err := taskfile.Parse(file)
	if err != nil {
		return tasks.Edit{}, contest.AsInvalid(err)
	}
	if d.Campaign = cmp.Or(d.Campaign, in.Campaign); d.Campaign != in.Campaign {
		const problem = "The file has \"campaign: %s\", but was sent to the campaign %s."
		return tasks.Edit{}, contest.Errorf(contest.Invalid, problem, d.Campaign, in.Campaign)
	}
	edit := tasks.Edit{Definition: d, DryRun: in.DryRun, RefuseLoss: in.RefuseLoss}
	switch {
	case in.Reimport && in.KeepCorpus:
		return edit, contest.Errorf(contest.Invalid, "Give reimport or keep_corpus, not both.")
	case in.Reimport && len(upload) == 0 && d.Corpus.Builtin == "":
		return edit, contest.Errorf(contest.Invalid, "A new import needs the corpus's files.")
	case len(upload) == 0:
		return edit, nil
	}
	files := taskfile.Files{
		Train: upload[corpus.Train], Dev: upload[corpus.Dev], Test: upload[corpus.Test], AcceptLoss: in.AcceptLoss,
	}
	edit.Files = &tasks.CorpusFiles{Files: files, Reimport: in.Reimport, Keep: in.KeepCorpus}
	return edit, requireNamedSplits(d.Corpus, upload)
}

// requireNamedSplits refuses files that are not those of the task file's splits: of them all, or of test alone.
func requireNamedSplits(named taskfile.Origin, upload tasks.Upload) error {
	testAlone := len(upload) == 1 && !upload[corpus.Test].IsEmpty()
	paths := map[string][]string{corpus.Train: named.Train, corpus.Dev: named.Dev, corpus.Test: named.Test}
	for _, split := range splits {
		isNamed, isSent := len(paths[split]) > 0, !upload[split].IsEmpty()
		if isSent && !isNamed {
			const problem = "Files were sent for %s, but the task file's corpus has no path for that split."
			return contest.Errorf(contest.Invalid, problem, split)
		}
		if isNamed && !isSent && !testAlone {
			const problem = "The task file's corpus has a %s split, but no files were sent for it. " +
				"The server opens no path."
			return contest.Errorf(contest.Invalid, problem, split)
		}
	}
	return nil
}
