package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

type settingsPage struct {
	taskForm
	New bool
	// Own names the files of the task's own corpus, if it has one.
	Own    taskfile.Origin
	Inputs []splitInput
	// Ticket names the upload that the server holds, if it holds one.
	Ticket string
	// Found is what is in the files that were read, for a preview or a refusal.
	Found *foundView
	// Doubtful says that the corpus has a word which none or labels must settle.
	Doubtful bool
	Snapshot contest.Snapshot

	Builtins      []builtin.Task
	Kinds         []corpus.Kind
	Rankings      []rankingChoice
	Registrations []contest.Registration
	Splits        []string
	Feedbacks     []contest.Feedback
	Rules         []board.Rule
}

// newTaskForm is where a new task starts: a draft, with a practice phase and a blind one.
func newTaskForm() taskForm {
	return taskForm{
		Kind: corpus.Classification, Draft: true,
		Phases: []phaseForm{
			{Slug: "practice", Split: corpus.Dev, Feedback: contest.FeedbackErrors, Counts: board.Best, Unranked: true},
			{
				Slug: "evaluation", Split: corpus.Test, Feedback: contest.FeedbackNone, Counts: board.Last,
				RunsTotal: "5",
			},
		},
	}
}

func showSettings(r *request) error { return renderSettings(r, nil) }

// storedSettings are those of the task in the path. They are empty for a new task.
func (r *request) storedSettings() (*tasks.Settings, error) {
	if r.task() == "" {
		_, err := r.Campaigns.Organized(r, r.viewer, r.campaign())
		return &tasks.Settings{Definition: &taskfile.Definition{Campaign: r.campaign()}}, err
	}
	return r.Tasks.Settings(r, r.viewer, r.task())
}

// renderSettings takes what came of an edit that was refused or only tried, or nil.
func renderSettings(r *request, applied *tasks.Applied) error {
	stored, err := r.storedSettings()
	if err != nil {
		return err
	}
	page := settingsPage{
		taskForm: formOf(stored.Definition), New: r.task() == "", Own: stored.Corpus,
		Snapshot: settingsSnapshot(stored, nil),
		Inputs:   r.splitInputs(stored.Corpus), Found: describeFound(applied), Rankings: rankingChoices(),
		Builtins: builtin.All(), Kinds: corpus.Kinds(), Registrations: taskfile.Registrations,
		Splits: taskfile.Splits, Feedbacks: taskfile.Feedbacks, Rules: taskfile.Rules,
	}
	page.Doubtful = page.Found != nil && page.Found.Count(importer.TypeAmbiguous) > 0
	if slices.ContainsFunc(page.Inputs, func(input splitInput) bool { return input.Held != "" }) {
		page.Ticket = r.form.Get(ticketField)
	}
	if r.form.Has("title") {
		page.taskForm = readTaskForm(r.form)
	} else if page.New {
		page.taskForm = newTaskForm()
	}
	if r.problem != nil && r.problem.Stale != nil {
		page.followPhases(stored.Phases)
	}
	page.Phases = append(page.Phases, phaseForm{})
	h := heading{Title: "New task", Section: "tasks"}
	if !page.New {
		if h, err = r.organizerHeading("Settings", "settings"); err != nil {
			return err
		}
	}
	return render(r, "settings", h, page)
}

// readCorpusForm reads only an organizer's, since it may be so large.
func (r *request) readCorpusForm() (*httpx.Form, error) {
	if _, err := r.storedSettings(); err != nil {
		return nil, err
	}
	return r.withFiles(httpx.ReadCorpusForm(r.http.Writer, r.http.Request))
}

