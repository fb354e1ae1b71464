package web

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/taskfile"
)

func TestATimeComesBackAsTheSameMoment(t *testing.T) {
	for typed, want := range map[string]string{
		"2027-03-14 23:59 AoE":           "2027-03-14 23:59 AoE",
		"2027-03-14 23:59:59 AoE":        "2027-03-14 23:59:59 AoE",
		"2027-03-14 09:00 Europe/Madrid": "2027-03-14 08:00 UTC",
		"2027-03-14T23:59:30Z":           "2027-03-14 23:59:30 UTC",
	} {
		moment, err := taskfile.ParseTime(typed)
		if err != nil {
			t.Fatal(err)
		}
		shown := timeInForm(moment)
		if again, err := taskfile.ParseTime(shown); shown != want || err != nil || !again.Equal(moment.Time) {
			t.Errorf("%s came back as %s, which is %v, %v", typed, shown, again, err)
		}
	}
}
