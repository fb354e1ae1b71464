package taskfile

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
)

const course = `slug: course
title: "Drugs: spring term"
kind: classification
corpus: {train: data/train, test: data/test.zip}
description: |
  Two
  lines.
phases:
  - slug: evaluation
    opens: 2027-03-01T00:00:00Z
    closes: 2027-03-14 23:59 AoE
    runs_total: 5
`

func TestAFileSurvivesExportAndTheWaysPeopleSaveIt(t *testing.T) {
	want, err := Parse([]byte(course))
	if err != nil {
		t.Fatal(err)
	}
	p := want.Phases[0]
	if p.Feedback != contest.FeedbackNone || p.Counts != board.Last || p.Split != "test" || p.RunsPerDay != nil {
		t.Errorf("defaults: %+v", p)
	}
	exported, err := want.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"exported": string(exported),
		"windows":  "\ufeff" + strings.ReplaceAll(course, "\n", "\r\n"),
		"markers":  "---\n" + course + "---\n",
	} {
		if got, err := Parse([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"runs_total", "run_total", "line 12: unknown key run_total"},
		{"runs_total: 5", "runs_total: 0", "leave it out for no limit"},
		{"00:00:00Z", "00:00:00", "line 10: \"2027-03-01T00:00:00\" has no time zone"},
		{"runs_total: 5", "runs_total: 010", `line 12: write the quota "010" as a whole number`},
		{"runs_total: 5", "runs_per_day: 1.000", `line 12: write the quota "1.000"`},
		{"runs_total: 5", "runs_total: '5'", "no quotes"},
		{"  - slug", "    slug", "line 9: phases is a list"},
		{"  - slug", "\t- slug", "not tabs"},
		{`"Drugs: spring term"`, "Drugs: spring term", "quote text"},
		{`"Drugs: spring term"`, "[draft]", "line 2: expected text"},
		{"2027-03-14", "2027-02-14", "closes before it opens"},
		{"classification", "ranking", "detection, classification, entities"},
		{"train: data/train, ", "", "{train: PATH, dev: PATH, test: PATH}"},
		{"slug: course", "slug: My Course", "lower-case"},
		{"runs_total: 5", "runs_total: 5\n---\nslug: other", "one task"},
	} {
		_, err := Parse([]byte(strings.Replace(course, c.from, c.to, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: error %v lacks %q", c.to, err, c.want)
		}
	}
}

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		"2027-03-14 23:59 AoE":           "2027-03-15T11:59:00Z",
		"2027-03-14T23:59:30+02:00":      "2027-03-14T21:59:30Z",
		"2027-03-14 12:00 utc":           "2027-03-14T12:00:00Z",
		"2027-07-01 12:00 Europe/Madrid": "2027-07-01T10:00:00Z",
		"2027-03-14 12:00 -05:00":        "2027-03-14T17:00:00Z",
		"2027-03-14 12:00 CST":           "",
		"2027-03-14":                     "",
		"2027-03-28 02:30 Europe/Madrid": "", // skipped by the clocks
		"2027-10-31 02:30 Europe/Madrid": "", // happens twice
	} {
		got, err := ParseTime(text)
		if (err != nil) != (want == "") || err == nil && got.Format(time.RFC3339) != want {
			t.Errorf("%s: got %v, %v; want %q", text, got, err, want)
		}
	}
}