func saveSettings(r *request) error {
	form, err := r.readCorpusForm()
	if err != nil {
		return err
	}
	edit, err := r.typedEdit(form)
	if err != nil {
		return err
	}
	// Files are shown before they are stored: either those that came with this form, or whatever files it has.
	show := form.Get("show")
	edit.DryRun = edit.Files != nil && (show == "files" || show == "new-files" && len(form.Files) > 0)
	service := r.Tasks
	return r.carryOut("Importing "+edit.Definition.Slug, func(ctx context.Context, v contest.Viewer) handler {
		applied, err := service.Apply(ctx, v, edit)
		slug, dryRun := edit.Definition.Slug, edit.DryRun
		return func(r *request) error { return answerEdit(r, slug, dryRun, applied, err) }
	})
}

func answerEdit(r *request, slug string, dryRun bool, applied *tasks.Applied, err error) error {
	dashboard := "/organize/tasks/" + slug
	if errors.Is(err, contest.ErrRepeat) {
		return r.done(nil, dashboard, "The task is saved.")
	}
	if err != nil {
		r.refuse(err)
		return renderSettings(r, applied)
	}
	if dryRun {
		const next = "Nothing is stored yet. Check what is below, and then send the form again."
		r.notice = strings.TrimSpace(next + " " + applied.Kept)
		return renderSettings(r, applied)
	}
	if applied.Audit == nil && applied.Kept == "" {
		return r.done(nil, dashboard, appliedInWords(applied))
	}
	task, err := r.Tasks.Get(r, r.viewer, slug)
	if err != nil {
		return err
	}
	page := importedPage{Kept: applied.Kept, Found: describeFound(applied)}
	return render(r, "imported", heading{"Imported", &task, "organize", "settings"}, page)
}

type importedPage struct {
	Kept  string
	Found *foundView
}

func (r *request) typedEdit(form *httpx.Form) (tasks.Edit, error) {
	stored, err := r.storedSettings()
	if err != nil {
		return tasks.Edit{}, err
	}
	upload, err := r.corpusUpload(form)
	if err != nil {
		return tasks.Edit{}, err
	}
	d, err := readTaskForm(form.Values).definition()
	if err != nil {
		return tasks.Edit{}, contest.AsInvalid(err)
	}
	d.Slug = cmp.Or(stored.Slug, d.Slug)
	d.Campaign = stored.Campaign
	typed := form.Values
	edit := tasks.Edit{
		Definition: d, New: r.task() == "",
		Snapshot: func(current *tasks.Settings) contest.Snapshot { return settingsSnapshot(current, typed) },
	}
	if d.Corpus.Builtin != "" && len(upload) > 0 {
		return edit, contest.Errorf(contest.Invalid,
			"You chose a built-in corpus, and files too. To import the files, choose “Your own corpus”.")
	}
	if d.Corpus.Builtin != "" {
		return edit, nil
	}
	if len(upload) > 0 {
		files := taskfile.Files{
			Train:      upload[corpus.Train],
			Dev:        upload[corpus.Dev],
			Test:       upload[corpus.Test],
			AcceptLoss: httpx.Checked(form.Get("accept_loss")),
		}
		edit.Files = &tasks.CorpusFiles{Files: files, Reimport: true}
	}
	d.Corpus, err = ownOrigin(stored.Corpus, upload)
	return edit, err
}

func appliedInWords(applied *tasks.Applied) string {
	switch changes := strings.Join(applied.Changes, "; "); {
	case applied.Created:
		return "The task is created."
	case changes == "":
		return "Nothing changed."
	case len(changes) < 600: // a notice must fit in a cookie
		return "Saved. Changes: " + changes + "."
	}
	return "Saved. The audit log lists the changes."
}

func downloadTaskFile(r *request) error {
	d, err := r.Tasks.Settings(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	file, err := d.Marshal()
	return r.sendFile(&contest.File{Name: d.Slug + ".yaml", ContentType: "application/yaml", Data: file}, err)
}

func deleteTask(r *request) error {
	// An error is left to Delete, which knows a form that was sent twice.
	task, _ := r.Tasks.Get(r, r.viewer, r.task())
	err := r.Tasks.Delete(r, r.viewer, r.task())
	return r.done(err, task.Campaign.Path()+"/organize", "The task is deleted.")
}
