package runs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const (
	desk      = "/organize/tasks/course"
	closes    = "closes: 2027-03-02 00:00 UTC"
	lateUntil = "late_until: 2027-03-05 00:00 UTC"
)

// A class is a server with the task course, its lecturer and three teams.
type class struct {
	*servertest.Server
	lecturer, alpha, beta, gamma *servertest.Client

	t *testing.T
}

func courseFile(settings ...string) string {
	const file = "{slug: course, title: Course, kind: classification, corpus: sample, phases: [{slug: main, %s}]}"
	return fmt.Sprintf(file, strings.Join(settings, ", "))
}

// inClass runs a test on each database, with a phase that has these settings.
func inClass(t *testing.T, settings []string, test func(*testing.T, *class)) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		s.HoldToDocument()
		s.Apply(courseFile(settings...))
		test(t, &class{s, s.Organizer(), s.Team("Alpha"), s.Team("Beta"), s.Team("Gamma"), t})
	})
}

// moveTo sets the clock to just before a time in March, so that lateness rounds up to it.
func (c *class) moveTo(day, hour int) {
	then := time.Date(2027, time.March, day, hour, 0, 0, 0, time.UTC)
	c.Clock.Advance(then.Sub(c.Clock.Now()) - time.Second/2)
}

func (c *class) file(misses int) []byte { return servertest.SampleRun(c.t, "test", misses) }

func (c *class) send(team *servertest.Client, misses int) contest.Receipt {
	c.t.Helper()
	return team.Run("course", c.file(misses))
}

func (c *class) run(viewer *servertest.Client, id int64) contest.RunView {
	c.t.Helper()
	return servertest.Decode[contest.RunView](viewer.Get(fmt.Sprint("/api/v1/runs/", id)).Expect(200))
}

func (c *class) review() contest.Review {
	c.t.Helper()
	return servertest.Decode[contest.Review](c.lecturer.Get("/api/v1/tasks/course/review").Expect(200))
}
