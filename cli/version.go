package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by the linker, with -X. Without it, the version is the one that Go took from git.
var releaseVersion string

type version struct {
	// Version is a release, a pseudo-version that names the commit, or (devel) for a build outside git.
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func newVersionCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print this program's version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			build, ok := debug.ReadBuildInfo()
			if !ok {
				return errors.New("this program was built without a record of its version")
			}
			result := version{
				Version:  cmp.Or(releaseVersion, build.Main.Version),
				Go:       build.GoVersion,
				Platform: runtime.GOOS + "/" + runtime.GOARCH,
			}
			return printResult(cmd, asJSON, result,
				func(w io.Writer, v version) { fmt.Fprintln(w, "ddiboard", v.Version, v.Go, v.Platform) })
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
