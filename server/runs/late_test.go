package runs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// expectBoard checks the lecturer's board, whose rows are written as "run 2, 3 h late" or "run 1".
func (c *class) expectBoard(want ...string) {
	c.t.Helper()
	var got []string
	for _, entry := range c.lecturer.Board("course", "").Entries {
		row := fmt.Sprint("run ", entry.RunID)
		if entry.Late > 0 {
			row += ", " + entry.Late.InWords() + " late"
		}
		got = append(got, row)
	}
	if !slices.Equal(got, want) {
		c.t.Errorf("the board has %q, want %q", got, want)
	}
}

func (c *class) grant(team *servertest.Client, until string) *servertest.Reply {
	c.t.Helper()
	return c.lecturer.Submit(desk+"/grants", "phase", "main", "team", fmt.Sprint(c.TeamID(team)), "closes", until)
}

func (c *class) removeTime(team *servertest.Client) error {
	return c.Tasks.RemoveGrant(c.t.Context(), contest.Operator, "course", "main", c.TeamID(team), tasks.ExtraTime)
}

func TestALateRunIsMarkedAndNeverDisplacesOneOnTime(t *testing.T) {
	for _, rule := range taskfile.Rules {
		t.Run(string(rule), func(t *testing.T) {
			inClass(t, []string{closes, lateUntil, "feedback: scores", "counts: " + string(rule)}, checkLateRuns)
		})
	}
}

func checkLateRuns(t *testing.T, c *class) {
	c.moveTo(2, 0)
	c.alpha.Get("/tasks/course/upload").Has("Late runs are taken until").Lacks("has passed")
	if onTime := c.send(c.alpha, 9); onTime.Late != 0 || onTime.Allowance.Late {
		t.Errorf("a run in the last second is late: %+v", onTime)
	}

	c.moveTo(2, 3)
	c.alpha.Get("/tasks/course/upload").Has("The deadline of phase main has passed", "takes late runs")
	checked := c.alpha.SubmitFiles("/tasks/course/upload",
		[]servertest.File{{Field: "file", Name: "run.txt", Content: c.file(1)}}, "do", "check")
	checked.Has("is marked as late").Press("Upload this run late").Expect(303)
	late := c.send(c.beta, 5)
	if late.Late != 3*60*60 || !late.Counted || !late.Allowance.Late {
		t.Errorf("Beta's only run is %d s late and counts: %t", late.Late, late.Counted)
	}
	c.expectBoard("run 3, 3 h late", "run 1")
	for _, path := range []string{"/runs/2", "/tasks/course/runs", "/tasks/course/leaderboard"} {
		c.alpha.Get(path).Has("3 h late")
	}
	c.lecturer.Get(desk + "/runs").Has("3 h late")
	c.lecturer.Get(desk).Has("Late runs", "by 3 h; counts", `href="/runs/1"`, `href="/runs/2"`)
	c.Visitor().Get("/tasks/course/leaderboard.csv").Has(",late_seconds\n", ",10800\n")
	both := c.review().LateRuns
	if len(both) != 2 || both[0].OnTime.ID != 1 || both[0].Late.ID != 2 || both[1].OnTime != nil {
		t.Errorf("the late results are %+v", both)
	}

	c.moveTo(5, 0)
	if last := c.send(c.beta, 4); last.Late.InWords() != "3 days" {
		t.Errorf("a run in the last second is %s late", last.Late.InWords())
	}
	c.Clock.Advance(time.Second)
	c.gamma.Upload("course", c.file(2)).Expect(403).Has("took late runs until 5 Mar 2027, 00:00 UTC")
	c.beta.Upload("course", c.file(4)).Expect(200)
	c.expectBoard("run 4, 3 days late", "run 1")
}

func TestTheDeadlineSettlesWhatWasSentInTime(t *testing.T) {
	inClass(t, []string{closes, lateUntil, "feedback: scores", "counts: chosen"}, func(t *testing.T, c *class) {
		c.alpha.Run("course", c.file(1), "pretrained", "BioBERT")
		c.send(c.alpha, 2)
		c.moveTo(2, 1)
		c.send(c.alpha, 3)
		again := servertest.Decode[contest.Receipt](c.alpha.Upload("course", c.file(1)).Expect(200))
		if again.Late != 0 || !strings.Contains(again.RepeatInWords(), "nothing changed") {
			t.Errorf("an on-time file, sent again, is %d s late: %s", again.Late, again.RepeatInWords())
		}
		c.alpha.Post("/api/v1/runs/1/choice", "{}").Expect(403).Has("stay as they were")
		c.alpha.Post("/api/v1/runs/2/withdrawal", "{}").Expect(403)
		c.alpha.Post("/api/v1/runs/3/choice", "{}").Expect(409)
		patch(c.alpha, `{"pretrained": ""}`).Expect(409)
		c.alpha.Get("/runs/1").Lacks("Withdraw the run", "Make this the run")
		c.alpha.Get("/runs/3").Has("Withdraw the run").Lacks("Make this the run")
		c.alpha.Post("/api/v1/runs/3/withdrawal", "{}").Expect(204)
		c.expectBoard("run 2")
	})
}

