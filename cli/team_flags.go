package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
)

// teamCommands are those that call a server.
func teamCommands() []*cobra.Command {
	return []*cobra.Command{
		newLoginCommand(), newLogoutCommand(),
		newDownloadCommand(), newSubmitCommand(), newRunsCommand(), newLeaderboardCommand(),
	}
}

// serverFlags are those of every command that calls a server.
type serverFlags struct {
	address         string
	allowHTTP, json bool
}

func (f *serverFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.address, "server", "", "the server's `URL`; by default that of the last login")
	flags.BoolVar(&f.allowHTTP, "allow-http", false, "send a password or token to another machine unencrypted")
	flags.BoolVar(&f.json, "json", false, "print JSON")
}

// savedClient returns a client with the token that is saved for its server, if any.
func (f *serverFlags) savedClient(saved *logins) (c *client.Client, err error) {
	server := saved.Current
	if f.address != "" {
		server, err = client.ParseServer(f.address)
	} else if server == "" {
		err = errors.New("no server is chosen: log in with `ddiboard login --server URL --email E`, or pass --server")
	}
	if err != nil {
		return nil, err
	}
	c = client.New(server)
	c.Token, c.AllowHTTP = saved.Servers[server].Token, f.allowHTTP || saved.Servers[server].AllowHTTP
	return c, nil
}

// environmentClient uses DDIBOARD_TOKEN, which has no flag because others can read a command line.
// It is nil unless that is set and the command is for DDIBOARD_SERVER.
func (f *serverFlags) environmentClient() (*client.Client, error) {
	if os.Getenv("DDIBOARD_TOKEN") == "" {
		return nil, nil
	}
	home, err := client.ParseServer(os.Getenv("DDIBOARD_SERVER"))
	if err != nil {
		return nil, fmt.Errorf("DDIBOARD_TOKEN is sent only to DDIBOARD_SERVER, so set that too: %w", err)
	}
	if server, err := client.ParseServer(f.address); err != nil || server != home {
		return nil, err
	}
	c := client.New(home)
	c.AllowHTTP = f.allowHTTP
	if c.Token, err = parseToken(os.Getenv("DDIBOARD_TOKEN")); err != nil {
		return nil, fmt.Errorf("DDIBOARD_TOKEN: %w", err)
	}
	return c, nil
}

func parseToken(text string) (string, error) {
	token := strings.TrimSpace(text)
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errors.New("that is not a token: copy one from your account page, with nothing around it")
	}
	return token, nil
}

// withClient runs do, and adds to its error what the user can do about it.
func (f *serverFlags) withClient(cmd *cobra.Command, do func(*client.Client) error) error {
	c, err := f.environmentClient()
	if err != nil {
		return err
	}
	fromEnvironment := c != nil
	if !fromEnvironment {
		saved, err := loadLogins()
		if err != nil {
			return err
		}
		if c, err = f.savedClient(saved); err != nil {
			return err
		}
	}
	return f.report(cmd, adviseLogin(do(c), c, fromEnvironment))
}
