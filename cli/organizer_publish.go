package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
)

type publishedPhase struct {
	Task  string `json:"task"`
	Phase string `json:"phase"`
}

func newPublishCommand() *cobra.Command {
	var (
		server  serverTaskFlags
		phase   string
		confirm bool
	)
	cmd := &cobra.Command{
		Use:   "publish --task T --phase P",
		Short: "End a blind phase for good, and show everyone its scores",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return server.withTask(cmd, func(c *client.Client) error {
				if phase == "" {
					return errors.New("publishing cannot be undone, so name the phase with --phase")
				}
				if err := c.Publish(cmd.Context(), server.task, phase, confirm); err != nil {
					return withConsequences(err)
				}
				return printResult(cmd, server.json, []publishedPhase{{server.task, phase}}, printPublishedPhases)
			})
		},
	}
	server.register(cmd)
	cmd.Flags().StringVar(&phase, "phase", "", "the blind phase's `slug`")
	cmd.Flags().BoolVar(&confirm, "confirm", false, confirmUsage)
	return cmd
}

func printPublishedPhases(w io.Writer, phases []publishedPhase) {
	for _, p := range phases {
		fmt.Fprintf(w, "Phase %s of %s is published.\n", p.Phase, p.Task)
	}
}
