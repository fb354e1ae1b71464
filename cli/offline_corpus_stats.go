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
		Short:   "Count a task's documents, mentions and relations",
		Example: "  ddiboard corpus stats --task ddi2013",
		Args:    noArgs,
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

// A statsColumn is one count of a task's documents.
type statsColumn struct {
	heading string
	count   func(corpus.Counts) int
	// gold says that a blind split does not tell it.
	gold bool
}

func statsColumns(task corpus.Task) []statsColumn {
	kind := task.Kind
	var columns []statsColumn
	add := func(heading string, gold bool, count func(corpus.Counts) int) {
		columns = append(columns, statsColumn{heading, count, gold})
	}
	add("documents", false, func(c corpus.Counts) int { return c.Documents })
	add("sentences", false, func(c corpus.Counts) int { return c.Sentences })
	add("mentions", !task.GivesMentions(), func(c corpus.Counts) int { return c.Mentions })
	if kind.AsksConcepts() || kind.RelatesConcepts() {
		add("concepts", !task.GivesMentions(), func(c corpus.Counts) int { return c.Concepts })
	}
	if kind.GivesMentions() {
		add("pairs", false, func(c corpus.Counts) int { return c.Pairs })
	}
	if kind.AsksRelations() {
		add(task.Words().Relations, true, func(c corpus.Counts) int { return c.Interactions })
	}
	if task.Novelty {
		add("novel", true, func(c corpus.Counts) int { return c.Novel })
	}
	for _, name := range task.Types {
		switch {
		case kind.AsksRelations():
			add(name, true, func(c corpus.Counts) int { return c.ByType[name] })
		case kind.AsksMentions():
			add(name, true, func(c corpus.Counts) int { return c.ByMentionType[name] })
		}
	}
	return columns
}

func printCorpusStats(w io.Writer, task corpus.Task, stats []splitStats) {
	columns := statsColumns(task)
	rows := [][]string{{"split"}}
	for _, column := range columns {
		rows[0] = append(rows[0], column.heading)
	}
	add := func(name string, counts corpus.Counts, blind bool) {
		row := []string{name}
		for _, column := range columns {
			if blind && column.gold {
				row = append(row, absent)
			} else {
				row = append(row, strconv.Itoa(column.count(counts)))
			}
		}
		rows = append(rows, row)
	}
	for _, split := range stats {
		add(split.Split, split.Counts, split.Blind)
		for _, source := range slices.Sorted(maps.Keys(split.BySource)) {
			add("  "+source, split.BySource[source], split.Blind)
		}
	}
	fmt.Fprint(w, figuresText(rows))
}
