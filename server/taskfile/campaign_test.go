package taskfile

import (
	"strings"
	"testing"
)

func TestACampaignFileIsRefusedWithItsCause(t *testing.T) {
	const head = "slug: spring\ntitle: Spring\n"
	for file, want := range map[string]string{
		"":                                             "the campaign file is empty",
		"slug: spring":                                 "title is missing",
		"slug: Spring\ntitle: Spring":                  "lower-case",
		"slug: home\nvisibility: private":              "home campaign cannot be private",
		head + "visiblity: private":                    "unknown key visiblity",
		head + "visibility: secret":                    "must be one of public, private",
		head + "registration: invited":                 "must be one of open, approval, code, roster",
		head + "roster: {a: b}":                        "line 3: roster is a list",
		head + "roster:\n- a@example.org\n- b@example": `line 5: line 1 of the roster: "b@example" is not an email`,
		head + "team_size: 0":                          "at least 1",
		head + "team_size: 010":                        `line 3: write "010" as a whole number`,
		head + "limits: {tasks: -1}":                   `line 3: write "-1" as a whole number`,
		head + "limits: {task: 1}":                     "must be one of tasks, stored_mib",
		head + "limits: 3":                             "line 3: limits has keys",
		head + "organizers: {a: b}":                    "line 3: organizers is a list",
		head + "---\n" + head:                          "holds one campaign",
	} {
		if _, err := ParseCampaign([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}
