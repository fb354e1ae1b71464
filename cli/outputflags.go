package cli

import (
	"bytes"
	"crypto/sha256"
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
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/internal/wholefile"
)

// outputFlags are those of every command that saves a file from a server.
type outputFlags struct {
	out   string
	force bool
}

func (f *outputFlags) register(cmd *cobra.Command, usual string) {
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", usual, "`file` or folder to write to, or - for standard output")
	flags.BoolVar(&f.force, "force", false, "replace a file that has other content")
}

// A remoteFile is one that a server has.
type remoteFile struct {
	fetch func(io.Writer) error
	// name is for when it goes into a folder.
	name   func(content *io.SectionReader) string
	isText bool
}

func named(format string, args ...any) func(*io.SectionReader) string {
	return func(*io.SectionReader) string { return fmt.Sprintf(format, args...) }
}

// deliver fetches a file, and puts it where the flags say.
func (f *outputFlags) deliver(cmd *cobra.Command, c *client.Client, asJSON bool, file remoteFile) error {
	if f.out == "-" && (asJSON || !file.isText && term.IsTerminal(int(os.Stdout.Fd()))) {
		return errors.New("--out - needs standard output to itself: redirect it, and leave out --json")
	}
	c.Progress = func(size int64) io.WriteCloser {
		return newProgressBar(cmd.ErrOrStderr(), size, "Downloading", progressbar.OptionShowBytes(true))
	}
	// The file's name may depend on its content, and nothing of a broken download may be written.
	waiting, err := tempfile.New()
	if err != nil {
		return err
	}
	defer waiting.Close()
	if err := file.fetch(waiting); err != nil {
		return err
	}
	size, err := waiting.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	data := io.NewSectionReader(waiting, 0, size)
	if f.out == "-" {
		return printDownload(cmd.OutOrStdout(), data)
	}
	result := downloaded{File: f.out, Bytes: size}
	if info, err := os.Stat(f.out); err == nil && info.IsDir() {
		result.File = filepath.Join(f.out, url.PathEscape(file.name(data)))
	}
	if result.Unchanged, err = f.save(result.File, data); err != nil {
		return err
	}
	return printResult(cmd, asJSON, result, func(w io.Writer, result downloaded) {
		if result.Unchanged {
			fmt.Fprintf(w, "%s is up to date.\n", result.File)
		} else {
			fmt.Fprintf(w, "Saved %s (%d bytes).\n", result.File, result.Bytes)
		}
	})
}

func (f *outputFlags) save(name string, data *io.SectionReader) (unchanged bool, err error) {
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
	if !f.force {
		const words = "%s exists, with other content: replace it with --force, or choose another name with --out"
		return false, fmt.Errorf(words, name)
	}
	return false, wholefile.Stream(name, info.Mode().Perm(), write)
}

type downloaded struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
	// Unchanged says that the file already held the same bytes.
	Unchanged bool `json:"unchanged"`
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
