package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestAnUploadCanNameItsLayout(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team, file := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
		const page = "/tasks/sample/upload"
		team.Get(page).Has(`<option value="semeval">`).Lacks(`<option value="bio">`)
		for _, path := range []string{page, "/api/v1/tasks/sample/checks", "/api/v1/tasks/sample/runs"} {
			team.SubmitFiles(path, asRunFile(file), "layout", "bio").Expect(422).Has("has no layout", "semeval")
			team.SubmitFiles(path, asRunFile(file), "layout", "xml").Expect(422).Has("the file is not XML")
		}
		team.SubmitFiles(page, asRunFile(file), "layout", "xml").Has(`<option value="xml" selected>`)
		upload := contest.Upload{FileName: "run.txt", File: file, Layout: "xml"}
		if _, err := client.New(client.Server(s.URL)).Check(t.Context(), "sample", upload); err == nil {
			t.Error("the client did not pass the layout on")
		}
		team.SubmitFiles(page, asRunFile(file), "layout", "semeval").Expect(200).
			Has("<dt>Prediction</dt><dd>column 4 with column 5</dd>", `name="layout" value="semeval"`)
	})
}

// twoWayRun is right by its column "prediction". By its third, where 2011 had the answer, every pair interacts.
func twoWayRun(t *testing.T) []byte {
	t.Helper()
	file := []byte("e1,e2,checked,prediction\n")
	for line := range strings.Lines(string(servertest.SampleRun(t, "test", 0))) {
		fields := strings.Split(strings.TrimSpace(line), "|")
		file = fmt.Appendf(file, "%s,%s,1,%s\n", fields[1], fields[2], fields[4])
	}
	return file
}

func TestTheSameBytesAreAnotherRunOnlyIfTheyReadDifferently(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		task := course(closesAtTen, "runs_total: 5", "feedback: scores")
		s.Apply(strings.Replace(task, "classification", "detection", 1))
		team, file := s.Team("Alpha"), twoWayRun(t)
		recognised := team.Run("course", file)
		named := team.Run("course", file, "layout", "ddi2011")
		if recognised.Score.Ranking().FP != 0 || named.Score.Ranking().FP == 0 {
			t.Errorf("scored %+v as recognised, and %+v as named", recognised.Score.Ranking(), named.Score.Ranking())
		}
		for _, when := range []string{"in time", "late"} {
			for layout, want := range map[string]int64{"": recognised.ID, "table": recognised.ID, "DDI2011": named.ID} {
				repeat := servertest.Decode[contest.Receipt](team.Upload("course", file, "layout", layout).Expect(200))
				if repeat.ID != want || *repeat.Allowance.RunsLeft != 3 {
					t.Errorf("%s, layout %q gave run %d and %d runs left, want run %d and 3",
						when, layout, repeat.ID, *repeat.Allowance.RunsLeft, want)
				}
			}
			s.Clock.Advance(2 * time.Hour)
		}
	})
}
