package cli

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
)

func newRunShowCommand() *cobra.Command {
	return newRunCommand("show ID", "Show a run and its score", nil)
}

func newRunChooseCommand() *cobra.Command {
	const short = "Make a run the one that counts, in a phase where teams choose"
	return newRunCommand("choose ID", short, (*client.Client).ChooseRun)
}

func newRunWithdrawCommand() *cobra.Command {
	var reason string
	cmd := newRunCommand("withdraw ID", "Take a run off the board; no quota comes back",
		func(c *client.Client, ctx context.Context, id int64) error { return c.WithdrawRun(ctx, id, reason) })
	cmd.Flags().StringVar(&reason, "reason", "", "why, for your team and the organizers")
	return cmd
}

// newRunCommand makes a command that prints a run: in full, or in a line after changing it.
func newRunCommand(use, short string, change func(*client.Client, context.Context, int64) error) *cobra.Command {
	var server serverFlags
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return fmt.Errorf("%q is not a run's number: `ddiboard runs` lists them", args[0])
			}
			return server.withClient(cmd, func(c *client.Client) error {
				text := printRun
				if change != nil {
					if err := change(c, cmd.Context(), id); err != nil {
						return err
					}
					text = printRunHeading
				}
				run, err := c.Run(cmd.Context(), id)
				if err != nil {
					return err
				}
				return printResult(cmd, server.json, run, text)
			})
		},
	}
	server.register(cmd)
	return cmd
}

func printRun(w io.Writer, run *contest.RunView) {
	printRunHeading(w, run)
	fmt.Fprintln(w, "Sent", timeText(run.SentAt))
	if run.SamePredictions != nil {
		printMatch(w, "It has the same predictions as", *run.SamePredictions)
	}
	if run.Description != "" {
		fmt.Fprintf(w, "\n%s\n", run.Description)
	}
	printFeedback(w, run)
}
