package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
)

func registerDetails(flags *pflag.FlagSet, d *contest.Details) {
	flags.StringVar(&d.Name, "name", "", "the run's name; by default the file's")
	flags.StringVar(&d.Description, "description", "", "how the system works, for the overview paper")
	flags.StringVar(&d.OutsideData, "outside-data", "", "data used beside the task's own")
	flags.StringVar(&d.Pretrained, "pretrained", "", "pretrained models used")
	flags.StringVar(&d.PaperURL, "paper-url", "", "the http or https address of the system's paper")
	flags.StringVar(&d.CodeURL, "code-url", "", "the http or https address of the system's code")
}

func newRunEditCommand() *cobra.Command {
	var (
		cmd   *cobra.Command
		typed contest.Details
	)
	given := func(flag string, value *string) *string {
		if cmd.Flags().Changed(flag) {
			return value
		}
		return nil
	}
	edit := func(c *client.Client, ctx context.Context, id int64) error {
		return c.EditRun(ctx, id, contest.DetailsChange{
			Name:        given("name", &typed.Name),
			Description: given("description", &typed.Description),
			OutsideData: given("outside-data", &typed.OutsideData),
			Pretrained:  given("pretrained", &typed.Pretrained),
			PaperURL:    given("paper-url", &typed.PaperURL),
			CodeURL:     given("code-url", &typed.CodeURL),
		})
	}
	cmd = newRunCommand("edit ID", "Change a run's name, description, declarations or links, at any time", edit)
	cmd.Example = "  ddiboard runs edit 12 --code-url https://example.org/alpha/svm"
	registerDetails(cmd.Flags(), &typed)
	cmd.MarkFlagsOneRequired("name", "description", "outside-data", "pretrained", "paper-url", "code-url")
	return cmd
}
