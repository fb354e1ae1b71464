package cli

import (
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
)

type corpusExport struct {
	taskFlags
	split, format, out string
	gold, exampleRun   bool
}

func newCorpusExportCommand() *cobra.Command {
	var export corpusExport
	cmd := &cobra.Command{
		Use:   "export --out FILE",
		Short: "Write a split as the zip that a server offers",
		Long: "Write a split as the zip that a server offers. The train zip also holds dev.\n" +
			"The test zip is blind unless you pass --gold.",
		Example: "  ddiboard corpus export --task ddi2013 --split train --format jsonl --out train.zip\n" +
			"  ddiboard corpus export --task sample --example-run --out run.txt",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseOverwriting(export.out, export.inputs()); err != nil {
				return err
			}
			// A failure leaves whatever --out names as it was.
			var content bytes.Buffer
			if err := export.write(cmd, &content); err != nil {
				return err
			}
			if export.out == "-" {
				_, err := content.WriteTo(cmd.OutOrStdout())
				return err
			}
			return os.WriteFile(export.out, content.Bytes(), 0o666)
		},
	}
	export.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&export.split, "split", corpus.Train, "train, dev or test")
	flags.StringVar(&export.format, "format", "", formatUsage)
	flags.StringVar(&export.out, "out", "", "`file` to write, or - for standard output")
	flags.BoolVar(&export.gold, "gold", false, "write the test split with its answers")
	flags.BoolVar(&export.exampleRun, "example-run", false, "write the sample task's example run in place of a split")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

const formatUsage = "jsonl, or another that the task has, such as xml, tsv, conll, pubtator or bioc-xml " +
	"(default: the task's own format)"

func (e *corpusExport) write(cmd *cobra.Command, w io.Writer) error {
	switch {
	case e.exampleRun && e.task != "sample":
		return errors.New("only --task sample has an example run: " +
			"make one for another task with `ddiboard baseline run`")
	case e.exampleRun:
		_, err := w.Write(builtin.SampleRun())
		return err
	case e.split == corpus.Test && !e.gold:
		task, blind, err := e.blind(cmd, e.split)
		if err != nil {
			return err
		}
		name, err := format.ParseName(task, e.format)
		if err != nil {
			return err
		}
		return download.WriteBlind(w, task, name, blind)
	}
	task, split, err := e.labelled(cmd, e.split)
	if err != nil {
		return err
	}
	splits := []*corpus.Split{split}
	if e.split == corpus.Train {
		_, dev, err := e.labelled(cmd, corpus.Dev)
		if err != nil {
			return err
		}
		splits = append(splits, dev)
	}
	name, err := format.ParseName(task, e.format)
	if err != nil {
		return err
	}
	return download.WriteLabelled(w, task, name, splits...)
}
