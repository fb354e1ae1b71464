package web

import (
	"cmp"
	"errors"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

type settingsPage struct {
	taskForm
	New bool
	// Own names the files of the task's own corpus, if it has one.
	Own taskfile.Origin
	// Audit is that of a corpus which was refused.
	Audit *importer.Audit
	// Doubtful says that the corpus has a word which none or labels must settle.
	Doubtful bool
	// FilesSent says that a refused form came with files, which the browser has forgotten.
	FilesSent bool
	Snapshot  contest.Snapshot

	Builtins      []builtin.Task
	Kinds         []corpus.Kind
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
		return &tasks.Settings{Definition: &taskfile.Definition{}}, r.viewer.RequireOrganizer()
	}
	return r.Tasks.Settings(r, r.viewer, r.task())
}

func renderSettings(r *request, audit *importer.Audit) error {
	stored, err := r.storedSettings()
	if err != nil {
		return err
	}
	page := settingsPage{
		taskForm: formOf(stored.Definition), New: r.task() == "", Own: stored.Corpus,
		Snapshot: settingsSnapshot(stored, nil),
		Audit:    audit, Doubtful: audit != nil && audit.Count(importer.TypeAmbiguous) > 0,
		FilesSent: r.problem != nil && len(r.files) > 0,
		Builtins:  builtin.All(), Kinds: corpus.Kinds(), Registrations: taskfile.Registrations,
		Splits: taskfile.Splits, Feedbacks: taskfile.Feedbacks, Rules: taskfile.Rules,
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

// readCorpusForm has room for a train and a test split, so only an organizer's is read.
func (r *request) readCorpusForm() (*httpx.Form, error) {
	if err := r.viewer.RequireOrganizer(); err != nil {
		return nil, err
	}
	form, err := r.readFiles(2*importer.MaxFileSize + maxForm)
	if err != nil && state.Explain(err).Code == contest.TooLarge {
		return nil, contest.Errorf(contest.TooLarge,
			"The files are larger than %d MiB a split, which is the limit. Compress them.", importer.MaxFileSize>>20)
	}
	return form, err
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
	dashboard := "/organize/tasks/" + edit.Definition.Slug
	applied, err := r.Tasks.Apply(r, r.viewer, edit)
	if errors.Is(err, contest.ErrRepeat) {
		return r.done(nil, dashboard, "The task is saved.")
	}
	if err != nil {
		r.refuse(err)
		return renderSettings(r, applied.Audit)
	}
	if applied.Audit == nil && applied.Kept == "" {
		return r.done(nil, dashboard, appliedInWords(applied))
	}
	task, err := r.Tasks.Get(r, r.viewer, edit.Definition.Slug)
	if err != nil {
		return err
	}
	return render(r, "imported", heading{"Imported", &task, "organize", "settings"}, applied)
}

func (r *request) typedEdit(form *httpx.Form) (tasks.Edit, error) {
	stored, err := r.storedSettings()
	if err != nil {
		return tasks.Edit{}, err
	}
	d, err := readTaskForm(form.Values).definition()
	if err != nil {
		return tasks.Edit{}, contest.AsInvalid(err)
	}
	d.Slug = cmp.Or(stored.Slug, d.Slug)
	edit := tasks.Edit{
		Definition: d, New: r.task() == "",
		Snapshot: func(current *tasks.Settings) contest.Snapshot { return settingsSnapshot(current, form.Values) },
	}
	train, test := form.Files["train"], form.Files["test"]
	switch builtin := d.Corpus.Builtin != ""; {
	case builtin && len(train)+len(test) > 0:
		return edit, contest.Errorf(contest.Invalid,
			"You chose a built-in corpus, and files too. To import the files, choose “Your own corpus”.")
	case builtin:
	case len(train)+len(test) == 0 && !edit.New:
		// An origin that is not the task's is refused for want of files, once it is clear that the form is not stale.
		d.Corpus = stored.Corpus
		if stored.Corpus.Builtin != "" {
			d.Corpus = taskfile.Origin{Train: []string{corpus.Train}}
		}
	case len(train) == 0 || len(test) == 0:
		return edit, contest.Errorf(contest.Invalid, "Your own corpus needs the files of both splits, train and test.")
	default:
		d.Corpus.Train, d.Corpus.Test = []string{train[0].Name}, []string{test[0].Name}
		edit.Files = &tasks.CorpusFiles{
			Files: taskfile.Files{
				Train: importer.Source{Files: train}, Test: importer.Source{Files: test},
				AcceptLoss: httpx.Checked(form.Get("accept_loss")),
			},
			Reimport: true,
		}
	}
	return edit, nil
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
	return r.done(r.Tasks.Delete(r, r.viewer, r.task()), "/organize", "The task is deleted.")
}
