package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// settingsSnapshot is what the task's form shows of its settings. Its inputs are
// those of the form that was posted, whose rows may be of other phases than are stored.
func settingsSnapshot(stored *tasks.Settings, posted url.Values) contest.Snapshot {
	form := formOf(stored.Definition)
	fields := []contest.Field{
		{Label: "Title", Value: form.Title, Input: "title"},
		{Label: "Description", Value: form.Description, Input: "description"},
		{Label: "Draft", Value: ticked(form.Draft), Input: "draft"},
		{Label: "Kind", Value: string(form.Kind), Input: "kind"},
		{Label: "Corpus", Value: form.Corpus, Input: "corpus"},
		{Label: "Corpus files", Value: filesInWords(stored)},
		{Label: "Labels that mean no relation", Value: form.None, Input: "none"},
		{Label: "Labels that count", Value: form.Labels, Input: "labels"},
		{Label: "Directed", Value: form.Directed, Input: "directed"},
		{Label: "Several labels", Value: form.MultiLabel, Input: "multi_label"},
		{Label: "Give the mentions", Value: ticked(form.GiveMentions), Input: "give_mentions"},
		{Label: "Measure that ranks", Value: form.RankBy, Input: "rank_by"},
		{Label: "Credit", Value: form.Credit, Input: "credit"},
		{Label: "Published results", Value: form.Published, Input: "published"},
		{Label: "Registration", Value: string(form.Registration), Input: "registration"},
		{Label: "Terms", Value: form.Terms, Input: "terms"},
	}
	rows := readPhaseRows(posted)
	var slugs []string
	for _, p := range form.Phases {
		row := slices.IndexFunc(rows, func(typed phaseForm) bool { return typed.storedSlug() == p.Slug })
		if row < 0 {
			row = len(rows)
			rows = append(rows, p)
		}
		fields = append(fields, p.fields(row)...)
		slugs = append(slugs, p.Slug)
	}
	fields = append(fields, contest.Field{Label: "Phases", Value: strings.Join(slugs, ", ")})
	return contest.Snapshot{Of: "task " + stored.Slug, Fields: fields}
}

func filesInWords(stored *tasks.Settings) string {
	if stored.Imported.IsZero() {
		return ""
	}
	imported := stored.Imported.Format(time.DateTime)
	own := stored.Corpus
	files := []string{filesInShort(own.Train), filesInShort(own.Dev), filesInShort(own.Test)}
	files = slices.DeleteFunc(files, func(names string) bool { return names == "" })
	return fmt.Sprintf("%s, imported %s UTC", strings.Join(files, " and "), imported)
}

// storedSlug is the slug of the stored phase that a row would change.
func (f phaseForm) storedSlug() string { return cmp.Or(f.Was, f.Slug) }

func (f phaseForm) fields(row int) []contest.Field {
	field := func(label, input, value string) contest.Field {
		return contest.Field{Label: "Phase " + f.Slug + ": " + label, Value: value, Input: phaseInput(row, input)}
	}
	return []contest.Field{
		field("slug", "slug", f.Slug),
		field("split", "split", f.Split),
		field("opens", "opens", f.Opens),
		field("open at once", "at_once", ticked(f.AtOnce)),
		field("closes", "closes", f.Closes),
		field("late runs until", "late_until", f.LateUntil),
		field("runs in all", "runs_total", f.RunsTotal),
		field("runs a day", "runs_per_day", f.RunsPerDay),
		field("feedback", "feedback", string(f.Feedback)),
		field("which run", "counts", string(f.Counts)),
		field("unranked", "unranked", ticked(f.Unranked)),
	}
}

// ticked is what a checkbox sends.
func ticked(on bool) string {
	if on {
		return "on"
	}
	return ""
}

// followPhases brings a stale form's rows into line with the stored phases. The row
// of a phase that has gone keeps what was typed, and is ticked for removal.
func (f *taskForm) followPhases(stored []taskfile.Phase) {
	position := func(row phaseForm) int {
		if at := slices.IndexFunc(stored, func(p taskfile.Phase) bool { return p.Slug == row.storedSlug() }); at >= 0 {
			return at
		}
		return len(stored)
	}
	slices.SortStableFunc(f.Phases, func(a, b phaseForm) int { return cmp.Compare(position(a), position(b)) })
	for i := range f.Phases {
		row := &f.Phases[i]
		if position(*row) < len(stored) {
			row.Was = row.storedSlug()
		} else if row.Was != "" {
			row.Was, row.Remove = "", true
		}
	}
}
