package api_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

// Each test of this package, and the walk of every route, holds its answers to the document. These add the rest.

var parameter = regexp.MustCompile(`:\w+`)

func TestTheDocumentSaysWhichCallsNeedAToken(t *testing.T) {
	s := newSite(t)
	s.addCourse("feedback: errors")
	member, _ := s.team("Alpha")
	member.Run("course", servertest.SampleRun(t, "test", 1))
	known := strings.NewReplacer(":task", "course", ":campaign", "spring", ":split", "train", ":phase", "main")
	// These are for anyone only in a baseline's run.
	askLater := regexp.MustCompile(`/runs/1/(file|errors|errors.csv)$`)
	for _, route := range s.Routes() {
		path := parameter.ReplaceAllString(known.Replace(route.Path), "1")
		if !strings.HasPrefix(path, v1) || strings.Contains(path, "openapi") {
			continue
		}
		op := servertest.OperationAt(route.Method, path)
		if op == nil || op.Security == nil {
			t.Errorf("the document says nothing of the token of %s %s", route.Method, route.Path)
			continue
		}
		readsToken, needsToken := len(op.Security) > 0, len(op.Security) == 1
		without := s.Visitor().Do(route.Method, path, "", nil).Status
		if needsToken != (without == http.StatusUnauthorized) && !askLater.MatchString(path) {
			t.Errorf("%s has the security %v, and answers a visitor with %d", op.OperationID, op.Security, without)
		}
		stale := s.As("stale").Do(route.Method, path, "", nil).Status
		if readsToken != (stale == http.StatusUnauthorized) {
			t.Errorf("%s has the security %v, and answers a bad token with %d", op.OperationID, op.Security, stale)
		}
	}
	s.Visitor().Get(v1 + "/openapi.json").Has(`"security":[]`)
}

func TestTheDocumentHasTheAnswersToRangesAndTags(t *testing.T) {
	s := newSite(t)
	s.addCourse("feedback: errors")
	member, _ := s.team("Alpha")
	first := member.Run("course", servertest.SampleRun(t, "test", 1)).ID
	second := member.Run("course", servertest.SampleRun(t, "test", 2)).ID
	with := func(name, value string) *servertest.Client {
		c := s.As(s.host.Token)
		c.Header.Set(name, value)
		return c
	}
	for _, path := range []string{
		course + "/splits/train", course + "/splits/test/example-run", course + "/leaderboard?format=csv",
		course + "/definition", spring + "/definition", fmt.Sprint(v1, "/runs/", first, "/file"),
	} {
		with("If-None-Match", s.host.Get(path).Expect(200).Header.Get("ETag")).Get(path).Expect(304)
		with("If-Match", `"other"`).Get(path).Expect(412)
		with("Range", "bytes=1-2").Get(path).Expect(206)
		with("Range", "bytes=1-2,5-6").Get(path).Expect(206)
		with("Range", "bytes=99999999-").Get(path).Expect(416)
	}
	with("If-None-Match", s.host.Get(course+"/leaderboard").Header.Get("ETag")).Get(course + "/leaderboard").Expect(304)
	with("Range", "bytes=1-2").Get(mainPhase + "/archive").Expect(200)
	member.Get(fmt.Sprint(v1, "/compare?a=", first, "&b=", second)).Expect(200)
}

func TestTheDocumentHasTheAnswersToBadBodies(t *testing.T) {
	s := newSite(t)
	const teams = v1 + "/teams"
	s.host.Post(teams, "").Expect(400)
	s.host.Post(teams, "{").Expect(400)
	s.host.Post(teams, `{"name": 1}`).Expect(422)
	s.host.Post(teams, strings.Repeat(" ", 1<<20+1)).Expect(413)
	s.host.Post(teams, `{"name": "Alpha", "affiliation": null}`).Expect(201)
	if !servertest.Document().Components.Schemas.Map()["api.NewTeam"].Properties["affiliation"].Nullable {
		t.Error("the document does not say that a field which may be left out may be null")
	}
	s.host.Submit(teams, "name", "Alpha").Expect(415)
	if allowed := s.host.Put(teams, "{}").Expect(405).Header.Get("Allow"); allowed != "GET, POST" {
		t.Errorf("the methods of %s are %q", teams, allowed)
	}
	s.Visitor().Post(v1+"/auth/login", `{"email": "host@example.org", "password": "wrong"}`).Expect(401)
}
