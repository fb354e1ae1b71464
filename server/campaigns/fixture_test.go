package campaigns_test

import (
	"regexp"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestMain(m *testing.M) { servertest.Main(m) }

const (
	spring     = "/campaigns/spring"
	springFile = "slug: spring\ntitle: Text mining\norganizers: [lecturer@example.org]\n"
	private    = "visibility: private\n"
)

func onBoth(t *testing.T, test func(t *testing.T, s *servertest.Server)) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) { test(t, servertest.Start(t, at)) })
}

// startSpring makes the campaign spring with the task homework, and returns its organizer.
func startSpring(s *servertest.Server, settings string) *servertest.Client {
	lecturer := s.Person("Lecturer")
	s.ApplyCampaign(springFile + settings)
	s.Apply(taskIn("homework"))
	return lecturer
}

func taskIn(slug string) string {
	return "slug: " + slug + "\ntitle: Homework\ncampaign: spring\nkind: classification\ncorpus: sample\n" +
		"phases: [{slug: main, feedback: scores}]\n"
}

// found returns what the pattern's one group matches in a reply.
func found(t *testing.T, r *servertest.Reply, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.Text())
	if match == nil {
		t.Fatalf("nothing matches %s in\n%s", pattern, r.Text())
	}
	return match[1]
}

func leadsTo(t *testing.T, r *servertest.Reply, want string) {
	t.Helper()
	if got := r.Expect(303).Header.Get("Location"); got != want {
		t.Fatalf("led to %s, want %s", got, want)
	}
}
