package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
)

func newUserCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "user", Short: "Manage accounts"}
	cmd.AddCommand(newUserAddCommand(), newUserResetCommand())
	return cmd
}

func newUserAddCommand() *cobra.Command {
	var (
		database  databaseFlags
		account   accounts.Account
		organizer bool
	)
	cmd := &cobra.Command{
		Use:   "add --email E --name N",
		Short: "Add an account, with its password from standard input",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if account.Password, err = readSecret(cmd, "Password: "); err != nil {
				return err
			}
			return database.withServices(cmd, func(services *app.Services) error {
				if err := services.Accounts.AddUser(cmd.Context(), contest.Operator, account, organizer); err != nil {
					return err
				}
				fmt.Fprintln(cmd.OutOrStdout(), "Added", account.Email)
				return nil
			})
		},
	}
	database.register(cmd)
	cmd.Flags().StringVar(&account.Email, "email", "", "the person's email `address`")
	cmd.Flags().StringVar(&account.Name, "name", "", "the person's name")
	cmd.Flags().BoolVar(&organizer, "organizer", false, "make the person an admin, who organizes every task")
	return cmd
}

func newUserResetCommand() *cobra.Command {
	var (
		either eitherFlags
		email  string
	)
	cmd := &cobra.Command{
		Use:   "reset --email E",
		Short: "Print a link that sets a new password, for an organizer who is locked out",
		Long: "Print a link that sets a new password, for an organizer who is locked out.\n" +
			"On a server with --oidc-only, the link logs them in, even while the provider is down.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			show := func(path string) {
				fmt.Fprintf(inert{cmd.OutOrStdout()}, "Open this path on the server within three days:\n  %s\n", path)
			}
			onDatabase := func() error {
				return either.database.withExistingServices(cmd, func(services *app.Services) error {
					secret, err := services.Accounts.ResetLink(cmd.Context(), contest.Operator, email)
					if err == nil {
						show("/reset/" + secret)
					}
					return err
				})
			}
			return either.run(cmd, onDatabase, func(c *client.Client) error {
				link, err := c.ResetLink(cmd.Context(), email)
				if err == nil {
					show(link.Path)
				}
				return err
			})
		},
	}
	either.register(cmd)
	cmd.Flags().StringVar(&email, "email", "", "the person's email `address`")
	return cmd
}
