package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
)

// serverTaskFlags choose a task on a server.
type serverTaskFlags struct {
	serverFlags
	task string
}

func (f *serverTaskFlags) register(cmd *cobra.Command) {
	f.serverFlags.register(cmd)
	cmd.Flags().StringVar(&f.task, "task", "", "the task's `slug`; leave it out to see them all")
}

// withTask is withClient for a command that needs a task.
func (f *serverTaskFlags) withTask(cmd *cobra.Command, do func(*client.Client) error) error {
	return f.withClient(cmd, func(c *client.Client) error {
		if f.task != "" {
			return do(c)
		}
		list, err := c.Tasks(cmd.Context())
		if err != nil {
			return err
		}
		var tasks listing
		for _, task := range list.Tasks {
			tasks.add(task.Title, "  "+task.Slug, string(task.Kind))
		}
		var text strings.Builder
		tasks.print(&text)
		names := strings.TrimRight(text.String(), "\n")
		return fmt.Errorf("name a task with --task. %s has %d:\n%s", c.Server, len(list.Tasks), names)
	})
}

// admissionFlags are those of the commands that a task's terms and registration stand before.
type admissionFlags struct {
	serverTaskFlags
	acceptTerms, enrol bool
	code               string
}

func (f *admissionFlags) register(cmd *cobra.Command) {
	f.serverTaskFlags.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.acceptTerms, "accept-terms", false, "print the task's terms, and accept them")
	flags.BoolVar(&f.enrol, "enrol", false, "ask the organizers to admit your team")
	flags.StringVar(&f.code, "code", "", "enrol your team with the organizers' code")
}

// withAdmission is withTask, after accepting the terms and enrolling if the flags say so.
func (f *admissionFlags) withAdmission(cmd *cobra.Command, do func(*client.Client) error) error {
	return f.withTask(cmd, func(c *client.Client) (err error) {
		if f.acceptTerms {
			err = acceptTerms(cmd, c, f.task)
		}
		if err == nil && (f.enrol || f.code != "") {
			err = c.Enrol(cmd.Context(), f.task, f.code)
		}
		if err == nil {
			err = do(c)
		}
		if refused(err, contest.Forbidden) {
			// Advice is a courtesy: the refusal stands without it.
			if task, unknown := c.Overview(cmd.Context(), f.task); unknown == nil {
				err = fmt.Errorf("%w%s", err, admissionAdvice(c.Server, task))
			}
		}
		return err
	})
}

// acceptTerms prints the terms that the user has yet to accept, and accepts exactly those.
func acceptTerms(cmd *cobra.Command, c *client.Client, slug string) error {
	task, err := c.Overview(cmd.Context(), slug)
	if err != nil || !task.Access.NeedsTerms {
		return err
	}
	if err := c.AcceptTerms(cmd.Context(), task); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "You have accepted these terms of %s:\n\n%s\n\n", slug, task.Terms)
	return nil
}

// admissionAdvice lists what still stands between the user and a task, each on a new line.
func admissionAdvice(server client.Server, task *contest.Overview) (advice string) {
	if task.Access.OffRoster() {
		return "" // no flag helps, and the refusal has said what does
	}
	if task.Access.NeedsTerms {
		advice += "\n\n" + task.Terms + "\n\nTo accept these terms here, add --accept-terms."
	}
	switch {
	case !task.Access.NeedsEnrolment || task.Access.Enrolment == contest.EnrolmentRefused:
	case len(task.Allowances) == 0: // only teams have them
		const words = "\nTeams enrol in this task: create one at %s%s/team, or open a team's invitation link."
		advice += fmt.Sprintf(words, server, contest.CampaignView{Slug: task.CampaignName}.Path())
	case task.Access.Registration == contest.RegistrationCode:
		advice += "\nTo enrol your team here, add --code with the code that the organizers gave you."
	case task.Access.Enrolment != contest.EnrolmentPending:
		advice += "\nTo ask the organizers to admit your team, add --enrol."
	}
	return advice
}
