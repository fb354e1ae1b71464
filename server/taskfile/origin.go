package taskfile

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
)

// Origin is written as the name of a built-in corpus, or as the paths of each split.
type Origin contest.Origin

// Equal reports whether both name the same corpus in the same way.
func (o Origin) Equal(other Origin) bool {
	return o.Builtin == other.Builtin &&
		slices.Equal(o.Train, other.Train) && slices.Equal(o.Dev, other.Dev) && slices.Equal(o.Test, other.Test)
}

// UnmarshalYAML reads either form.
func (o *Origin) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&o.Builtin)
	}
	malformed := fmt.Errorf("line %d: corpus is the name of a built-in corpus, or "+
		"{train: PATH, dev: PATH, test: PATH}, where dev and test may be left out and a PATH may be a list", node.Line)
	var splits map[string]yaml.Node
	if err := node.Decode(&splits); err != nil {
		return malformed
	}
	fields := map[string]*[]string{corpus.Train: &o.Train, corpus.Dev: &o.Dev, corpus.Test: &o.Test}
	for name, value := range splits {
		var written paths
		err := value.Decode(&written)
		if err != nil || fields[name] == nil || len(written) == 0 || slices.Contains(written, "") {
			return malformed
		}
		*fields[name] = written
	}
	if len(o.Train) == 0 {
		return malformed
	}
	return nil
}

// MarshalYAML writes the form that was read.
func (o Origin) MarshalYAML() (any, error) {
	if o.Builtin != "" {
		return o.Builtin, nil
	}
	return struct {
		Train paths `yaml:"train"`
		Dev   paths `yaml:"dev,omitempty"`
		Test  paths `yaml:"test,omitempty"`
	}{o.Train, o.Dev, o.Test}, nil
}

// paths are written as a list, or as one path alone.
type paths []string

func (p *paths) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*p = paths{node.Value}
		return nil
	}
	return node.Decode((*[]string)(p))
}

func (p paths) MarshalYAML() (any, error) {
	if len(p) == 1 {
		return p[0], nil
	}
	return []string(p), nil
}
