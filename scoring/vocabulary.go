package scoring

import (
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A word is the meaning of a value in a column of labels.
type word struct {
	class class
	// binary words, such as 0, 1.0 and true, also serve in the column that says
	// whether a pair interacts. There they mean yes, or else no.
	binary, yes bool
	// missing words, such as NaN, are how data frames write an empty cell.
	missing bool
}

// A vocabulary holds a task's labels and their aliases.
type vocabulary map[string]word

func newVocabulary(task corpus.Task) vocabulary {
	v := vocabulary{}
	for _, alias := range []string{"", "null", "none", "nan", "na"} {
		v[alias] = word{class: none, missing: alias == "nan" || alias == "na"}
	}
	if task.Kind != corpus.Entities {
		v.addRelationAliases(task)
	}
	// The corpus's own labels come last, and so before any alias.
	for _, spell := range []func(string) string{normalize, strings.TrimSpace} {
		for _, name := range task.Types {
			own := v[spell(name)]
			own.class, own.missing = labelClass(task, corpus.Label(name)), false
			v[spell(name)] = own
		}
	}
	return v
}

func (v vocabulary) addRelationAliases(task corpus.Task) {
	for _, alias := range []string{"negative", "other", "unrelated", "no_relation", "no_interaction"} {
		v[alias] = word{class: none}
	}
	for _, alias := range []string{"0", "false", "no"} {
		v[alias] = word{class: none, binary: true}
	}
	for _, alias := range []string{"1", "true", "yes"} {
		v[alias] = word{class: untyped, binary: true, yes: true}
	}
	v["positive"] = word{class: untyped}
	if task.Kind == corpus.Detection {
		// A system built for 2013 may send its types to a task that has none.
		for _, alias := range []string{"mechanism", "effect", "advise", "advice", "int"} {
			v[alias] = word{class: untyped}
		}
		return
	}
	for i, name := range task.Types {
		if spelling := normalize(name); spelling == "advise" || spelling == "advice" {
			v["advise"], v["advice"] = word{class: firstType + class(i)}, word{class: firstType + class(i)}
		}
	}
}

func normalize(value string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' {
			return '_'
		}
		return r
	}, strings.ToLower(value))
}

// longestLabel saves normalizing the sentences in a column of text.
const longestLabel = 64

func (v vocabulary) find(value string) (word, bool) {
	if w, ok := v[value]; ok || len(value) > longestLabel {
		return w, ok
	}
	spelling := normalize(value)
	if w, ok := v[spelling]; ok {
		return w, true
	}
	if bare, prefixed := strings.CutPrefix(spelling, "ddi_"); prefixed && bare != "" {
		w, ok := v[bare]
		return w, ok
	}
	if n, ok := parseNumber(value); ok {
		w, ok := v[strconv.FormatFloat(n, 'f', -1, 64)]
		return w, ok
	}
	return word{}, false
}

// parseNumber also takes a decimal comma.
func parseNumber(value string) (float64, bool) {
	if value == "" || !strings.Contains("+-.0123456789", value[:1]) {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
	return n, err == nil
}

// labelChoices lists what a run may write, for a message.
func labelChoices(task corpus.Task) string {
	if task.Kind == corpus.Detection {
		return "0 or 1"
	}
	return strings.Join(task.Types, ", ") + " or null"
}
