package validate_test

import (
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/server/validate"
)

func TestCompareNames(t *testing.T) {
	want := []string{
		"ada", "Ada", "Ångström", "Émile", "Eve", "Łódź", "Øresund",
		"Team 0", "Team 2", "team 10", "Team 100", "Zoe", "Ωmega", "北京",
	}
	for i, a := range want {
		for j, b := range want {
			if got := validate.CompareNames(a, b); (got < 0) != (i < j) || (got == 0) != (i == j) {
				t.Errorf("CompareNames(%q, %q) = %d", a, b, got)
			}
		}
	}
	// One has a combining accent. Were they equal, their order would depend on the database's.
	twins := []string{"\u00e9", "e\u0301"}
	if slices.IsSortedFunc(twins, validate.CompareNames) {
		t.Error("names that read alike are not in the order of their bytes")
	}
}

func TestContains(t *testing.T) {
	for _, search := range []string{"", "émile", "ÉMILE", "e\u0301mile", "STRASSE", "100%"} {
		if !validate.Contains("Émile Straße 100%", search) {
			t.Errorf("%q is not found", search)
		}
	}
	if validate.Contains("Émile", "_") {
		t.Error("an underscore is found in a name that has none")
	}
}
