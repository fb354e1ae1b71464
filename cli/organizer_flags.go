package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
)

// organizerCommands are those that always call a server.
func organizerCommands() []*cobra.Command {
	return []*cobra.Command{
		newAnnounceCommand(), newAdmitCommand(), newGrantCommand(), newPublishCommand(),
		newExportCommand(), newKitCommand(),
	}
}

// eitherFlags are those of a command that opens the database, unless it is told to call a server.
type eitherFlags struct {
	database databaseFlags
	server   serverFlags
}

func (f *eitherFlags) register(cmd *cobra.Command) {
	f.database.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.server.address, "server", "",
		"call the server at this `URL`, in place of opening the database; DDIBOARD_SERVER alone does not")
	flags.BoolVar(&f.server.allowHTTP, "allow-http", false, "send the token to another machine unencrypted")
}

// run goes by the command line alone: whoever also takes part may well have exported DDIBOARD_SERVER.
func (f *eitherFlags) run(cmd *cobra.Command, onDatabase func() error, onServer func(*client.Client) error) error {
	if !onCommandLine(cmd, "server") {
		return onDatabase()
	}
	for _, name := range []string{"data-dir", "database-url"} {
		if onCommandLine(cmd, name) {
			return fmt.Errorf("--server calls a server, and --%s opens a database: leave one out", name)
		}
	}
	// An empty address would stand for the last login's.
	if _, err := client.ParseServer(f.server.address); err != nil {
		return fmt.Errorf("--server: %w", err)
	}
	return f.server.withClient(cmd, onServer)
}

// printDefinition prints the file of a task or a campaign, which stored reads from the database.
func (f *eitherFlags) printDefinition(
	cmd *cobra.Command, of client.Scope, stored func(*app.Services) ([]byte, error),
) error {
	onDatabase := func() error {
		return f.database.withExistingServices(cmd, func(services *app.Services) error {
			file, err := stored(services)
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(file)
			return err
		})
	}
	return f.run(cmd, onDatabase, func(c *client.Client) error {
		var file bytes.Buffer
		if err := c.DownloadDefinition(cmd.Context(), &file, of); err != nil {
			return err
		}
		return printDownload(cmd.OutOrStdout(), &file)
	})
}

// scopeFlags are those of a command for one task or a whole campaign.
type scopeFlags struct {
	serverTaskFlags
	campaign string
}

func (f *scopeFlags) register(cmd *cobra.Command) {
	f.serverTaskFlags.register(cmd)
	cmd.Flags().StringVar(&f.campaign, "campaign", "", "a campaign's `slug`, in place of --task")
}

// withScope lets either flag on the command line overrule the other's variable.
func (f *scopeFlags) withScope(cmd *cobra.Command, do func(*client.Client, client.Scope) error) error {
	taskIsTyped, campaignIsTyped := onCommandLine(cmd, "task"), onCommandLine(cmd, "campaign")
	switch {
	case f.task != "" && f.campaign != "" && taskIsTyped == campaignIsTyped:
		return errors.New("give --task or --campaign, not both")
	case campaignIsTyped && f.campaign == "":
		return errors.New("--campaign is empty")
	case taskIsTyped || f.campaign == "":
		return f.withTask(cmd, func(c *client.Client) error { return do(c, client.Scope{Task: f.task}) })
	}
	return f.withClient(cmd, func(c *client.Client) error { return do(c, client.Scope{Campaign: f.campaign}) })
}

// phaseOf returns the phase that is named or, if none is, the task's default.
func phaseOf(cmd *cobra.Command, c *client.Client, task, named string) (string, error) {
	if named != "" {
		return named, nil
	}
	overview, err := c.Overview(cmd.Context(), task)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(overview.Phases, func(p contest.PhaseView) bool { return p.Default })
	if i < 0 {
		return "", errors.New("name a phase with --phase")
	}
	return overview.Phases[i].Slug, nil
}

// findTeams finds every name before anything is done, so that a misspelt one leaves nothing half done.
func findTeams(cmd *cobra.Command, c *client.Client, in client.Scope, names ...string) ([]contest.TeamView, error) {
	if in.Task != "" {
		task, err := c.Overview(cmd.Context(), in.Task)
		if err != nil {
			return nil, err
		}
		in.Campaign = task.CampaignName
	}
	var teams []contest.TeamView
	for _, name := range names {
		similar, err := c.Teams(cmd.Context(), in.Campaign, name)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(similar, func(team contest.TeamView) bool { return strings.EqualFold(team.Name, name) })
		if i < 0 {
			return nil, errNoTeam(name, similar)
		}
		teams = append(teams, similar[i])
	}
	return teams, nil
}

func errNoTeam(name string, similar []contest.TeamView) error {
	const few = 5
	var names []string
	for _, team := range similar[:min(len(similar), few)] {
		names = append(names, fmt.Sprintf("%q", team.Name))
	}
	if names == nil {
		return fmt.Errorf("there is no team %q", name)
	}
	return fmt.Errorf("there is no team %q; did you mean %s?", name, strings.Join(names, " or "))
}

const confirmUsage = "go on although the server asks you to confirm what would follow"

// withConsequences adds to a refusal, a server's or the database's, what is to be confirmed, and how.
func withConsequences(err error) error {
	var consequences []string
	if problem, ok := errors.AsType[*wire.Problem](err); ok {
		consequences = problem.Consequences
	}
	if refusal, ok := errors.AsType[*contest.Error](err); ok {
		consequences = refusal.Consequences
	}
	if len(consequences) == 0 {
		return err
	}
	return fmt.Errorf("%w\n  %s\nTo go on, pass --confirm", err, strings.Join(consequences, "\n  "))
}
