package validate_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/validate"
)

func TestALinkIsAWebAddress(t *testing.T) {
	for typed, want := range map[string]string{
		"":                                   "",
		" https://example.org/a?b=c%20d#e\n": "https://example.org/a?b=c%20d#e",
		"HTTP://example.org:8080/Paper":      "http://example.org:8080/Paper",
		"https://example.org/wiki/Fármaco":   "https://example.org/wiki/Fármaco",
	} {
		link := typed
		if err := validate.Link("link", &link); err != nil || link != want {
			t.Errorf("%q became %q (%v), want %q", typed, link, err, want)
		}
	}
	for typed, want := range map[string]string{
		"javascript:alert(1)":                             "starts with https://",
		"ftp://example.org/a":                             "starts with https://",
		"example.org/a":                                   "starts with https://",
		"//example.org/a":                                 "starts with https://",
		"https:example.org":                               "starts with https://",
		"https://":                                        "starts with https://",
		"https://example.org https://example.com":         "a space",
		"https://example\u200b.org":                       "invisible",
		"https://me:secret@example.org":                   "password",
		"https://example.org/" + strings.Repeat("a", 500): "at most 500",
	} {
		if err := validate.Link("link", &typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q got %v, want an error with %q", typed, err, want)
		}
	}
}
