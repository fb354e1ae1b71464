package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// refused reports whether err is the server's refusal of this kind.
func refused(err error, code contest.Code) bool {
	problem, ok := errors.AsType[*wire.Problem](err)
	return ok && problem.Code == code
}

// adviseLogin says how to mend a missing, expired or revoked token.
func adviseLogin(err error, c *client.Client, fromEnvironment bool) error {
	switch {
	case !refused(err, contest.Unauthenticated):
		return err
	case fromEnvironment:
		return fmt.Errorf("%w\nThe token is that of DDIBOARD_TOKEN. Make a new one at %s/account", err, c.Server)
	}
	return fmt.Errorf("%w\nRun: ddiboard login --server %s --email YOUR_ADDRESS", err, c.Server)
}

// report makes an error fit for the terminal. With --json it also prints the server's refusal.
func (f *serverFlags) report(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, client.ErrPlainHTTP) {
		err = fmt.Errorf("%w; use its https address or, on a network that you trust, pass --allow-http", err)
	}
	if problem, ok := errors.AsType[*wire.Problem](err); ok && f.json {
		err = errors.Join(err, printJSON(inert{cmd.OutOrStdout()}, problem))
	}
	return errors.New(inertText(err.Error()))
}
