package taskfile

import (
	"reflect"
	"strings"
	"testing"
)

const (
	untitledTask     = "slug: t\nkind: classification\nphases: [{slug: p}]\n"
	titledTask       = untitledTask + "title: T\ncorpus: {train: data}\n"
	titledCampaign   = "slug: c\ntitle: C\n"
	untitledCampaign = "slug: c\n"
)

func parseEither(file string) error {
	if strings.HasPrefix(file, untitledCampaign) {
		_, err := ParseCampaign([]byte(file))
		return err
	}
	_, err := Parse([]byte(file))
	return err
}

func TestTextThatYAMLWouldCutIsRefused(t *testing.T) {
	for file, want := range map[string]string{
		untitledTask + "title: Task #1\n":                             `line 4: YAML would take "#1" for a comment`,
		untitledTask + "title: Task #1":                               `"#1"`,
		untitledTask + "title: Task #1\r\ncorpus: sample\r\n":         `"#1"`,
		untitledTask + "title: Task # 2: genes\n":                     `"# 2: genes"`,
		untitledTask + "title: #1 task\ncorpus: sample\n":             `"#1 task"`,
		untitledTask + "title: !New task\n":                           `leave "!New" out of title`,
		untitledTask + "title: &Co task\n":                            `leave "&Co" out of title`,
		untitledTask + "corpus:\n  train: batch #2\n":                 "out of train",
		untitledTask + "corpus:\n  train:\n  - a\n  - b #2\n":         "line 7",
		titledTask + "description: Two\n  lines #2\n":                 "out of description",
		titledTask + "description: # Goal\n  Find them.\n":            `"# Goal"`,
		titledTask + "terms:\n  # Rules\n  Be fair.\n":                `"# Rules"`,
		titledTask + "credit: Grant #42\n":                            "out of credit",
		titledTask + "labels:\n- class #1\n- class #2\n":              "out of labels",
		titledTask + "none: [\n  class #0\n]\n":                       "out of none",
		titledTask + "published:\n- system: Run #3\n  f1: 0.5\n":      "out of system",
		titledTask + "published:\n- system: A\n  source: Report #7\n": "out of source",
		untitledCampaign + "title: Course #1\n":                       "out of title",
		titledCampaign + "contact: Slack #help\n":                     `"#help"`,
		titledCampaign + "contact: #help\n":                           `"#help"`,
		titledCampaign + "roster:\n- ada@example.org, Team #1\n":      "out of roster",
	} {
		if err := parseEither(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v lacks %q", file, err, want)
		}
	}
}

func TestCommentsAndQuotedTextAreKeptApart(t *testing.T) {
	const file = `#The spring course
slug: t #short
title: "Task #1" #quoted
kind: classification #typed
corpus: #ours
  train: data # 700 abstracts
labels: #those that count
  #the first
  - C#
  - b ## the second
none: [Other] #words
description: | #Markdown
  # Goal
  Track #1.
credit: &ours A lab # who made it
terms: *ours
published:
  - system: A
    f1: 0.5 #1
    source: # none yet
phases:
  - slug: p
    runs_total: 5 #max
`
	d, err := Parse([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	got := []string{d.Title, d.Corpus.Train[0], d.Labels[0], d.Labels[1], d.Description, d.Credit, d.Terms}
	want := []string{"Task #1", "data", "C#", "b", "# Goal\nTrack #1.", "A lab", "A lab"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
	d.Credit, d.Terms = "!New &Co", "#1"
	exported, err := d.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	if again, err := Parse(exported); err != nil || !reflect.DeepEqual(again, d) {
		t.Errorf("%s gave %+v, %v", exported, again, err)
	}
	if err := parseEither(titledCampaign + "roster:\n- ada@example.org #tutor\n"); err != nil {
		t.Error(err)
	}
}
