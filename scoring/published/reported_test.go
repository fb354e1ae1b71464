package published

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestAnOrganizersResultsAreListedBestFirst(t *testing.T) {
	references := []Reference{
		{System: "A baseline", F1: 0.3, Precision: 0.2, Recall: 0.6},
		{System: " The winner ", F1: 0.641, Source: "An overview"},
	}
	if err := CheckReferences(references); err != nil {
		t.Fatal(err)
	}
	want := []Result{
		{System: "The winner", Kind: Reported, F1: 0.641, Citation: "An overview"},
		{System: "A baseline", Kind: Reported, F1: 0.3, Precision: 0.2, Recall: 0.6},
	}
	if got := FromReferences(references); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAFaultyReferenceIsRefusedByItsNumber(t *testing.T) {
	for want, faulty := range map[string]Reference{
		"names no system":             {F1: 0.5},
		"has no f1":                   {System: "a"},
		"64.1 is not between 0 and 1": {System: "a", F1: 64.1},
		"NaN is not between":          {System: "a", F1: math.NaN()},
		"both precision and recall":   {System: "a", F1: 0.5, Recall: 0.5},
		"more than 100 characters":    {System: strings.Repeat("é", 101), F1: 0.5},
	} {
		err := CheckReferences([]Reference{{System: "sound", F1: 1}, faulty})
		if err == nil || !strings.HasPrefix(err.Error(), "published result 2: ") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
