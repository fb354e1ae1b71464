package cli

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
)

type downloadCommand struct {
	admissionFlags
	output             outputFlags
	split, format      string
	labels, exampleRun bool
	// runExtension is known once the example run has been fetched.
	runExtension string
}

func newDownloadCommand() *cobra.Command {
	var d downloadCommand
	cmd := &cobra.Command{
		Use:   "download --task T",
		Short: "Download a task's split, or an example run",
		Long: "Download a task's split as a zip, or an example run. The train zip also holds dev, both with labels.\n" +
			"The commands that need no server take the zip as --data, unless it is tsv, conll or bio.",
		Example: "  ddiboard download --task ddi2013 --split train --format jsonl\n" +
			"  ddiboard download --task ddi2013 --example-run --out run.txt",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return d.withAdmission(cmd, func(c *client.Client) error {
				fetch := func(w io.Writer) error { return d.fetch(cmd, c, w) }
				file := remoteFile{fetch: fetch, name: d.fileName, isText: d.exampleRun}
				return d.output.deliver(cmd, c, d.json, file)
			})
		},
	}
	d.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&d.split, "split", "", "train, dev or test; by default train, and test for an example run")
	flags.StringVar(&d.format, "format", "", formatUsage)
	flags.BoolVar(&d.labels, "labels", false, "with the gold: of dev, or of test once it is released")
	flags.BoolVar(&d.exampleRun, "example-run", false, "download a valid run in place of the split")
	d.output.register(cmd, ".")
	return cmd
}

func (d *downloadCommand) splitName() string {
	if d.exampleRun {
		return cmp.Or(d.split, corpus.Test)
	}
	return cmp.Or(d.split, corpus.Train)
}

func (d *downloadCommand) fetch(cmd *cobra.Command, c *client.Client, w io.Writer) (err error) {
	if d.exampleRun {
		d.runExtension, err = c.DownloadExampleRun(cmd.Context(), w, d.task, d.splitName())
		return err
	}
	return c.DownloadSplit(cmd.Context(), w, d.task, d.splitName(), d.format, d.labels)
}

// fileName goes by the flags and a format that we know, so that no server chooses what is written.
func (d *downloadCommand) fileName(data *io.SectionReader) string {
	split := d.splitName()
	if d.exampleRun {
		return fmt.Sprintf("%s-%s-example-run%s", d.task, split, d.runExtension)
	}
	if d.labels && split != corpus.Train {
		split += "-gold"
	}
	name := d.format
	if name == "" {
		name = formatOf(data)
	}
	return fmt.Sprintf("%s-%s-%s.zip", d.task, split, name)
}

// formatOf returns the format that a download's manifest names, or "data" if it is none that we know.
func formatOf(zipped *io.SectionReader) string {
	const unknown = "data"
	archive, err := zip.NewReader(zipped, zipped.Size())
	if err != nil {
		return unknown
	}
	file, err := archive.Open(download.ManifestName)
	if err != nil {
		return unknown
	}
	defer file.Close()
	// The format comes before the list of files, which may be very long.
	fields := json.NewDecoder(io.LimitReader(file, maxManifestStart))
	if _, err := fields.Token(); err != nil {
		return unknown
	}
	for fields.More() {
		key, err := fields.Token()
		var value json.RawMessage
		if err != nil || fields.Decode(&value) != nil {
			return unknown
		}
		var name format.Name
		if key == "format" && json.Unmarshal(value, &name) == nil && name.Writer() != nil {
			return string(name)
		}
	}
	return unknown
}

const maxManifestStart = 16 << 20
