// Package taskfile reads, checks and writes the definition of a task: what an
// organizer puts in TASK.yaml or types into the task's form. It does the same for
// a campaign, and loads the corpus that a definition names. It knows nothing of what is stored.
package taskfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
)

// MaxSize is the largest task file, in bytes.
const MaxSize = 1 << 20

// A Definition is all that an organizer decides about a task.
type Definition struct {
	Slug  string `yaml:"slug"`
	Title string `yaml:"title"`
	// Campaign is empty for the home campaign.
	Campaign string      `yaml:"campaign,omitempty"`
	Kind     corpus.Kind `yaml:"kind"`
	Corpus   Origin      `yaml:"corpus"`
	None     Labels      `yaml:"none,omitempty,flow"`
	Labels   Labels      `yaml:"labels,omitempty,flow"`
	// Directed and MultiLabel are nil where the files decide.
	Directed     *bool  `yaml:"directed,omitempty"`
	MultiLabel   *bool  `yaml:"multi_label,omitempty"`
	GiveMentions bool   `yaml:"give_mentions,omitempty"`
	RankBy       string `yaml:"rank_by,omitempty"`
	// Credit follows that of a built-in corpus.
	Credit       string                `yaml:"credit,omitempty"`
	Published    []published.Reference `yaml:"published,omitempty"`
	Draft        bool                  `yaml:"draft,omitempty"`
	Description  string                `yaml:"description,omitempty"`
	Registration contest.Registration  `yaml:"registration"`
	Terms        string                `yaml:"terms,omitempty"`
	Phases       []Phase               `yaml:"phases"`
}

// A Phase is the definition of a phase.
type Phase struct {
	Slug string `yaml:"slug"`
	// Was is the slug under which the phase is stored, if the sender knows it.
	Was    string `yaml:"-"`
	Split  string `yaml:"split"`
	Opens  *Time  `yaml:"opens,omitempty"`
	Closes *Time  `yaml:"closes,omitempty"`
	// LateUntil is nil unless runs are taken after Closes, and marked as late.
	LateUntil *Time `yaml:"late_until,omitempty"`
	// RunsTotal and RunsPerDay are nil where there is no limit.
	RunsTotal  *int             `yaml:"runs_total,omitempty"`
	RunsPerDay *int             `yaml:"runs_per_day,omitempty"`
	Feedback   contest.Feedback `yaml:"feedback"`
	Counts     board.Rule       `yaml:"counts"`
	Unranked   bool             `yaml:"unranked,omitempty"`
}

// Parse reads a task file and checks it.
func Parse(file []byte) (*Definition, error) {
	if len(file) <= MaxSize {
		if err := checkQuotaSpelling(file); err != nil {
			return nil, err
		}
	}
	var d Definition
	if err := decode(file, "task", &d); err != nil {
		return nil, err
	}
	return &d, d.Normalize()
}

// decode reads the file of a "task" or a "campaign". A misspelt key is an
// error: left out, it could silently lift a quota or a deadline.
func decode[T Definition | Campaign](file []byte, what string, into *T) error {
	if len(file) > MaxSize {
		return fmt.Errorf("a %s file may have at most %d bytes", what, MaxSize)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(file))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s file is empty", what)
	} else if err != nil {
		return reword(err)
	}
	var more yaml.Node
	if err := decoder.Decode(&more); !errors.Is(err, io.EOF) && (err != nil || more.Content[0].Tag != "!!null") {
		return fmt.Errorf("a %s file holds one %[1]s: put what follows --- in a file of its own", what)
	}
	return checkNoTextIsLost(file)
}

// Marshal writes the task file.
func (d *Definition) Marshal() ([]byte, error) { return encode(d) }

func encode[T Definition | Campaign](definition *T) ([]byte, error) {
	var file bytes.Buffer
	encoder := yaml.NewEncoder(&file)
	encoder.SetIndent(2)
	if err := encoder.Encode(definition); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return file.Bytes(), err
}
