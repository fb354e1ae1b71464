package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

func newCampaignCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "campaign", Short: "Define a shared task or course with its own organizers and teams"}
	cmd.AddCommand(newCampaignApplyCommand(), newCampaignExportCommand())
	return cmd
}

type campaignApply struct {
	eitherFlags
	confirm bool
}

func newCampaignApplyCommand() *cobra.Command {
	var apply campaignApply
	cmd := &cobra.Command{
		Use:   "apply CAMPAIGN.yaml",
		Short: "Create a campaign, or change it to match its file",
		Long: "Create a campaign, or change it to match its file. A running server sees the change at once.\n" +
			"Its organizers must have accounts. A task comes into it by the key campaign in the task's file.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return apply.apply(cmd, args[0]) },
	}
	apply.register(cmd)
	cmd.Flags().BoolVar(&apply.confirm, "confirm", false,
		"go on even though the campaign becomes public or open, or its roster puts people out")
	cmd.Flags().BoolVar(&apply.server.json, "json", false, "print JSON")
	return cmd
}

func (a *campaignApply) apply(cmd *cobra.Command, path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	definition, err := taskfile.ParseCampaign(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	report := func(applied *campaigns.Applied, err error) error {
		if err != nil {
			return withConsequences(err)
		}
		return printResult(cmd, a.server.json, applied, func(w io.Writer, applied *campaigns.Applied) {
			printAppliedCampaign(w, definition.Slug, applied)
		})
	}
	onDatabase := func() error {
		return a.database.withServices(cmd, func(services *app.Services) error {
			edit := campaigns.Edit{Definition: definition, RefuseLoss: !a.confirm}
			return report(services.Campaigns.Apply(cmd.Context(), contest.Operator, edit))
		})
	}
	return a.run(cmd, onDatabase, func(c *client.Client) error {
		applied, err := c.ApplyCampaign(cmd.Context(), definition.Slug, file, a.confirm)
		return report((*campaigns.Applied)(applied), err)
	})
}

func printAppliedCampaign(w io.Writer, slug string, applied *campaigns.Applied) {
	switch {
	case applied.Created:
		fmt.Fprintf(w, "Created campaign %s.\n", slug)
	case len(applied.Changes) == 0:
		fmt.Fprintf(w, "Campaign %s is unchanged.\n", slug)
	default:
		fmt.Fprintf(w, "Changed campaign %s:\n", slug)
	}
	for _, change := range applied.Changes {
		fmt.Fprintln(w, " ", change)
	}
	for _, note := range applied.Consequences {
		fmt.Fprintln(w, "Note:", note)
	}
	if applied.Code != "" {
		fmt.Fprintf(w, "Teams enrol with the code %s.\n", applied.Code)
	}
	if applied.Invitation != "" {
		fmt.Fprintf(w, "It is private. People come in by this path on the server:\n  %s\n", applied.Invitation)
	}
}

func newCampaignExportCommand() *cobra.Command {
	var either eitherFlags
	cmd := &cobra.Command{
		Use:   "export SLUG",
		Short: "Print a campaign's file",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			campaign := client.Scope{Campaign: args[0]}
			return either.printDefinition(cmd, campaign, func(services *app.Services) ([]byte, error) {
				settings, err := services.Campaigns.Settings(cmd.Context(), contest.Operator, args[0])
				if err != nil {
					return nil, err
				}
				return settings.Marshal()
			})
		},
	}
	either.register(cmd)
	return cmd
}
