package taskfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/validate"
)

// Labels is a list of labels, as the corpus's files spell them.
type Labels []string

// UnmarshalYAML reads a list, or one label alone, as it is written: YAML would drop a label called null.
func (l *Labels) UnmarshalYAML(node *yaml.Node) error {
	notAList := fmt.Errorf("line %d: write labels as a list, such as [Other, \"CPR:3\"]", node.Line)
	if node.Kind == yaml.ScalarNode && !strings.Contains(node.Value, ",") {
		*l = Labels{node.Value}
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return notAList
	}
	for _, item := range node.Content {
		if item.Kind != yaml.ScalarNode {
			return notAList
		}
		*l = append(*l, item.Value)
	}
	return nil
}

// normalize sorts the labels, since their order means nothing.
func (l *Labels) normalize(key string) error {
	if len(*l) > corpus.MaxTypes {
		return fmt.Errorf("%s has %d labels, and may have at most %d", key, len(*l), corpus.MaxTypes)
	}
	for i := range *l {
		if err := validate.Text("label", &(*l)[i], 1, 200); err != nil {
			return fmt.Errorf("in %s, %w", key, err)
		}
	}
	slices.Sort(*l)
	*l = slices.Compact(*l)
	return nil
}

func (d *Definition) checkLabels() error {
	if d.Corpus.Builtin != "" && len(d.None)+len(d.Labels) > 0 {
		return errors.New("a built-in corpus keeps its labels, so leave none and labels out. " +
			"To choose among them, write its splits with ddiboard corpus export, and import those as your own corpus")
	}
	if d.Kind.Check() == nil && !d.Kind.AsksRelations() && len(d.None) > 0 {
		return fmt.Errorf("a task of kind %s has no relations, so leave none out, "+
			"and list the types that count in labels", d.Kind)
	}
	for _, word := range d.None {
		same := func(label string) bool { return corpus.LabelKey(label) == corpus.LabelKey(word) }
		if slices.ContainsFunc(d.Labels, same) {
			return fmt.Errorf("%q is in both none and labels: take it out of one", word)
		}
	}
	return nil
}
