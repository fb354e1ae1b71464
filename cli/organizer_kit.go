package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
)

type kitCommand struct {
	scopeFlags
	output outputFlags
	phases []string
}

func newKitCommand() *cobra.Command {
	var k kitCommand
	cmd := &cobra.Command{
		Use:   "kit --task T",
		Short: "Download the tables and figures for an overview paper",
		Long: "Download a phase's paper kit: the tables and figures for an overview paper.\n" +
			"With --campaign it is one kit for several tasks, by default of each one's final phase.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return k.withScope(cmd, func(c *client.Client, in client.Scope) error {
				kit, err := k.find(cmd, c, in)
				if err != nil {
					return err
				}
				return k.output.deliver(cmd, c, k.json, kit)
			})
		},
	}
	k.register(cmd)
	k.output.register(cmd, ".")
	cmd.Flags().StringSliceVar(&k.phases, "phase", nil, phaseUsage+"; with --campaign, TASK/PHASE for each")
	return cmd
}

func (k *kitCommand) find(cmd *cobra.Command, c *client.Client, in client.Scope) (remoteFile, error) {
	if in.Task == "" {
		fetch := func(w io.Writer) error { return c.DownloadJointKit(cmd.Context(), w, in.Campaign, k.phases) }
		return remoteFile{fetch: fetch, name: named("%s-paper-kit.zip", in.Campaign)}, nil
	}
	if len(k.phases) > 1 {
		return remoteFile{}, errOnePhase
	}
	phase, err := phaseOf(cmd, c, in.Task, strings.Join(k.phases, ""))
	fetch := func(w io.Writer) error { return c.DownloadPaperKit(cmd.Context(), w, in.Task, phase) }
	return remoteFile{fetch: fetch, name: named("%s-%s-paper-kit.zip", in.Task, phase)}, err
}
