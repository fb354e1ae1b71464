package cli

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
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
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/internal/wholefile"
)

type downloadCommand struct {
	admissionFlags
	split, format, out        string
	labels, exampleRun, force bool
}

type downloaded struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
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
	// The file's name depends on its content, and nothing of a broken download may be written.
	waiting, err := tempfile.New()
	if err != nil {
		return err
	}
	defer waiting.Close()
	if err := d.fetch(cmd, c, waiting); err != nil {
		return err
	}
	size, err := waiting.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	data := io.NewSectionReader(waiting, 0, size)
	if d.out == "-" {
		return printDownload(cmd.OutOrStdout(), data)
	}
	result := downloaded{File: d.out, Bytes: size}
	if info, err := os.Stat(d.out); err == nil && info.IsDir() {
		result.File = filepath.Join(d.out, url.PathEscape(d.fileName(data)))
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

func printDownload(out io.Writer, data io.Reader) error {
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		_, err := io.Copy(out, data)
		return err
	}
	// A copy in pieces would cut characters in two.
	text, err := io.ReadAll(data)
	if err != nil {
		return err
	}
	_, err = inert{out}.Write(text)
	return err
}

func (d *downloadCommand) splitName() string {
	if d.exampleRun {
		return cmp.Or(d.split, corpus.Test)
	}
	return cmp.Or(d.split, corpus.Train)
}

func (d *downloadCommand) fetch(cmd *cobra.Command, c *client.Client, w io.Writer) error {
	if d.exampleRun {
		return c.DownloadExampleRun(cmd.Context(), w, d.task, d.splitName())
	}
	return c.DownloadSplit(cmd.Context(), w, d.task, d.splitName(), d.format, d.labels)
}

// fileName goes by the flags and a format that we know, so that no server chooses what is written.
func (d *downloadCommand) fileName(data *io.SectionReader) string {
	split := d.splitName()
	if d.exampleRun {
		return fmt.Sprintf("%s-%s-example-run.txt", d.task, split)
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

func (d *downloadCommand) save(name string, data *io.SectionReader) (unchanged bool, err error) {
	write := func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(data, 0, data.Size()))
		return err
	}
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, wholefile.Stream(name, 0o666, write)
	case err != nil:
		return false, err
	case !info.Mode().IsRegular():
		return false, fmt.Errorf("%s is not a plain file: choose another name with --out", name)
	}
	if info.Size() == data.Size() && holds(name, write) {
		return true, nil
	}
	if !d.force {
		const words = "%s exists, with other content: replace it with --force, or choose another name with --out"
		return false, fmt.Errorf(words, name)
	}
	return false, wholefile.Stream(name, info.Mode().Perm(), write)
}

// holds reports whether a file can be read, and has what write writes.
func holds(name string, write func(io.Writer) error) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	old, written := sha256.New(), sha256.New()
	if _, err := io.Copy(old, file); err != nil {
		return false
	}
	return write(written) == nil && bytes.Equal(old.Sum(nil), written.Sum(nil))
}
