// Package taskfile reads, checks and writes the definition of a task: what an
// organizer puts in TASK.yaml or types into the task's form. It knows nothing
// of what is stored.
package taskfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
)

// MaxSize is the largest task file, in bytes.
const MaxSize = 1 << 20

// A Definition is all that an organizer decides about a task.
type Definition struct {
	Slug         string               `yaml:"slug"`
	Title        string               `yaml:"title"`
	Kind         corpus.Kind          `yaml:"kind"`
	Corpus       Origin               `yaml:"corpus"`
	None         Labels               `yaml:"none,omitempty,flow"`
	Labels       Labels               `yaml:"labels,omitempty,flow"`
	Draft        bool                 `yaml:"draft,omitempty"`
	Description  string               `yaml:"description,omitempty"`
	Registration contest.Registration `yaml:"registration"`
	Terms        string               `yaml:"terms,omitempty"`
	Phases       []Phase              `yaml:"phases"`
}

// A Phase is the definition of a phase.
type Phase struct {
	Slug string `yaml:"slug"`
	// Was is the slug under which the phase is stored, if the sender knows it.
	Was    string `yaml:"-"`
	Split  string `yaml:"split"`
	Opens  *Time  `yaml:"opens,omitempty"`
	Closes *Time  `yaml:"closes,omitempty"`
	// RunsTotal and RunsPerDay are nil where there is no limit.
	RunsTotal  *int             `yaml:"runs_total,omitempty"`
	RunsPerDay *int             `yaml:"runs_per_day,omitempty"`
	Feedback   contest.Feedback `yaml:"feedback"`
	Counts     board.Rule       `yaml:"counts"`
	Unranked   bool             `yaml:"unranked,omitempty"`
}

// Origin is written as the name of a built-in corpus, or as two paths.
type Origin contest.Origin

type paths struct {
	Train string `yaml:"train"`
	Test  string `yaml:"test"`
}

// UnmarshalYAML reads either form.
func (o *Origin) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&o.Builtin)
	}
	var own paths
	if err := node.Decode(&own); err != nil || len(node.Content) != 4 || own.Train == "" || own.Test == "" {
		return fmt.Errorf("line %d: corpus is the name of a built-in corpus, or {train: PATH, test: PATH}", node.Line)
	}
	o.Train, o.Test = own.Train, own.Test
	return nil
}

// MarshalYAML writes the form that was read.
func (o Origin) MarshalYAML() (any, error) {
	if o.Builtin != "" {
		return o.Builtin, nil
	}
	return paths{o.Train, o.Test}, nil
}

// Parse reads a task file and checks it. A misspelt key is an error: left
// out, it could silently lift a quota or a deadline.
func Parse(file []byte) (*Definition, error) {
	if len(file) > MaxSize {
		return nil, fmt.Errorf("a task file may have at most %d bytes", MaxSize)
	}
	if err := checkQuotaSpelling(file); err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(file))
	decoder.KnownFields(true)
	var d Definition
	if err := decoder.Decode(&d); errors.Is(err, io.EOF) {
		return nil, errors.New("the task file is empty")
	} else if err != nil {
		return nil, reword(err)
	}
	var more yaml.Node
	if err := decoder.Decode(&more); !errors.Is(err, io.EOF) && (err != nil || more.Content[0].Tag != "!!null") {
		return nil, errors.New("a task file holds one task: put what follows --- in a file of its own")
	}
	return &d, d.Normalize()
}

// Marshal writes the task file.
func (d *Definition) Marshal() ([]byte, error) {
	var file bytes.Buffer
	encoder := yaml.NewEncoder(&file)
	encoder.SetIndent(2)
	if err := encoder.Encode(d); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return file.Bytes(), err
}
