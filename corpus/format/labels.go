package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file knows the fields in which XML and JSON give a label, or say yes or no beside one.

// addLabelled adds a relation whose label may be in any of several fields, the
// likeliest first. A flag that says yes gives way to a type beside it.
func (d *Document) addLabelled(r RawRelation, fields ...string) {
	for _, field := range fields {
		word := strings.TrimSpace(field)
		label := string(r.Label)
		switch {
		case word == "":
		case label == "":
			r.Label = corpus.Label(word)
		case strings.EqualFold(word, "true"):
		case corpus.IsRelationWord(label):
			r.Label = corpus.Label(word)
			r.Affirmed = true
		case strings.EqualFold(word, "false") && !r.Affirmed:
			r.Label = corpus.Label(word)
		case strings.EqualFold(label, "false"):
		case !corpus.IsRelationWord(word) && !corpus.IsNoRelationWord(word) && !strings.EqualFold(word, label):
			d.noteUnread(fmt.Sprintf("the label %.40q of a pair, beside %.40q", word, label))
		}
	}
	if r.Label == "?" {
		r.Label = corpus.None
		r.Unlabelled = true
	}
	// Without the flag, a label that ends in (e2,e1) is a type of its own.
	if label, reversed, directed := CutDirection(string(r.Label)); r.Directed && directed {
		r.Label = corpus.Label(label)
		if reversed {
			r.E1, r.E2 = r.E2, r.E1
		}
	}
	d.Relations = append(d.Relations, r)
}

// mentionType takes the values of a mention's fields "type" and "label".
func (d *Document) mentionType(typeField, labelField string) string {
	if typeField != "" && labelField != "" && !strings.EqualFold(typeField, labelField) {
		d.noteUnread(`the "label" of a mention, beside its "type"`)
	}
	return cmp.Or(typeField, labelField)
}

var (
	flagName = regexp.MustCompile(
		`^(?:is|has)?(?:ddi|ppi|interact(?:s|ion|ing)?|rel(?:ation|ated)?|pos(?:itive)?|true)(?:flag|label)?$`)
	negationName = regexp.MustCompile(`^(?:is|has)?neg(?:ated|ation|ative)?$`)
)

// isFlag reports whether a field says whether its pair is related, as is_ddi="false" does.
func isFlag(name, value string) bool {
	return (saysYes(value) || saysNo(value)) && flagName.MatchString(bareName(name))
}

// negates reports whether a field is like negated="true". Some corpora count such a relation, and some do not.
func negates(name, value string) bool {
	return saysYes(value) && negationName.MatchString(bareName(name))
}

// bareName gives "isddi" for both "is_DDI" and "isDdi".
func bareName(name string) string { return strings.Join(corpus.NameParts(name), "") }

func saysYes(value string) bool {
	return slices.Contains([]string{"true", "1", "1.0", "yes", "t", "y"}, corpus.LabelKey(value))
}

func saysNo(value string) bool {
	return slices.Contains([]string{"false", "0", "0.0", "no", "f", "n"}, corpus.LabelKey(value))
}
