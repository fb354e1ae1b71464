package taskfile

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/ddiboard/ddiboard/server/roster"
)

// A Roster is a campaign file's: a list of addresses and domains, or text that was pasted from a spreadsheet.
type Roster roster.List

// UnmarshalYAML takes a domain without its "@" too, since YAML lets no plain word begin with one.
func (r *Roster) UnmarshalYAML(node *yaml.Node) error {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	var lists []roster.List
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return fmt.Errorf("line %d: roster is a list such as [ada@example.org, students.example.org]", item.Line)
		}
		text := item.Value
		if roster.IsDomain(text) {
			text = "@" + text
		}
		list, err := roster.Parse(text)
		if err != nil {
			return fmt.Errorf("line %d: %w", item.Line, err)
		}
		lists = append(lists, list)
	}
	merged, err := roster.Merge(lists...)
	*r = Roster(merged)
	return err
}

// MarshalYAML writes a list with an entry on each line.
func (r Roster) MarshalYAML() (any, error) {
	lines := make([]string, len(r))
	for i, entry := range r {
		lines[i] = entry.String()
	}
	return lines, nil
}
