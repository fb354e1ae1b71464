package tasks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

func settingsFor(t *contest.Task) *Settings {
	settings := &Settings{Definition: definitionOf(t)}
	if t.Origin.Builtin == "" {
		settings.Imported = t.Gold(corpus.Train).CreatedAt.UTC()
		if !t.AwaitsTest() {
			settings.Imported = firstTest(t).CreatedAt.UTC()
		}
	}
	return settings
}

func definitionOf(t *contest.Task) *taskfile.Definition {
	d := &taskfile.Definition{
		Slug: t.Slug, Title: t.Title, Kind: t.Kind, Corpus: taskfile.Origin(t.Origin), Draft: t.Draft,
		Description: t.Description, Registration: t.Registration, Terms: t.Terms, None: t.NoneLabels, Labels: t.Labels,
		Directed: t.Directed, MultiLabel: t.MultiLabel, GiveMentions: t.Spec.GiveMentions, RankBy: t.Spec.RankBy,
		Campaign: t.Campaign.Name(), Credit: t.Credit, Published: t.Published,
	}
	quota := func(limit int) *int {
		if limit == 0 {
			return nil
		}
		return &limit
	}
	for _, p := range t.Phases {
		d.Phases = append(d.Phases, taskfile.Phase{
			Slug: p.Slug, Split: p.Split, Opens: taskfile.TimeOf(p.Opens), Closes: taskfile.TimeOf(p.Closes),
			LateUntil: taskfile.TimeOf(p.LateUntil), RunsTotal: quota(p.RunsTotal), RunsPerDay: quota(p.RunsPerDay),
			Feedback: p.Feedback, Counts: p.Counts, Unranked: p.Unranked,
		})
	}
	return d
}

func limitOf(quota *int) int {
	if quota == nil {
		return 0
	}
	return *quota
}

// differences says in words how two definitions of a task differ. The phases of next have been matched.
func differences(old, next *taskfile.Definition) []string {
	changes := []string{}
	for _, field := range []struct {
		name    string
		changed bool
	}{
		{"title", old.Title != next.Title},
		{"description", old.Description != next.Description},
		{"terms", old.Terms != next.Terms},
		{"credit", old.Credit != next.Credit},
		{"published results", !slices.Equal(old.Published, next.Published)},
		{"corpus", !old.Corpus.Equal(next.Corpus)},
		{labelsInWords("none", old.None, next.None), !slices.Equal(old.None, next.None)},
		{labelsInWords("labels", old.Labels, next.Labels), !slices.Equal(old.Labels, next.Labels)},
		{"directed to " + choiceInWords(next.Directed), choiceInWords(old.Directed) != choiceInWords(next.Directed)},
		{
			"multi_label to " + choiceInWords(next.MultiLabel),
			choiceInWords(old.MultiLabel) != choiceInWords(next.MultiLabel),
		},
		{fmt.Sprint("give_mentions to ", next.GiveMentions), old.GiveMentions != next.GiveMentions},
		{"rank_by to " + cmp.Or(next.RankBy, "the default"), old.RankBy != next.RankBy},
		{fmt.Sprint("kind to ", next.Kind), old.Kind != next.Kind},
		{fmt.Sprint("draft to ", next.Draft), old.Draft != next.Draft},
		{fmt.Sprint("registration to ", next.Registration), old.Registration != next.Registration},
	} {
		if field.changed {
			changes = append(changes, field.name)
		}
	}
	return append(changes, phaseDifferences(old, next)...)
}

func choiceInWords(choice *bool) string {
	if choice == nil {
		return "what the files say"
	}
	return fmt.Sprint(*choice)
}

func labelsInWords(key string, old, next taskfile.Labels) string {
	return fmt.Sprintf("%s to [%s], from [%s]", key, strings.Join(next, ", "), strings.Join(old, ", "))
}

func phaseDifferences(old, next *taskfile.Definition) (changes []string) {
	before, after := settingsOf(old), settingsOf(next)
	var oldOrder, nextOrder []string
	for _, p := range old.Phases {
		if successor(next, p.Slug) == nil {
			changes = append(changes, "removed phase "+p.Slug)
		} else {
			oldOrder = append(oldOrder, p.Slug)
		}
	}
	for _, p := range next.Phases {
		if p.Was == "" {
			changes = append(changes, fmt.Sprintf("added phase %s (%s)", p.Slug, strings.Join(after[p.Slug], ", ")))
			continue
		}
		nextOrder = append(nextOrder, p.Was)
		if p.Was != p.Slug {
			changes = append(changes, fmt.Sprintf("renamed phase %s to %s", p.Was, p.Slug))
		}
		for i, setting := range after[p.Slug] {
			if was := before[p.Was][i]; was != setting {
				changes = append(changes, fmt.Sprintf("%s in phase %s, which had %s", setting, p.Slug, was))
			}
		}
	}
	if !slices.Equal(oldOrder, nextOrder) {
		changes = append(changes, "the order of phases")
	}
	return changes
}

func settingsOf(d *taskfile.Definition) map[string][]string {
	moment := func(t *taskfile.Time) string {
		if t == nil {
			return "unset"
		}
		return t.UTC().Format("2 Jan 2006, 15:04:05.999999 UTC")
	}
	quota := func(runs *int) string {
		if runs == nil {
			return "unset"
		}
		return fmt.Sprint(*runs)
	}
	settings := map[string][]string{}
	for _, p := range d.Phases {
		settings[p.Slug] = []string{
			"split " + p.Split, "opens " + moment(p.Opens), "closes " + moment(p.Closes),
			"late_until " + moment(p.LateUntil),
			"runs_total " + quota(p.RunsTotal), "runs_per_day " + quota(p.RunsPerDay),
			fmt.Sprint("feedback ", p.Feedback), fmt.Sprint("counts ", p.Counts), fmt.Sprint("unranked ", p.Unranked),
		}
	}
	return settings
}
