package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
)

// This file has the commands that fetch a phase's results.

// resultFlags are those of a command that fetches a file about one phase.
type resultFlags struct {
	server serverTaskFlags
	output outputFlags
	phase  string
}

// fetchBy makes cmd fetch what file describes. usualOut is where it goes by default.
func (f *resultFlags) fetchBy(
	cmd *cobra.Command, usualOut string, file func(c *client.Client, task, phase string) remoteFile,
) *cobra.Command {
	f.server.register(cmd)
	f.output.register(cmd, usualOut)
	cmd.Flags().StringVar(&f.phase, "phase", "", phaseUsage)
	cmd.Args = noArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return f.server.withTask(cmd, func(c *client.Client) error {
			phase, err := phaseOf(cmd, c, f.server.task, f.phase)
			if err != nil {
				return err
			}
			return f.output.deliver(cmd, c, f.server.json, file(c, f.server.task, phase))
		})
	}
	return cmd
}

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "export", Short: "Export a task's participants or its board, as CSV"}
	cmd.AddCommand(newExportParticipantsCommand(), newExportBoardCommand())
	return cmd
}

func newExportParticipantsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "participants --task T",
		Short: "Print a row for each person, with their address, team and counted score",
	}
	return new(resultFlags).fetchBy(cmd, "-", func(c *client.Client, task, phase string) remoteFile {
		fetch := func(w io.Writer) error { return c.DownloadParticipants(cmd.Context(), w, task, phase) }
		return remoteFile{fetch: fetch, name: named("%s-%s-participants.csv", task, phase), isText: true}
	})
}

func newExportBoardCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "board --task T", Short: "Print a phase's board, with the scores that you may see"}
	allRuns := cmd.Flags().Bool("all-runs", false, "list every run, not only those that count")
	return new(resultFlags).fetchBy(cmd, "-", func(c *client.Client, task, phase string) remoteFile {
		fetch := func(w io.Writer) error {
			board, err := c.LeaderboardCSV(cmd.Context(), task, client.BoardQuery{Phase: phase, AllRuns: *allRuns})
			if err != nil {
				return err
			}
			_, err = w.Write(board)
			return err
		}
		return remoteFile{fetch: fetch, name: named("%s-%s-board.csv", task, phase), isText: true}
	})
}

func newArchiveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "archive --task T", Short: "Download a phase's results archive, or check one"}
	cmd.AddCommand(newArchiveVerifyCommand())
	return new(resultFlags).fetchBy(cmd, ".", func(c *client.Client, task, phase string) remoteFile {
		fetch := func(w io.Writer) error { return c.DownloadArchive(cmd.Context(), w, task, phase) }
		return remoteFile{fetch: fetch, name: named("%s-%s-archive.zip", task, phase)}
	})
}
