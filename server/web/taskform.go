package web

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// A taskForm is a task's definition as it is typed, right or wrong.
type taskForm struct {
	Slug, Title, Description, Terms string
	Kind                            corpus.Kind
	Registration                    contest.Registration
	// Corpus is a built-in corpus's name, or empty for the organizer's own.
	Corpus       string
	None, Labels string
	// Directed and MultiLabel are true, false or empty.
	Directed          string
	MultiLabel        string `form:"multi_label"`
	GiveMentions      bool   `form:"give_mentions"`
	RankBy            string `form:"rank_by"`
	Credit, Published string
	Draft             bool
	Phases            []phaseForm `form:"-"`
}

// A phaseForm with no slug is not a phase: every form ends with one, for adding a phase.
type phaseForm struct {
	// Was is the slug under which the phase is stored, if it is.
	Was                        string
	Slug, Split, Opens, Closes string
	LateUntil                  string `form:"late_until"`
	RunsTotal                  string `form:"runs_total"`
	RunsPerDay                 string `form:"runs_per_day"`
	Feedback                   contest.Feedback
	Counts                     board.Rule
	AtOnce                     bool `form:"at_once"`
	Unranked, Remove           bool
}

func formOf(d *taskfile.Definition) taskForm {
	form := taskForm{
		Slug: d.Slug, Title: d.Title, Description: d.Description, Terms: d.Terms, Kind: d.Kind, Draft: d.Draft,
		Registration: d.Registration, Corpus: d.Corpus.Builtin,
		None: labelsInForm(d.None), Labels: labelsInForm(d.Labels),
		Directed: choiceInForm(d.Directed), MultiLabel: choiceInForm(d.MultiLabel), GiveMentions: d.GiveMentions,
		RankBy: d.RankBy, Credit: d.Credit, Published: publishedInForm(d.Published),
	}
	for _, p := range d.Phases {
		form.Phases = append(form.Phases, phaseForm{
			Was: p.Slug, Slug: p.Slug, Split: p.Split,
			Opens: timeInForm(p.Opens), AtOnce: p.Opens == nil && p.Split == corpus.Test,
			Closes: timeInForm(p.Closes), RunsTotal: quotaInForm(p.RunsTotal), RunsPerDay: quotaInForm(p.RunsPerDay),
			LateUntil: timeInForm(p.LateUntil), Feedback: p.Feedback, Counts: p.Counts, Unranked: p.Unranked,
		})
	}
	return form
}

func quotaInForm(runs *int) string {
	if runs == nil {
		return ""
	}
	return strconv.Itoa(*runs)
}

// labelsInForm writes a line of CSV, so that a label may hold a comma.
func labelsInForm(labels taskfile.Labels) string {
	quoted := slices.Clone(labels)
	for i, label := range labels {
		if strings.ContainsAny(label, `,"`) {
			quoted[i] = `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
		}
	}
	return strings.Join(quoted, ", ")
}

func readLabels(name, text string) (taskfile.Labels, error) {
	reader := csv.NewReader(strings.NewReader(strings.TrimSpace(text)))
	reader.TrimLeadingSpace = true
	lines, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: separate the labels by commas, and put quotes only around a whole label", name)
	}
	return slices.DeleteFunc(slices.Concat(lines...), func(label string) bool { return label == "" }), nil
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

func phasePrefix(row int) string { return "phase" + strconv.Itoa(row) }

// phaseInput is the name of an input in the form's row for a phase.
func phaseInput(row int, name string) string { return phasePrefix(row) + "_" + name }

func readTaskForm(values url.Values) taskForm {
	form := httpx.BindForm[taskForm](values)
	form.Slug = strings.TrimSpace(form.Slug)
	for _, p := range readPhaseRows(values) {
		if p.Was+p.Slug+p.Opens+p.Closes+p.LateUntil+p.RunsTotal+p.RunsPerDay != "" {
			form.Phases = append(form.Phases, p)
		}
	}
	return form
}

func readPhaseRows(values url.Values) []phaseForm {
	byPrefix := map[string]url.Values{}
	for input := range values {
		prefix, name, _ := strings.Cut(input, "_")
		if byPrefix[prefix] == nil {
			byPrefix[prefix] = url.Values{}
		}
		byPrefix[prefix].Set(name, strings.TrimSpace(values.Get(input)))
	}
	var rows []phaseForm
	for row := 0; values.Has(phaseInput(row, "slug")); row++ {
		rows = append(rows, httpx.BindForm[phaseForm](byPrefix[phasePrefix(row)]))
	}
	return rows
}

// definition leaves an own corpus's origin to its caller.
func (f taskForm) definition() (*taskfile.Definition, error) {
	none, noneErr := readLabels("none", f.None)
	labels, labelsErr := readLabels("labels", f.Labels)
	directed, directedErr := readChoice("directed", f.Directed)
	multiLabel, multiLabelErr := readChoice("multi_label", f.MultiLabel)
	results, resultsErr := readPublished(f.Published)
	d := &taskfile.Definition{
		Slug: f.Slug, Title: f.Title, Kind: f.Kind, Corpus: taskfile.Origin{Builtin: f.Corpus}, Draft: f.Draft,
		Description: f.Description, Registration: f.Registration, Terms: f.Terms, None: none, Labels: labels,
		Directed: directed, MultiLabel: multiLabel, GiveMentions: f.GiveMentions,
		RankBy: f.RankBy, Credit: f.Credit, Published: results,
	}
	problems := []error{noneErr, labelsErr, directedErr, multiLabelErr, resultsErr}
	for _, typed := range f.Phases {
		if typed.Remove {
			continue
		}
		p, err := typed.phase()
		if err != nil {
			problems = append(problems, fmt.Errorf("phase %.40s: %w", typed.Slug, err))
		}
		d.Phases = append(d.Phases, p)
	}
	return d, errors.Join(problems...)
}

func (f phaseForm) phase() (taskfile.Phase, error) {
	opens, opensErr := optionalTime(f.Opens)
	closes, closesErr := optionalTime(f.Closes)
	lateUntil, lateErr := optionalTime(f.LateUntil)
	total, totalErr := optionalQuota(f.RunsTotal)
	perDay, perDayErr := optionalQuota(f.RunsPerDay)
	p := taskfile.Phase{
		Was: f.Was, Slug: f.Slug, Split: f.Split, Opens: opens, Closes: closes, RunsTotal: total, RunsPerDay: perDay,
		LateUntil: lateUntil, Feedback: f.Feedback, Counts: f.Counts, Unranked: f.Unranked,
	}
	return p, errors.Join(opensErr, f.checkOpening(), closesErr, lateErr, totalErr, perDayErr)
}

// checkOpening keeps a blind test split from going out because a field was overlooked. A time overrules the tick.
func (f phaseForm) checkOpening() error {
	blind := cmp.Or(f.Feedback, contest.FeedbackNone).Blind()
	if !blind || f.Split == corpus.Dev || f.Opens != "" || f.AtOnce {
		return nil
	}
	return errors.New("teams get the test split when this blind phase opens, " +
		"so give its opening time, or tick “Open at once”")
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
