package corpus

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// LabelKey is what the spellings of one label share: "No-Relation" and "no relation" both give "no_relation".
// An accent gives the same key as one character with its letter, or as two.
func LabelKey(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(strings.TrimSpace(word)))
}

// FalseWords lists, as LabelKeys, how a flag says that a pair is not related.
func FalseWords() []string { return []string{"0", "0.0", "false", "no", "ddi_false"} }

// TrueWords lists, as LabelKeys, how a flag says that a pair is related.
func TrueWords() []string { return []string{"1", "1.0", "true", "yes", "ddi_true"} }

// NullWords lists, as LabelKeys, how programs write that there is no type.
func NullWords() []string { return []string{"none", "null", "nil"} }

// MissingWords lists, as LabelKeys, how data frames write an empty cell.
func MissingWords() []string { return []string{"nan", "na", "n/a", "<na>"} }

// NoRelationWords lists, as LabelKeys, the labels that mean no relation in a
// corpus and in a run, unless the task has a type of that name.
func NoRelationWords() []string { return noRelationWords }

// DoubtfulWords lists, as LabelKeys, the labels that mean no relation in some
// corpora and are a type in others. An import asks which. In a run they mean
// no relation, unless the task has a type of that name.
func DoubtfulWords() []string {
	return []string{"other", "others", "negative", "neg", LabelKey("-1")}
}

// RelationWords lists, as LabelKeys, the labels that mean a relation of no
// stated type, unless the task has a type of that name.
func RelationWords() []string { return relationWords }

// These are made once, since an import looks up every mention and pair in them.
var (
	noRelationWords = slices.Concat(FalseWords(), NullWords(), MissingWords(), []string{
		"o", "no_relation", "norelation", "no_rel", "norel", "non_relation", "not_related", "unrelated",
		"no_interaction", "nointeraction", "non_interaction", "non_interacting", "no_ddi", "non_ddi",
	})
	relationWords = append(TrueWords(), "positive", "pos")
)

// DeniesRelation is asked of a label that means no relation. It tells no_relation,
// which a flag cannot overrule, from null and other, which may only lack a type.
func DeniesRelation(label string) bool {
	key := LabelKey(label)
	return key == "neg" || key == "negative" || strings.Contains(key, "rel") || strings.Contains(key, "interact")
}

// IsRelationWord reports whether a word, in any spelling, is one of RelationWords.
func IsRelationWord(word string) bool { return slices.Contains(relationWords, LabelKey(word)) }

// IsNoRelationWord reports whether a word, in any spelling, is one of NoRelationWords.
func IsNoRelationWord(word string) bool { return slices.Contains(noRelationWords, LabelKey(word)) }

var (
	hump     = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	wordPart = regexp.MustCompile(`[\pL\d]+`)
	// fillers say nothing of a label's meaning, as in "Negative_Class" and "Other(e1,e2)".
	fillers = regexp.MustCompile(`^(?:ddi|rel|relation|interaction|class|label|pair|example|e1|e2)$`)
	// negativeWords are matched against what is left of a label, with a space between its parts.
	negativeWords = regexp.MustCompile(`^(?:(?:no|not|without)\b|non|not?(?:rel|int|assoc|ddi|link|effect)|` +
		`(?:n|f|nr|n a|nota|nothing|neutral|unknown)$)`)
)

// NameParts gives the parts of a name in lower case: "is_DDI" and "isDdi" both give "is" and "ddi".
func NameParts(name string) []string {
	name = hump.ReplaceAllString(strings.ReplaceAll(name, ".", ""), "$1 $2")
	return wordPart.FindAllString(strings.ToLower(name), -1)
}

// LooksNegative reports whether a label that no list has may mean no relation: "not_interacting",
// "CPR:false" or "N", but not "Negative_Correlation". It is a reason to ask, and never decides.
func LooksNegative(word string) bool {
	parts := slices.DeleteFunc(NameParts(word), fillers.MatchString)
	if len(parts) == 0 {
		return LabelKey(word) == "_"
	}
	last := parts[len(parts)-1]
	if IsNoRelationWord(last) || slices.Contains(DoubtfulWords(), last) {
		return true
	}
	return negativeWords.MatchString(strings.Join(parts, " "))
}
