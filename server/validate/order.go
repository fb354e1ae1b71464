package validate

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// collators holds one for each caller at a time, since a collator keeps state.
var collators = sync.Pool{New: func() any { return collate.New(language.Und, collate.Numeric) }}

// CompareNames orders names as readers expect: "ada" before "Émile" before "Zoe",
// and "Team 2" before "Team 10". It is 0 only for equal strings.
func CompareNames(a, b string) int {
	collator := collators.Get().(*collate.Collator)
	defer collators.Put(collator)
	return cmp.Or(collator.CompareString(a, b), strings.Compare(a, b))
}

// Contains reports whether a name holds what was searched for, whatever the case of either.
func Contains(name, search string) bool { return strings.Contains(Fold(name), Fold(search)) }
