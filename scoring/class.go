package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A class is a label as a small number: none, untyped, then the task's types.
type class uint16

const (
	// none is no relation, or the missing side of a missed or spurious annotation.
	none class = iota
	untyped
	firstType
)

func classCount(t corpus.Task) int { return int(firstType) + len(t.Types) }

func typeClass(t corpus.Task, name string) class { return classAmong(t.Types, name) }

// mentionTypes are those by which the mentions that a run finds are scored.
func mentionTypes(t *corpus.Task) []string {
	if t.Kind.AsksRelations() {
		return t.MentionTypes
	}
	return t.Types
}

func classAmong(types []string, name string) class {
	if i := slices.Index(types, name); i >= 0 {
		return firstType + class(i)
	}
	return untyped
}

func labelClass(t corpus.Task, label corpus.Label) class {
	switch {
	case label == corpus.None:
		return none
	case !t.Kind.Typed():
		return untyped
	}
	return typeClass(t, string(label))
}

func (c class) label(t corpus.Task) corpus.Label {
	switch c {
	case none:
		return corpus.None
	case untyped:
		return corpus.Untyped
	}
	return corpus.Label(t.Types[c-firstType])
}

// name is the class as people read it. It never repeats the name of a type.
func (c class) name(t corpus.Task) string {
	name := "none"
	switch {
	case c >= firstType:
		return t.Types[c-firstType]
	case c == untyped && t.Kind.AsksConcepts():
		name = "concept"
	case c == untyped && !t.Kind.Typed():
		name = t.Words().Relation
	case c == untyped:
		name = "untyped"
	}
	if slices.Contains(t.Types, name) {
		return "(" + name + ")"
	}
	return name
}

// shownClasses are in the order of tables: the types, untyped, none.
func shownClasses(t corpus.Task) []class {
	var all []class
	if t.Kind.Typed() {
		for i := range t.Types {
			all = append(all, firstType+class(i))
		}
	}
	return append(all, untyped, none)
}

// LabelNames lists the labels as a Mistake, a Confusion and a Filter name them.
func LabelNames(t corpus.Task) []string {
	var names []string
	for _, c := range shownClasses(t) {
		names = append(names, c.name(t))
	}
	return names
}