func TestLatenessFollowsTheTeamsOwnDeadline(t *testing.T) {
	inClass(t, []string{closes, lateUntil}, func(t *testing.T, c *class) {
		c.send(c.alpha, 9)
		c.grant(c.beta, "2027-03-02 04:00 UTC").Expect(303)
		c.moveTo(2, 3)
		c.send(c.gamma, 3)
		c.send(c.beta, 2)
		c.moveTo(2, 6)
		c.send(c.alpha, 1)
		if late := c.send(c.beta, 4).Late; late != 2*60*60 {
			t.Errorf("Beta is %d s past its extra time, want 2 hours", late)
		}
		c.expectBoard("run 3", "run 2, 3 h late", "run 1")

		// Time that is granted afterwards lessens the mark, or clears it.
		c.moveTo(6, 0)
		c.grant(c.gamma, "2027-03-02 02:00 UTC").Expect(303)
		c.grant(c.alpha, "2027-03-02 06:00 UTC").Has("late runs of Alpha become on time").Confirm().Expect(303)
		c.expectBoard("run 4", "run 3", "run 2, 1 h late")

		// Nothing makes a run later than its receipt said.
		servertest.Check(t, c.removeTime(c.alpha))
		servertest.Check(t, c.removeTime(c.beta))
		c.Apply(courseFile("closes: 2027-03-01 00:00 UTC"))
		c.expectBoard("run 3", "run 2, 1 h late", "run 1")

		moved := c.Apply(courseFile("closes: 2027-03-02 12:00 UTC", lateUntil))
		if !strings.Contains(fmt.Sprint(moved.Consequences), "late runs of Alpha, Beta become on time") {
			t.Errorf("moving the deadline tells %q", moved.Consequences)
		}
		c.expectBoard("run 4", "run 2", "run 5")
	})
}

func TestPublishingWaitsForLateRunsAndFixesTheirMarks(t *testing.T) {
	inClass(t, []string{closes, lateUntil}, func(t *testing.T, c *class) {
		c.moveTo(2, 3)
		c.send(c.alpha, 1)
		c.grant(c.alpha, "2027-03-02 01:00 UTC").Expect(303)
		c.lecturer.Get(desk).Lacks("Publish the results")
		c.lecturer.Submit(desk + "/phases/main/publish").Expect(409).Has("takes late runs until 5 Mar 2027")
		c.lecturer.Get(desk+"/settings").Has("2027-03-05 00:00 UTC").
			Press("Save", "phase0_late_until", "2027-03-02 02:00 UTC").Expect(303)
		c.lecturer.Submit(desk + "/phases/main/publish").Expect(303)

		c.lecturer.Get(desk+"/settings").Press("Save", "phase0_late_until", "2027-03-09 00:00 UTC").Expect(409)
		c.beta.Upload("course", c.file(2)).Expect(403)
		if err := c.removeTime(c.alpha); err == nil {
			t.Error("extra time was taken back from under a published mark")
		}
		c.expectBoard("run 1, 2 h late")
	})
}

func TestReleasingTheGoldEndsLateRunsForGood(t *testing.T) {
	for _, releasing := range []string{"course", "twin"} {
		inClass(t, []string{closes, lateUntil, "feedback: scores"}, func(_ *testing.T, c *class) {
			c.Apply(strings.Replace(courseFile("feedback: scores"), "course", "twin", 1))
			c.moveTo(2, 3)
			c.send(c.alpha, 1)
			release := "/organize/tasks/" + releasing + "/release"
			c.lecturer.Submit(release, "release", "true").Has("ends that for good").Confirm().Expect(303)
			c.lecturer.Submit(release, "release", "false").Expect(303)
			c.beta.Upload("course", c.file(0)).Expect(403).Has("its gold has been released")
			c.beta.Get("/tasks/course/upload").Has("No late runs are taken").Lacks("is marked as late")
			c.expectBoard("run 1, 3 h late")
		})
	}
}

func TestLateRunsKeepToTheQuota(t *testing.T) {
	inClass(t, []string{closes, lateUntil, "runs_per_day: 1"}, func(t *testing.T, c *class) {
		c.moveTo(2, 3)
		c.send(c.alpha, 1)
		c.alpha.Upload("course", c.file(2)).Expect(429).Has("It gets more on 3 Mar 2027")
		extra := tasks.Grant{Phase: "main", TeamID: c.TeamID(c.alpha), Runs: 1}
		servertest.Check(t, c.Tasks.Grant(t.Context(), contest.Operator, "course", extra))
		c.send(c.alpha, 2)
	})
}

func TestTheLastUploadIsThatOfAnyTeam(t *testing.T) {
	inClass(t, []string{closes, lateUntil}, func(t *testing.T, c *class) {
		expect := func(day int) {
			t.Helper()
			req, p, err := c.State.ReadPhase(t.Context(), contest.Operator, "course", "main")
			servertest.Check(t, err)
			if last := req.LastUpload(p); last.Day() != day {
				t.Errorf("the last upload is on %s, want %d March", last, day)
			}
		}
		c.grant(c.alpha, "2027-03-03 00:00 UTC").Expect(303)
		expect(5)
		c.grant(c.beta, "2027-03-07 00:00 UTC").Expect(303)
		expect(7)
		c.moveTo(6, 0)
		if run := c.send(c.beta, 1); run.Late != 0 || run.Allowance.LateUntil != nil {
			t.Errorf("a run within extra time is late: %+v", run)
		}
		c.alpha.Upload("course", c.file(1)).Expect(403)
	})
}

func TestLateUntilMustFollowADeadline(t *testing.T) {
	for settings, want := range map[string]string{
		lateUntil: "needs a closing time",
		closes + ", late_until: 2027-03-02 00:00 UTC": "must be after it closes",
	} {
		if _, err := taskfile.Parse([]byte(courseFile(settings))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s got %v, want an error with %q", settings, err, want)
		}
	}
}

func TestLatenessInWords(t *testing.T) {
	for late, want := range map[contest.Lateness]string{
		1: "1 s", 60: "1 min", 3599: "59 min", 3600: "1 h", 4200: "1 h 10 min", 90_000: "25 h",
		172_800: "2 days", 208_800: "2 days 10 h",
	} {
		if got := late.InWords(); got != want {
			t.Errorf("%d s are %q, want %q", late, got, want)
		}
	}
}
