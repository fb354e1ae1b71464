package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
)

type loggedOut struct {
	Server  client.Server `json:"server"`
	Revoked bool          `json:"revoked"`
}

func newLogoutCommand() *cobra.Command {
	var flags serverFlags
	cmd := &cobra.Command{
		Use:   "logout",
		Short: "End the login to a server",
		Long: "Forget a server's token, and revoke it if it came from a password. A token that was given\n" +
			"with --with-token may be in use elsewhere, and stays valid.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.report(cmd, logOut(cmd, &flags)) },
	}
	flags.register(cmd)
	return cmd
}

func logOut(cmd *cobra.Command, flags *serverFlags) error {
	saved, err := loadLogins()
	if err != nil {
		return err
	}
	c, err := flags.savedClient(saved)
	if err != nil {
		return err
	}
	if c.Token == "" {
		return fmt.Errorf("no login to %s is saved", c.Server)
	}
	result := loggedOut{Server: c.Server, Revoked: !saved.Servers[c.Server].Given}
	// The token leaves this machine even if the server is away.
	delete(saved.Servers, c.Server)
	if err := saved.save(); err != nil {
		return err
	}
	if result.Revoked {
		if err := c.LogOut(cmd.Context()); err != nil && !refused(err, contest.Unauthenticated) {
			const words = "%w\nThe token is forgotten here, but may still be valid. End it at %s/account"
			return fmt.Errorf(words, err, c.Server)
		}
	}
	return printResult(cmd, flags.json, result, func(w io.Writer, result loggedOut) {
		fmt.Fprintf(w, "Logged out of %s.\n", result.Server)
		if !result.Revoked {
			fmt.Fprintf(w, "The API token stays valid until you revoke it at %s/account\n", result.Server)
		}
	})
}
