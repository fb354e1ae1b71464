package web

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/exchange"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// A taskForm is a task's definition as it is typed, right or wrong.
type taskForm struct {
	Slug, Title, Description, Terms string
	Kind                            corpus.Kind
	Registration                    store.Registration
	// Corpus is a built-in corpus's name, or empty for the organizer's own.
	Corpus string
	Draft  bool
	Phases []phaseForm
}

// A phaseForm with no slug is not a phase: every form ends with one, for adding a phase.
type phaseForm struct {
	Slug, Split, Opens, Closes, RunsTotal, RunsPerDay string
	Feedback                                          store.Feedback
	Counts                                            board.Rule
	Unranked, Remove                                  bool
}

func formOf(d *taskfile.Definition) taskForm {
	form := taskForm{d.Slug, d.Title, d.Description, d.Terms, d.Kind, d.Registration, d.Corpus.Builtin, d.Draft, nil}
	quota := func(runs *int) string {
		if runs == nil {
			return ""
		}
		return strconv.Itoa(*runs)
	}
	for _, p := range d.Phases {
		form.Phases = append(form.Phases, phaseForm{
			p.Slug, p.Split, timeInForm(p.Opens), timeInForm(p.Closes), quota(p.RunsTotal), quota(p.RunsPerDay), p.Feedback, p.Counts, p.Unranked, false,
		})
	}
	return form
}

// timeInForm writes UTC, but for the last minute of a day Anywhere on Earth, which is how deadlines are announced.
func timeInForm(t *taskfile.Time) string {
	if t == nil {
		return ""
	}
	clock, zone := t.Time, " UTC"
	if aoe := clock.Add(-12 * time.Hour); aoe.Format("15:04") == "23:59" {
		clock, zone = aoe, " AoE"
	}
	return strings.TrimSuffix(clock.Format(time.DateTime), ":00") + zone
}

func readTaskForm(values url.Values) taskForm {
	form := taskForm{
		strings.TrimSpace(values.Get("slug")), values.Get("title"), values.Get("description"), values.Get("terms"), corpus.Kind(values.Get("kind")),
		store.Registration(values.Get("registration")), values.Get("corpus"), exchange.Checked(values, "draft"), nil,
	}
	for i := 0; values.Has(fmt.Sprintf("phase%d_slug", i)); i++ {
		field := func(name string) string { return strings.TrimSpace(values.Get(fmt.Sprintf("phase%d_%s", i, name))) }
		p := phaseForm{
			field("slug"), field("split"), field("opens"), field("closes"), field("runs_total"), field("runs_per_day"),
			store.Feedback(field("feedback")), board.Rule(field("counts")), field("unranked") != "", field("remove") != "",
		}
		if p.Slug+p.Opens+p.Closes+p.RunsTotal+p.RunsPerDay != "" {
			form.Phases = append(form.Phases, p)
		}
	}
	return form
}

// definition leaves an own corpus's origin to its caller.
func (f taskForm) definition() (*taskfile.Definition, error) {
	d := &taskfile.Definition{
		Slug: f.Slug, Title: f.Title, Kind: f.Kind, Corpus: taskfile.Origin{Builtin: f.Corpus}, Draft: f.Draft,
		Description: f.Description, Registration: f.Registration, Terms: f.Terms,
	}
	var problems []error
	for _, typed := range f.Phases {
		if typed.Remove {
			continue
		}
		p := taskfile.Phase{Slug: typed.Slug, Split: typed.Split, Feedback: typed.Feedback, Counts: typed.Counts, Unranked: typed.Unranked}
		var errs [4]error
		p.Opens, errs[0] = optionalTime(typed.Opens)
		p.Closes, errs[1] = optionalTime(typed.Closes)
		p.RunsTotal, errs[2] = optionalQuota(typed.RunsTotal)
		p.RunsPerDay, errs[3] = optionalQuota(typed.RunsPerDay)
		if err := errors.Join(errs[:]...); err != nil {
			problems = append(problems, fmt.Errorf("phase %.40s: %w", typed.Slug, err))
		}
		d.Phases = append(d.Phases, p)
	}
	return d, errors.Join(problems...)
}

func optionalQuota(text string) (*int, error) {
	if text == "" {
		return nil, nil
	}
	runs, err := strconv.Atoi(text)
	if err != nil {
		return nil, fmt.Errorf("%.20q is not a number of runs", text)
	}
	return &runs, nil
}
