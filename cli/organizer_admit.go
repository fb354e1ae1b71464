package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
)

type admitCommand struct {
	scopeFlags
	waiting, refuse bool
}

func newAdmitCommand() *cobra.Command {
	var a admitCommand
	cmd := &cobra.Command{
		Use:   "admit --task T [TEAM...]",
		Short: "Admit teams to a task or a campaign, or list those that ask",
		Example: "  ddiboard admit --task ddi2013\n" +
			"  ddiboard admit --task ddi2013 Alpha 'Team Beta'\n" +
			"  ddiboard admit --campaign spring-course --waiting",
		RunE: func(cmd *cobra.Command, names []string) error {
			if a.waiting && len(names) > 0 {
				return errors.New("name teams or pass --waiting, not both")
			}
			if a.refuse && !a.waiting && len(names) == 0 {
				return errors.New("name the teams to refuse")
			}
			return a.withScope(cmd, func(c *client.Client, in client.Scope) error {
				if !a.waiting && len(names) == 0 {
					return a.list(cmd, c, in)
				}
				return a.decide(cmd, c, in, names)
			})
		},
	}
	a.register(cmd)
	cmd.Flags().BoolVar(&a.waiting, "waiting", false, "take all the teams that wait for a decision")
	cmd.Flags().BoolVar(&a.refuse, "refuse", false, "shut the teams out")
	return cmd
}

func (a *admitCommand) list(cmd *cobra.Command, c *client.Client, in client.Scope) error {
	enrolments, err := c.Enrolments(cmd.Context(), in)
	if err != nil {
		return err
	}
	return printResult(cmd, a.json, enrolments, func(w io.Writer, enrolments []contest.Enrolment) {
		if len(enrolments) == 0 {
			fmt.Fprintf(w, "No team has enrolled in %s.\n", in)
		}
		for _, e := range enrolments {
			name := e.Team
			if e.Affiliation != "" {
				name += " (" + e.Affiliation + ")"
			}
			fmt.Fprintf(w, "%-8s  %s\n", e.State, terminalText(name))
		}
	})
}

// decide tells of the teams that it has dealt with, even if it then fails.
func (a *admitCommand) decide(cmd *cobra.Command, c *client.Client, in client.Scope, names []string) error {
	chosen, err := a.choose(cmd, c, in, names)
	if err != nil {
		return err
	}
	state, verb := contest.EnrolmentApproved, "Admitted"
	if a.refuse {
		state, verb = contest.EnrolmentRefused, "Refused"
	}
	for i := range chosen {
		if err := c.Decide(cmd.Context(), in, chosen[i].TeamID, state); err != nil {
			return fmt.Errorf("team %s: %w", chosen[i].Team, err)
		}
		chosen[i].State = state
		if !a.json {
			fmt.Fprintf(cmd.OutOrStdout(), "%s %s.\n", verb, terminalText(chosen[i].Team))
		}
	}
	return printResult(cmd, a.json, chosen, func(w io.Writer, chosen []contest.Enrolment) {
		if len(chosen) == 0 {
			fmt.Fprintln(w, "No team is waiting.")
		}
	})
}

func (a *admitCommand) choose(
	cmd *cobra.Command, c *client.Client, in client.Scope, names []string,
) ([]contest.Enrolment, error) {
	if a.waiting {
		enrolments, err := c.Enrolments(cmd.Context(), in)
		isDecided := func(e contest.Enrolment) bool { return e.State != contest.EnrolmentPending }
		return slices.DeleteFunc(enrolments, isDecided), err
	}
	teams, err := findTeams(cmd, c, in, names...)
	var chosen []contest.Enrolment
	for _, team := range teams {
		chosen = append(chosen, contest.Enrolment{TeamID: team.ID, Team: team.Name, Affiliation: team.Affiliation})
	}
	return chosen, err
}
