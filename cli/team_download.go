package cli

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/internal/wholefile"
)

type downloadCommand struct {
	admissionFlags
	split, format, out        string
	labels, exampleRun, force bool
}

type downloaded struct {
	File  string `json:"file"`
	Bytes int    `json:"bytes"`
	// Unchanged says that the file already held the same bytes.
	Unchanged bool `json:"unchanged"`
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
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if d.out == "-" && (d.json || !d.exampleRun && term.IsTerminal(int(os.Stdout.Fd()))) {
				return errors.New("--out - needs standard output to itself: redirect it, and leave out --json")
			}
			return d.withAdmission(cmd, func(c *client.Client) error { return d.run(cmd, c) })
		},
	}
	d.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&d.split, "split", "", "train, dev or test; by default train, and test for an example run")
	flags.StringVar(&d.format, "format", "", formatUsage)
	flags.BoolVar(&d.labels, "labels", false, "with the gold: of dev, or of test once it is released")
	flags.BoolVar(&d.exampleRun, "example-run", false, "download a valid run in place of the split")
	flags.StringVar(&d.out, "out", ".", "`file` or folder to write to, or - for standard output")
	flags.BoolVar(&d.force, "force", false, "replace a file that has other content")
	return cmd
}

func (d *downloadCommand) run(cmd *cobra.Command, c *client.Client) error {
	c.Progress = func(size int64) io.WriteCloser {
		return newProgressBar(cmd.ErrOrStderr(), size, "Downloading", progressbar.OptionShowBytes(true))
	}
	name, data, err := d.fetch(cmd, c)
	if err != nil {
		return err
	}
	if d.out == "-" {
		out := cmd.OutOrStdout()
		if term.IsTerminal(int(os.Stdout.Fd())) {
			out = inert{out}
		}
		_, err := out.Write(data)
		return err
	}
	result := downloaded{File: d.out, Bytes: len(data)}
	if info, err := os.Stat(d.out); err == nil && info.IsDir() {
		result.File = filepath.Join(d.out, url.PathEscape(name))
	}
	if result.Unchanged, err = d.save(result.File, data); err != nil {
		return err
	}
	return printResult(cmd, d.json, result, func(w io.Writer, result downloaded) {
		if result.Unchanged {
			fmt.Fprintf(w, "%s is up to date.\n", result.File)
		} else {
			fmt.Fprintf(w, "Saved %s (%d bytes).\n", result.File, result.Bytes)
		}
	})
}

// fetch names the file from the flags and a format that we know, so that no server chooses what is written.
func (d *downloadCommand) fetch(cmd *cobra.Command, c *client.Client) (name string, data []byte, err error) {
	if d.exampleRun {
		split := cmp.Or(d.split, corpus.Test)
		data, err = c.ExampleRun(cmd.Context(), d.task, split)
		return fmt.Sprintf("%s-%s-example-run.txt", d.task, split), data, err
	}
	split, gold := cmp.Or(d.split, corpus.Train), ""
	if d.labels && split != corpus.Train {
		gold = "-gold"
	}
	data, err = c.Split(cmd.Context(), d.task, split, d.format, d.labels)
	return fmt.Sprintf("%s-%s%s-%s.zip", d.task, split, gold, cmp.Or(d.format, formatOf(data))), data, err
}

// formatOf returns the format that a download's manifest names, or "data" if it is none that we know.
func formatOf(zipped []byte) string {
	const unknown = "data"
	archive, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		return unknown
	}
	file, err := archive.Open(download.ManifestName)
	if err != nil {
		return unknown
	}
	defer file.Close()
	var manifest download.Manifest
	err = json.NewDecoder(io.LimitReader(file, maxManifestSize)).Decode(&manifest)
	if err != nil || manifest.Format.Writer() == nil {
		return unknown
	}
	return string(manifest.Format)
}

const maxManifestSize = 16 << 20

func (d *downloadCommand) save(name string, data []byte) (unchanged bool, err error) {
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, wholefile.Write(name, data, 0o666)
	case err != nil:
		return false, err
	case !info.Mode().IsRegular():
		return false, fmt.Errorf("%s is not a plain file: choose another name with --out", name)
	}
	if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, data) {
		return true, nil
	}
	if !d.force {
		const words = "%s exists, with other content: replace it with --force, or choose another name with --out"
		return false, fmt.Errorf(words, name)
	}
	return false, wholefile.Write(name, data, info.Mode().Perm())
}
