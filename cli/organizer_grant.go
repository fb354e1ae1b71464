package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/api/wire"
)

type grantCommand struct {
	serverTaskFlags
	grant         wire.NewGrant
	phase, remove string
	confirm       bool
}

func newGrantCommand() *cobra.Command {
	var g grantCommand
	cmd := &cobra.Command{
		Use:   "grant --task T TEAM",
		Short: "Give one team extra runs or time, or take them back",
		Example: "  ddiboard grant --task ddi2013 Alpha --runs 2\n" +
			"  ddiboard grant --task ddi2013 Alpha --closes '2027-03-15 23:59 AoE'\n" +
			"  ddiboard grant --task ddi2013 Alpha --remove time",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if gives := g.grant != (wire.NewGrant{}); gives == (g.remove != "") {
				return errors.New("give --runs, --closes or both; or else --remove")
			}
			if g.remove != "" && g.remove != "runs" && g.remove != "time" {
				return errors.New("--remove is runs or time")
			}
			return g.withTask(cmd, func(c *client.Client) error { return g.run(cmd, c, args[0]) })
		},
	}
	g.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&g.phase, "phase", "", phaseUsage)
	flags.IntVar(&g.grant.Runs, "runs", 0, "the team's extra runs in all, spent or not")
	flags.StringVar(&g.grant.Closes, "closes", "", "the team's deadline: a `time` with its zone")
	flags.StringVar(&g.remove, "remove", "", "take back the extra runs or time: `runs|time`")
	flags.BoolVar(&g.confirm, "confirm", false, confirmUsage)
	return cmd
}

func (g *grantCommand) run(cmd *cobra.Command, c *client.Client, name string) error {
	phase, err := phaseOf(cmd, c, g.task, g.phase)
	if err != nil {
		return err
	}
	teams, err := findTeams(cmd, c, client.Scope{Task: g.task}, name)
	if err != nil {
		return err
	}
	g.grant.TeamID = teams[0].ID
	if g.remove != "" {
		err = c.RemoveGrant(cmd.Context(), g.task, phase, g.grant.TeamID, g.remove, g.confirm)
	} else {
		err = c.Grant(cmd.Context(), g.task, phase, g.grant, g.confirm)
	}
	if err != nil {
		return withConsequences(err)
	}
	desk, err := c.Desk(cmd.Context(), g.task)
	if err != nil {
		return err
	}
	held := wire.Grant{Phase: phase, TeamID: g.grant.TeamID, Team: teams[0].Name}
	isTheirs := func(other wire.Grant) bool { return other.Phase == phase && other.TeamID == held.TeamID }
	if i := slices.IndexFunc(desk.Grants, isTheirs); i >= 0 {
		held = desk.Grants[i]
	}
	return printResult(cmd, g.json, held, printGrant)
}

func printGrant(w io.Writer, grant wire.Grant) {
	var parts []string
	switch {
	case grant.Runs == 1:
		parts = append(parts, "1 extra run")
	case grant.Runs > 1:
		parts = append(parts, fmt.Sprint(grant.Runs, " extra runs"))
	}
	if grant.Closes != nil {
		parts = append(parts, "time until "+timeText(*grant.Closes))
	}
	if parts == nil {
		parts = append(parts, "nothing extra")
	}
	fmt.Fprintf(w, "In phase %s, %s has %s.\n", grant.Phase, terminalText(grant.Team), strings.Join(parts, " and "))
}
