package cli

import (
	"bufio"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
)

type corpusRecords struct {
	taskFlags
	split, unit string
	labels      bool
}

func newCorpusRecordsCommand() *cobra.Command {
	var records corpusRecords
	cmd := &cobra.Command{
		Use:   "records",
		Short: "Print a split as JSON Lines, a pair, a sentence or a document at a time",
		Long: "Print a split as JSON Lines. The first line describes the task, and each other line is\n" +
			"a pair, a sentence or a document. The Python package loads a split in this way.",
		Example: "  ddiboard corpus records --task ddi2013 --split train --labels",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := bufio.NewWriter(cmd.OutOrStdout())
			if err := records.write(cmd, out); err != nil {
				return err
			}
			return out.Flush()
		},
	}
	records.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&records.split, "split", corpus.Train, "train, dev or test")
	flags.StringVar(&records.unit, "unit", "", "pair, sentence or document (default: what the task asks about)")
	flags.BoolVar(&records.labels, "labels", false, "with the gold")
	return cmd
}

func (r *corpusRecords) write(cmd *cobra.Command, w io.Writer) error {
	if r.labels {
		task, split, err := r.labelled(cmd, r.split)
		if err != nil {
			return err
		}
		return download.WriteLabelledRecords(w, task, r.unit, split)
	}
	task, blind, err := r.blind(cmd, r.split)
	if err != nil {
		return err
	}
	return download.WriteBlindRecords(w, task, r.unit, blind)
}
