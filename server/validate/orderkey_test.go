package validate

import (
	"strings"
	"testing"
)

func TestOrderKeysSortAsNamesCompare(t *testing.T) {
	names := []string{"ada", "Ada", "Émile", "emile", "Zoe", "Team 2", "Team 10", "Łódź", "Команда", "北京", ""}
	for _, a := range names {
		for _, b := range names {
			if got, want := strings.Compare(OrderKey(a), OrderKey(b)), CompareNames(a, b); got != want {
				t.Errorf("the keys of %q and %q compare as %d, want %d", a, b, got, want)
			}
		}
	}
}
