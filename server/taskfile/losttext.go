package taskfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// This file refuses unquoted text of which YAML would silently drop a part.

// textKeys are those whose values are free text. After any other value, # can only begin a comment.
var textKeys = []string{
	"title", "description", "terms", "contact", "credit", "system", "source",
	"none", "labels", "train", "dev", "test", "roster",
}

// markdownKeys are those whose text may begin with a heading.
var markdownKeys = []string{"description", "terms"}

// likeText matches a comment that reads as the rest of a value: "#1", "#help", "# 2" or "# 2: genes".
var likeText = regexp.MustCompile(`^#+[^#\s]|^# \d+\s*($|[:,)-])`)

func checkNoTextIsLost(file []byte) error {
	var root yaml.Node
	if err := yaml.Unmarshal(file, &root); err != nil {
		return reword(err)
	}
	var mappings []*yaml.Node
	aliased := map[*yaml.Node]bool{}
	for nodes := []*yaml.Node{&root}; len(nodes) > 0; nodes = nodes[1:] {
		node := nodes[0]
		nodes = append(nodes, node.Content...)
		aliased[node.Alias] = true
		if node.Kind == yaml.MappingNode {
			mappings = append(mappings, node)
		}
	}
	for _, mapping := range mappings {
		for entry := range slices.Chunk(mapping.Content, 2) {
			if err := checkText(entry[0], entry[1], aliased); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkText checks a key's value, or each item of its list.
func checkText(key, value *yaml.Node, aliased map[*yaml.Node]bool) error {
	if !slices.Contains(textKeys, key.Value) {
		return nil
	}
	for _, text := range append([]*yaml.Node{value}, value.Content...) {
		if !isUnquoted(text) {
			continue
		}
		if mark := droppedMark(text, aliased); mark != "" {
			return fmt.Errorf("line %d: YAML would leave %.40q out of %s: put the text in quotes",
				text.Line, mark, key.Value)
		}
		before := text.HeadComment
		if text == value {
			before = cmp.Or(key.LineComment, before)
		}
		if comment := doubtfulComment(key.Value, before, text); comment != "" {
			const problem = "line %d: YAML would take %.40q for a comment, and leave it out of %s: " +
				"put the text in quotes, or the comment on a line of its own above the key"
			return fmt.Errorf(problem, text.Line, comment, key.Value)
		}
	}
	return nil
}

func isUnquoted(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Style&^yaml.TaggedStyle == 0
}

// droppedMark is a first word that YAML takes for a tag or an anchor, and that serves as neither.
func droppedMark(text *yaml.Node, aliased map[*yaml.Node]bool) string {
	switch {
	case text.Style == yaml.TaggedStyle && text.Tag != "!!str":
		return text.Tag
	case text.Anchor != "" && !aliased[text]:
		return "&" + text.Anchor
	}
	return ""
}

// doubtfulComment returns the comment before a text or after it, if that may have been meant as a part of it.
func doubtfulComment(key, before string, text *yaml.Node) string {
	switch {
	case key == "roster" && !strings.ContainsAny(text.Value, " \t,;"):
		return "" // an address alone has no team's name after it
	case text.Value == "" && likeText.MatchString(before):
		return before
	case text.Value != "" && before != "" && slices.Contains(markdownKeys, key):
		return before
	case likeText.MatchString(text.LineComment):
		return text.LineComment
	}
	return ""
}
