package corpus

import (
	"strings"
	"unicode"
)

// LabelKey is what the spellings of one label share: "No-Relation" and "no relation" both give "no_relation".
func LabelKey(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, strings.TrimSpace(word))
}

// NoRelationWords lists, as LabelKeys, the labels that mean no relation in a
// corpus and in a run, unless the task has a type of that name.
func NoRelationWords() []string {
	return []string{
		"0", "0.0", "false", "no", "none", "null", "nil", "na", "n/a", "<na>", "nan", "o", "ddi_false",
		"no_relation", "norelation", "no_rel", "norel", "non_relation", "not_related", "unrelated",
		"no_interaction", "nointeraction", "non_interaction", "non_interacting", "no_ddi", "non_ddi",
	}
}

// DoubtfulWords lists, as LabelKeys, the labels that mean no relation in some
// corpora and are a type in others. An import asks which. In a run they mean
// no relation, unless the task has a type of that name.
func DoubtfulWords() []string {
	return []string{"other", "others", "negative", "neg", LabelKey("-1")}
}

// RelationWords lists, as LabelKeys, the labels that mean a relation of no
// stated type, unless the task has a type of that name.
func RelationWords() []string {
	return []string{"1", "1.0", "true", "yes", "ddi_true", "positive", "pos"}
}
