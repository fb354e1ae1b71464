package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/api/wire"
)

func newAnnounceCommand() *cobra.Command {
	var scope scopeFlags
	cmd := &cobra.Command{
		Use:   "announce --task T TEXT",
		Short: "Announce something to the teams of a task or a campaign",
		Long: "Put an announcement on a task's or a campaign's page. A server with mail also sends it to the teams.\n" +
			"The text is Markdown. With - it comes from standard input.",
		Example: "  ddiboard announce --task ddi2013 'The test split is out.'\n" +
			"  ddiboard announce --campaign spring-course - < week-3.md",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := announcementText(cmd, args[0])
			if err != nil {
				return err
			}
			return scope.withScope(cmd, func(c *client.Client, in client.Scope) error {
				if err := c.Announce(cmd.Context(), in, text); err != nil {
					return err
				}
				return printResult(cmd, scope.json, wire.NewAnnouncement{Body: text},
					func(w io.Writer, _ wire.NewAnnouncement) { fmt.Fprintf(w, "Announced in %s.\n", in) })
			})
		},
	}
	scope.register(cmd)
	return cmd
}

func announcementText(cmd *cobra.Command, argument string) (string, error) {
	if argument != "-" {
		return argument, nil
	}
	// The server takes far less, and says how much.
	const most = 64 << 10
	text, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), most))
	return string(text), err
}
