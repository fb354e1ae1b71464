package taskfile

import (
	"slices"
	"strings"
	"testing"
)

func TestLabelsAreReadAsWritten(t *testing.T) {
	for written, want := range map[string]Labels{
		"[CPR:4, CPR:3, CPR:4]": {"CPR:3", "CPR:4"},
		"[null, no, 010, 1.0]":  {"010", "1.0", "no", "null"},
		"Other":                 {"Other"},
		"\n  - ' a, b '":        {"a, b"},
		"[]":                    nil,
		"":                      nil,
	} {
		file := []byte(course + "labels: " + written)
		for range 2 {
			d, err := Parse(file)
			if err != nil || !slices.Equal(d.Labels, want) {
				t.Fatalf("%s: got %+v, %v", file, d, err)
			}
			if file, err = d.Marshal(); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestFaultsOfLabelsAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		course + "none: Other, neg":                                       "line 13: write labels as a list",
		course + "labels: [CPR: 3]":                                       "line 13: write labels as a list",
		course + "labels: ['']":                                           "in labels, the label is missing",
		course + "none: [No-Link]\nlabels: [no link]":                     "both none and labels",
		strings.Replace(course, "classification", "entities\nnone: O", 1): "has no relations",
		strings.Replace(course, "{train: data/train, test: data/test.zip}",
			"sample\nlabels: int", 1): "built-in corpus keeps its labels",
	} {
		if _, err := Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v lacks %q", err, want)
		}
	}
}
