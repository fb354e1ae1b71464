package corpus

import (
	"regexp"
	"slices"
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

var (
	hump     = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	wordPart = regexp.MustCompile(`[\pL\d]+`)
	// fillers say nothing of a label's meaning, as in "Negative_Class" and "Other(e1,e2)".
	fillers = regexp.MustCompile(`^(?:ddi|rel|relation|interaction|class|label|pair|example|e1|e2)$`)
	// negativeWords are matched against what is left of a label, with a space between its parts.
	negativeWords = regexp.MustCompile(`^(?:(?:no|not|without)\b|non|not?(?:rel|int|assoc|ddi|link|effect)|` +
		`(?:n|f|nr|n a|nota|nothing|neutral|unknown)$)`)
)

// partsOf gives the parts of a name in lower case: "is_DDI" and "isDdi" both give "is" and "ddi".
func partsOf(name string) []string {
	name = hump.ReplaceAllString(strings.ReplaceAll(name, ".", ""), "$1 $2")
	return wordPart.FindAllString(strings.ToLower(name), -1)
}

// looksNegative reports whether a label that no list has may mean no relation: "not_interacting",
// "CPR:false" or "N", but not "Negative_Correlation". It is a reason to ask, and never decides.
func looksNegative(word string) bool {
	parts := slices.DeleteFunc(partsOf(word), fillers.MatchString)
	if len(parts) == 0 {
		return LabelKey(word) == "_"
	}
	last := parts[len(parts)-1]
	if isNoRelationWord(last) || slices.Contains(DoubtfulWords(), last) {
		return true
	}
	return negativeWords.MatchString(strings.Join(parts, " "))
}
