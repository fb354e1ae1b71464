package web

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/exchange"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

type settingsPage struct {
	taskForm
	New bool
	// Own names the files of the task's own corpus, if it has one.
	Own taskfile.Origin
	// Audit is that of a corpus which was refused.
	Audit *corpus.Audit

	Builtins      []corpus.Builtin
	Kinds         []corpus.Kind
	Registrations []store.Registration
	Splits        []string
	Feedbacks     []store.Feedback
	Rules         []board.Rule
}

// newTask is where a new task's form starts: a draft, with a practice phase and a blind one.
var newTask = taskfile.Definition{
	Kind: corpus.Classification, Draft: true,
	Phases: []taskfile.Phase{
		{Slug: "practice", Split: corpus.Dev, Feedback: store.FeedbackErrors, Counts: board.Best, Unranked: true},
		{Slug: "evaluation", Split: corpus.Test, RunsTotal: new(5), Feedback: store.FeedbackNone, Counts: board.Last},
	},
}

func showSettings(r *request) error { return renderSettings(r, nil) }

// storedDefinition is that of the task in the path, or a new task's if there is none.
func (r *request) storedDefinition() (*taskfile.Definition, error) {
	if r.task() == "" {
		return &newTask, r.viewer.RequireOrganizer()
	}
	return r.contest.Definition(r, r.viewer, r.task())
}

func renderSettings(r *request, audit *corpus.Audit) error {
	stored, err := r.storedDefinition()
	if err != nil {
		return err
	}
	page := settingsPage{
		formOf(stored), r.task() == "", stored.Corpus, audit,
		corpus.Builtins(), taskfile.Kinds, taskfile.Registrations, taskfile.Splits, taskfile.Feedbacks, taskfile.Rules,
	}
	if r.form.Has("title") {
		page.taskForm = readTaskForm(r.form)
	}
	page.Phases = append(page.Phases, phaseForm{})
	h := heading{Title: "New task", Section: "tasks"}
	if !page.New {
		if h, err = r.organizing("Settings", "settings"); err != nil {
			return err
		}
	}
	return render(r, "settings", h, page)
}

// readCorpusForm has room for a train and a test split, so only an organizer's is read.
func (r *request) readCorpusForm() (*exchange.Form, error) {
	if err := r.viewer.RequireOrganizer(); err != nil {
		return nil, err
	}
	return r.readFiles(2*corpus.MaxFileSize + maxForm)
}

type importedPage struct {
	Audit *corpus.Audit
}

func saveSettings(r *request) error {
	form, err := r.readCorpusForm()
	if err != nil {
		return err
	}
	d, own, audit, err := r.typedDefinition(form)
	var applied *contest.Applied
	if err == nil && r.task() == "" {
		applied, err = r.contest.Create(r, r.viewer, d, own)
	} else if err == nil {
		applied, err = r.contest.Apply(r, r.viewer, d, own)
	}
	if err != nil {
		r.refuse(err)
		return renderSettings(r, audit)
	}
	if audit == nil || len(audit.Findings) == 0 {
		return r.done(nil, "/organize/tasks/"+d.Slug, appliedInWords(applied))
	}
	task, err := r.contest.Task(r, r.viewer, d.Slug)
	if err != nil {
		return err
	}
	return render(r, "imported", heading{"Imported", &task, "organize", "settings"}, importedPage{audit})
}

// typedDefinition reads the form, and imports the corpus that came with it, if any.
func (r *request) typedDefinition(form *exchange.Form) (*taskfile.Definition, *contest.Corpus, *corpus.Audit, error) {
	stored, err := r.storedDefinition()
	if err != nil {
		return nil, nil, nil, err
	}
	d, err := readTaskForm(form.Values).definition()
	if err != nil {
		return nil, nil, nil, contest.AsInvalid(err)
	}
	if r.task() != "" {
		d.Slug = stored.Slug
	}
	train, test := form.Files["train"], form.Files["test"]
	switch builtin := d.Corpus.Builtin != ""; {
	case builtin && len(train)+len(test) > 0:
		return nil, nil, nil, contest.Errorf(contest.Invalid, "You chose a built-in corpus, and files too. To import the files, choose “Your own corpus”.")
	case builtin:
		return d, nil, nil, nil
	case len(train)+len(test) == 0 && stored.Corpus.Train != "":
		d.Corpus = stored.Corpus
		return d, nil, nil, nil
	case len(train) == 0 || len(test) == 0:
		return nil, nil, nil, contest.Errorf(contest.Invalid, "Your own corpus needs the files of both splits, train and test.")
	}
	d.Corpus.Train, d.Corpus.Test = train[0].Name, test[0].Name
	if err := d.Normalize(); err != nil {
		return nil, nil, nil, contest.AsInvalid(err)
	}
	options := corpus.ImportOptions{Kind: d.Kind, AcceptLoss: exchange.Checked(form.Values, "accept_loss")}
	imported, task, audit, err := corpus.Import(corpus.Source{Files: train}, corpus.Source{Files: test}, options)
	return d, &contest.Corpus{Task: task, Corpus: imported}, audit, contest.AsInvalid(err)
}

func appliedInWords(applied *contest.Applied) string {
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
	d, err := r.contest.Definition(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	file, err := d.Marshal()
	return r.sendFile(&contest.File{Name: d.Slug + ".yaml", ContentType: "application/yaml", Data: file}, err)
}

func deleteTask(r *request) error {
	return r.done(r.contest.DeleteTask(r, r.viewer, r.task()), "/organize", "The task is deleted.")
}
