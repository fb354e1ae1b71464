package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
)

type publishCommand struct {
	scopeFlags
	phases  []string
	confirm bool
}

type publication struct {
	// Published has each phase as TASK/PHASE, or as TASK for its default.
	Published []string `json:"published"`
}

func newPublishCommand() *cobra.Command {
	var p publishCommand
	cmd := &cobra.Command{
		Use:   "publish --task T --phase P",
		Short: "End blind phases for good, and show everyone their scores",
		Long: "End a blind phase for good, and show everyone its scores.\n" +
			"With --campaign, phases of several tasks are published at one moment: all of them, or none.",
		Example: "  ddiboard publish --task ddi2013 --phase evaluation\n" +
			"  ddiboard publish --campaign workshop --phase names/main --phase relations/main",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return p.withScope(cmd, func(c *client.Client, in client.Scope) error { return p.run(cmd, c, in) })
		},
	}
	p.register(cmd)
	cmd.Flags().StringSliceVar(&p.phases, "phase", nil, "the phase's `slug`; with --campaign, TASK/PHASE for each")
	cmd.Flags().BoolVar(&p.confirm, "confirm", false, confirmUsage)
	return cmd
}

var errOnePhase = errors.New("--task takes one --phase. For several, give --campaign, and each as TASK/PHASE")

func (p *publishCommand) run(cmd *cobra.Command, c *client.Client, in client.Scope) (err error) {
	done := publication{p.phases}
	switch {
	case len(p.phases) == 0:
		return errors.New("publishing cannot be undone, so name the phase with --phase")
	case in.Task == "":
		err = c.PublishTogether(cmd.Context(), in.Campaign, p.phases, p.confirm)
	case len(p.phases) > 1:
		return errOnePhase
	default:
		done.Published = []string{in.Task + "/" + p.phases[0]}
		err = c.Publish(cmd.Context(), in.Task, p.phases[0], p.confirm)
	}
	if err != nil {
		return withConsequences(err)
	}
	return printResult(cmd, p.json, done, func(w io.Writer, done publication) {
		for _, phase := range done.Published {
			fmt.Fprintf(w, "Published %s.\n", phase)
		}
	})
}
