package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// newProgressBar draws on w only if that is a terminal, so logs stay clean.
// A total of -1 is unknown. Close clears the bar.
func newProgressBar(
	w io.Writer, total int64, description string, options ...progressbar.Option,
) *progressbar.ProgressBar {
	file, ok := w.(*os.File)
	return progressbar.NewOptions64(total, append([]progressbar.Option{
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetVisibility(ok && term.IsTerminal(int(file.Fd()))),
		progressbar.OptionSetDescription(description),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100 * time.Millisecond),
		progressbar.OptionClearOnFinish(),
	}, options...)...)
}

// downloadProgress is a corpus.Archives.Progress that shows the licence and a bar.
func downloadProgress(w io.Writer) func(archive, credit string, size int64) io.WriteCloser {
	return func(archive, credit string, size int64) io.WriteCloser {
		fmt.Fprintf(w, "Downloading %s. %s\n", archive, credit)
		return newProgressBar(w, size, archive, progressbar.OptionShowBytes(true))
	}
}
