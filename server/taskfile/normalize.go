package taskfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/validate"
)

// The values that a definition may choose from.
var (
	Registrations = []contest.Registration{
		contest.RegistrationOpen, contest.RegistrationApproval, contest.RegistrationCode,
	}
	Splits    = []string{corpus.Test, corpus.Dev}
	Feedbacks = []contest.Feedback{
		contest.FeedbackNone, contest.FeedbackPublicShare, contest.FeedbackScores, contest.FeedbackErrors,
	}
	Rules = []board.Rule{board.Last, board.Best, board.Chosen}
)

const maxPhases = 20

// Normalize fills in the defaults and tidies the text, so that equal
// definitions compare equal. Its error lists all that is wrong, a line each.
func (d *Definition) Normalize() error {
	d.Registration = cmp.Or(d.Registration, contest.RegistrationOpen)
	problems := []error{
		CheckSlug(d.Slug),
		validate.Line("title", &d.Title, 1, 150),
		validate.Text("description", &d.Description, 0, 50_000),
		validate.Text("terms", &d.Terms, 0, 50_000),
		oneOf("kind", d.Kind, corpus.Kinds()),
		oneOf("registration", d.Registration, Registrations),
		d.None.normalize("none"),
		d.Labels.normalize("labels"),
		d.checkLabels(),
		d.normalizeChoices(),
		validate.Text("credit", &d.Credit, 0, 2000),
		d.normalizePublished(),
	}
	if d.Corpus.Builtin == "" && len(d.Corpus.Train) == 0 {
		problems = append(problems,
			errors.New("corpus is missing: name a built-in corpus, or give the files of your own"))
	}
	if len(d.Phases) == 0 || len(d.Phases) > maxPhases {
		problems = append(problems, fmt.Errorf("a task has from 1 to %d phases", maxPhases))
	}
	for i := range d.Phases {
		phase := &d.Phases[i]
		found := phase.normalize()
		if slices.ContainsFunc(d.Phases[:i], func(p Phase) bool { return p.Slug == phase.Slug }) {
			found = append(found, errors.New("another phase has the same slug"))
		}
		for _, problem := range found {
			if problem != nil {
				problems = append(problems, fmt.Errorf("phase %d (%.40s): %w", i+1, phase.Slug, problem))
			}
		}
	}
	return errors.Join(problems...)
}

// normalizeChoices checks what can be known of the kind's options without the files.
func (d *Definition) normalizeChoices() error {
	d.RankBy = strings.TrimSpace(d.RankBy)
	if !slices.Contains(corpus.Kinds(), d.Kind) {
		return nil // it is refused elsewhere
	}
	if d.RankBy == d.Kind.Measures()[0] {
		d.RankBy = "" // it is the default
	}
	if d.Corpus.Builtin != "" && (d.Directed != nil || d.MultiLabel != nil) {
		return errors.New("a built-in corpus keeps its relations as they are, so leave directed and multi_label out")
	}
	if d.Kind.GivesMentions() {
		d.GiveMentions = false // the kind says so already
	}
	if d.GiveMentions && !d.Kind.RelatesConcepts() {
		return fmt.Errorf("give_mentions would give away the answers of a task of kind %s", d.Kind)
	}
	// Load checks again, when it knows whether the gold tells of novelty.
	return scoring.CheckRankBy(corpus.Task{Kind: d.Kind, RankBy: d.RankBy, Novelty: true})
}

func (d *Definition) normalizePublished() error {
	if err := published.CheckReferences(d.Published); err != nil {
		return err
	}
	if len(d.Published) == 0 {
		d.Published = nil
	}
	for i := range d.Published {
		result := &d.Published[i]
		problem := errors.Join(
			validate.Line("system", &result.System, 1, 100),
			validate.Line("source", &result.Source, 0, 500),
		)
		if problem != nil {
			return fmt.Errorf("published result %d: %w", i+1, problem)
		}
	}
	return nil
}

func (p *Phase) normalize() []error {
	p.Split = cmp.Or(p.Split, corpus.Test)
	p.Feedback = cmp.Or(p.Feedback, contest.FeedbackNone)
	p.Counts = cmp.Or(p.Counts, board.Last)
	problems := []error{
		CheckSlug(p.Slug),
		oneOf("split", p.Split, Splits),
		oneOf("feedback", p.Feedback, Feedbacks),
		oneOf("counts", p.Counts, Rules),
		checkQuota("runs_total", p.RunsTotal),
		checkQuota("runs_per_day", p.RunsPerDay),
	}
	if p.Opens != nil && p.Closes != nil && !p.Opens.Before(p.Closes.Time) {
		problems = append(problems, errors.New("it closes before it opens"))
	}
	if p.LateUntil != nil && p.Closes == nil {
		problems = append(problems, errors.New("late_until needs a closing time, after which a run is late"))
	} else if p.LateUntil != nil && !p.LateUntil.After(p.Closes.Time) {
		problems = append(problems, errors.New("late_until must be after it closes; leave it out for no late runs"))
	}
	if p.Feedback == contest.FeedbackPublicShare && p.Split != corpus.Test {
		problems = append(problems, errors.New("only the test split has a public share"))
	}
	return problems
}

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// CheckSlug refuses a name that is not fit for an address.
func CheckSlug(slug string) error {
	if len(slug) > 60 || !slugPattern.MatchString(slug) {
		return fmt.Errorf("slug %.70q must be 1 to 60 lower-case letters, digits and hyphens", slug)
	}
	return nil
}

func checkQuota(name string, runs *int) error {
	if runs != nil && *runs < 1 {
		return fmt.Errorf("%s must be at least 1; leave it out for no limit", name)
	}
	return nil
}

func oneOf[T ~string](name string, value T, allowed []T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	names := make([]string, len(allowed))
	for i, a := range allowed {
		names[i] = string(a)
	}
	return fmt.Errorf("%s is %.40q, and must be one of %s", name, value, strings.Join(names, ", "))
}
