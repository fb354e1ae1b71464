package contest

import (
	"github.com/ddiboard/ddiboard/corpus"
)

// organizerWarnings are the warnings, and what the task's blind test download gives away. That tells of the gold.
func (s *scene) organizerWarnings(t *task) ([]string, error) {
	found, err := s.giveaways(t)
	if err != nil {
		return nil, err
	}
	var warnings []string
	for _, giveaway := range found {
		warnings = append(warnings, "The blind test download may give answers away. "+giveaway)
	}
	if len(found) > 0 {
		warnings = append(warnings, "The task keeps its pairs and their ids, because teams' runs name them. "+
			"For scores that you can trust, make a new task on a test split that teams have not seen.")
	}
	return append(s.warnings(t), warnings...), nil
}

// giveaways examines an own test split. The gold of a built-in one is public anyway.
func (s *scene) giveaways(t *task) ([]string, error) {
	if t.Origin.Builtin != "" {
		return nil, nil
	}
	key, err := s.answerKey(t, t.gold(corpus.Test))
	if err != nil {
		return nil, err
	}
	return key.split.Giveaways(), nil
}
