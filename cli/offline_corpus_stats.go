package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

type corpusStats struct {
	Task   string       `json:"task"`
	Splits []splitStats `json:"splits"`
}

type splitStats struct {
	Split string `json:"split"`
	// Blind marks a split without gold, whose answers count as 0.
	Blind bool `json:"blind,omitempty"`
	corpus.Stats
}

func newCorpusStatsCommand() *cobra.Command {
	var flags taskFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   "Count a task's documents, mentions and interactions",
		Example: "  ddiboard corpus stats --task ddi2013",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			all, err := flags.everySplit(cmd)
			if err != nil {
				return err
			}
			stats := countSplits(all)
			if asJSON {
				return printJSON(cmd.OutOrStdout(), corpusStats{all.Task.Name, stats})
			}
			printCorpusStats(cmd.OutOrStdout(), all.Task, stats)
			return nil
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func countSplits(all *importer.Download) []splitStats {
	var stats []splitStats
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		if split := all.Labelled[name]; split != nil {
			stats = append(stats, splitStats{Split: name, Stats: split.Stats()})
		} else if blind := all.Blind[name]; blind != nil {
			stats = append(stats, splitStats{name, true, blind.Stats()})
		}
		train, dev := all.Labelled[corpus.Train], all.Labelled[corpus.Dev]
		// Together they are the official training data, whose counts papers give.
		if name == corpus.Dev && train != nil && dev != nil {
			stats = append(stats, splitStats{Split: "train+dev", Stats: corpus.Join(name, train, dev).Stats()})
		}
	}
	return stats
}

func printCorpusStats(w io.Writer, task corpus.Task, stats []splitStats) {
	header := []string{"documents", "sentences", "mentions", "pairs", "interactions"}
	// The columns from the first answer on are unknown in a blind split.
	firstAnswer := 4
	if !task.Kind.GivesMentions() {
		firstAnswer = 2
	}
	if !task.Kind.AsksRelations() {
		header = header[:3]
	}
	rows := [][]string{slices.Concat([]string{"split"}, header, task.Types)}
	add := func(name string, c corpus.Counts, blind bool) {
		counts := []int{c.Documents, c.Sentences, c.Mentions, c.Pairs, c.Interactions}[:len(header)]
		byType := c.ByType
		if !task.Kind.AsksRelations() {
			byType = c.ByMentionType
		}
		for _, typeName := range task.Types {
			counts = append(counts, byType[typeName])
		}
		row := slices.Repeat([]string{"-"}, len(counts))
		for i, n := range counts {
			if !blind || i < firstAnswer {
				row[i] = strconv.Itoa(n)
			}
		}
		rows = append(rows, append([]string{name}, row...))
	}
	for _, split := range stats {
		add(split.Split, split.Counts, split.Blind)
		for _, source := range slices.Sorted(maps.Keys(split.BySource)) {
			add("  "+source, split.BySource[source], split.Blind)
		}
	}
	fmt.Fprint(w, figuresText(rows))
}
