package corpus

import (
	"regexp"
	"slices"
	"strings"
)

// This file knows the fields in which a pair says yes or no beside its type.

var (
	flagName = regexp.MustCompile(`^(?:is|has)?(?:ddi|ppi|interact(?:s|ion|ing)?|rel(?:ation|ated)?|pos(?:itive)?|true)` +
		`(?:flag|label)?$`)
	negationName = regexp.MustCompile(`^(?:is|has)?neg(?:ated|ation|ative)?$`)
)

// isFlag reports whether a field says whether its pair interacts, as is_ddi="false" does.
func isFlag(name, value string) bool {
	return (saysYes(value) || saysNo(value)) && flagName.MatchString(strings.Join(partsOf(name), ""))
}

// negates reports whether a field is like negated="true". Some corpora count such a relation, and some do not.
func negates(name, value string) bool {
	return saysYes(value) && negationName.MatchString(strings.Join(partsOf(name), ""))
}

func saysYes(value string) bool {
	return slices.Contains([]string{"true", "1", "1.0", "yes", "t", "y"}, LabelKey(value))
}

func saysNo(value string) bool {
	return slices.Contains([]string{"false", "0", "0.0", "no", "f", "n"}, LabelKey(value))
}
