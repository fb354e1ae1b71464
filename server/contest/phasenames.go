package contest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// A PhaseName names a phase among those of several tasks. Without Phase it is the task's default.
type PhaseName struct {
	Task, Phase string
}

// maxPhasesTogether bounds the work of one publication or kit.
const maxPhasesTogether = 100

// ParsePhaseNames reads names such as "names/evaluation", or "names" for a task's default phase.
func ParsePhaseNames(texts []string) []PhaseName {
	names := make([]PhaseName, len(texts))
	for i, text := range texts {
		names[i].Task, names[i].Phase, _ = strings.Cut(strings.TrimSpace(text), "/")
	}
	return names
}

// PhasesNamed finds at least one phase of a campaign, in the order given, and each once.
func (policy Policy) PhasesNamed(c *Campaign, names []PhaseName) ([]*Phase, error) {
	if len(names) == 0 || len(names) > maxPhasesTogether {
		return nil, Errorf(Invalid, "Choose at least one phase, and at most %d.", maxPhasesTogether)
	}
	var phases []*Phase
	for _, name := range names {
		p, err := policy.Phase(name.Task, name.Phase)
		if err != nil {
			return nil, err
		}
		if p.Task.Campaign != c {
			return nil, Errorf(Invalid, "Task %s is not in the campaign %s.", p.Task.Slug, c.Slug)
		}
		if !slices.Contains(phases, p) {
			phases = append(phases, p)
		}
	}
	return phases, nil
}

// OwnTasks are those of the campaign that are not built in.
func (c *Campaign) OwnTasks() []*Task {
	return slices.DeleteFunc(slices.Clone(c.Tasks), (*Task).IsBuiltin)
}

// FinalPhases names, of each own task that teams can see and that has its test split, the phase that a paper is
// about: its last blind one on that split, or else its default.
func (c *Campaign) FinalPhases(now time.Time) []PhaseName {
	var names []PhaseName
	for _, t := range c.OwnTasks() {
		if t.Draft || t.Gold(corpus.Test) == nil {
			continue
		}
		var final *Phase
		for _, p := range t.Phases {
			if p.Blind() && p.Split == corpus.Test && (final == nil || !p.start().Before(final.start())) {
				final = p
			}
		}
		names = append(names, PhaseName{t.Slug, cmp.Or(final, t.DefaultPhase(now)).Slug})
	}
	return names
}
