package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
)

type loginCommand struct {
	serverFlags
	email     string
	withToken bool
}

type loggedIn struct {
	Server    client.Server `json:"server"`
	Email     string        `json:"email"`
	Team      string        `json:"team,omitempty"`
	ExpiresAt time.Time     `json:"expires_at"`

	CampaignTeams []contest.CampaignTeam `json:"campaign_teams,omitempty"`
}

func newLoginCommand() *cobra.Command {
	var l loginCommand
	cmd := &cobra.Command{
		Use:   "login --server URL (--email E | --with-token)",
		Short: "Log in to a server",
		Long: "Log in to a server, with a password or an API token from the terminal or standard input.\n" +
			"The token is kept in your config folder, and is sent to that server alone.\n" +
			"A script can set DDIBOARD_SERVER and DDIBOARD_TOKEN instead.",
		Example: "  ddiboard login --server https://ddi.example.org --email you@example.org\n" +
			"  ddiboard login --server https://ddi.example.org --with-token < token.txt",
		// noArgs would repeat the argument, which may be a secret.
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("login takes no argument: " +
					"name the server with --server, and give the password or token on standard input")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return l.report(cmd, l.run(cmd)) },
	}
	l.register(cmd)
	cmd.Flags().StringVar(&l.email, "email", "", "your account's email `address`")
	cmd.Flags().BoolVar(&l.withToken, "with-token", false, "read an API token in place of a password")
	return cmd
}

func (l *loginCommand) run(cmd *cobra.Command) error {
	saved, err := loadLogins()
	if err != nil {
		return err
	}
	c, err := l.savedClient(saved)
	if err != nil {
		return err
	}
	if err := l.authenticate(cmd, c); err != nil {
		return err
	}
	me, err := c.Me(cmd.Context())
	if err != nil {
		return err
	}
	token, err := c.TokenInUse(cmd.Context())
	if err != nil {
		return err
	}
	saved.Current, saved.Servers[c.Server] = c.Server, login{Token: c.Token, Given: l.withToken, AllowHTTP: c.AllowHTTP}
	if err := saved.save(); err != nil {
		return err
	}
	if os.Getenv("DDIBOARD_TOKEN") != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "DDIBOARD_TOKEN is set, and comes before this login.")
	}
	result := loggedIn{Server: c.Server, Email: me.Email, ExpiresAt: token.ExpiresAt, CampaignTeams: me.CampaignTeams}
	if me.Team != nil {
		result.Team = me.Team.Name
	}
	return printResult(cmd, l.json, result, printLoggedIn)
}

// authenticate gives the client a new token.
func (l *loginCommand) authenticate(cmd *cobra.Command, c *client.Client) error {
	if l.email == "" && !l.withToken {
		return fmt.Errorf("pass --email or --with-token; if you have no account, make one at %s/register", c.Server)
	}
	// Refuse before the secret is typed.
	if err := c.CheckPrivate(); err != nil {
		return err
	}
	if l.withToken {
		text, err := readSecret(cmd, "Token: ")
		if err == nil {
			c.Token, err = parseToken(text)
		}
		return err
	}
	password, err := readSecret(cmd, fmt.Sprintf("Password at %s: ", c.Server))
	if err != nil {
		return err
	}
	if password == "" {
		return errors.New("no password was given: type it at a terminal, or send it on standard input")
	}
	return c.LogIn(cmd.Context(), l.email, password)
}

func printLoggedIn(w io.Writer, l loggedIn) {
	fmt.Fprintf(w, "Logged in to %s as %s, until %s.\n", l.Server, l.Email, timeText(l.ExpiresAt))
	if l.Team == "" && len(l.CampaignTeams) == 0 {
		fmt.Fprintf(w, "Runs belong to teams: create one at %s/team, or open a team's invitation link.\n", l.Server)
	}
	if l.Team != "" {
		fmt.Fprintln(w, "Team:", terminalText(l.Team))
	}
	for _, in := range l.CampaignTeams {
		fmt.Fprintf(w, "Team in %s: %s\n", terminalText(in.Campaign), terminalText(in.Team))
	}
}
