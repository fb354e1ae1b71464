package server_test

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// A world is a task under way, in which Alpha has sent runs 1 and 2, and Beta run 3.
type world struct {
	*servertest.Server
	people map[string]contest.Viewer
	// private is what only Alpha and organizers may see, and internal what only organizers may.
	private, internal []string
}

// newWorld makes the task course from the sample's text, with these labels as its test gold.
func newWorld(t *testing.T, at store.Location, feedback contest.Feedback, gold []corpus.Label) *world {
	t.Helper()
	w := &world{Server: servertest.Start(t, at).HoldToDocument()}
	sample, err := builtin.Find("sample")
	servertest.Check(t, err)
	own := &taskfile.Loaded{Task: sample.Task, Corpus: builtin.Sample()}
	own.Test = servertest.Relabelled(own.Test, gold...)
	definition, err := taskfile.Parse(
		[]byte(
			strings.Replace(course("counts: best", "feedback: "+string(feedback)), "sample", "{train: a, test: b}", 1),
		),
	)
	servertest.Check(t, err)
	servertest.ApplyOwn(t, w.Services, definition, own)
	w.Apply(
		strings.NewReplacer("slug: course", "slug: planned\ndraft: true", "Course", "A secret plan").
			Replace(course("feedback: scores")),
	)

	alpha, beta, organizer := w.Team("Alpha"), w.Team("Beta"), w.Organizer()
	w.people = map[string]contest.Viewer{
		"team":      w.Viewer(alpha),
		"rival":     w.Viewer(beta),
		"organizer": w.Viewer(organizer),
	}
	file := strings.ReplaceAll(string(servertest.SampleRun(t, "test", 3)), "|1|", " | 1 | ")
	alpha.Run("course", []byte(file))
	alpha.Run("course", servertest.SampleRun(t, "test", 11))
	beta.Run("course", servertest.SampleRun(t, "test", 7))
	organizer.Submit("/organize/tasks/course/gold/labels", "labels",
		corpus.Candidates(own.Test.Documents)[0].ID+" int", "note", "A secret fix").
		Expect(303)

	w.private = []string{
		" | 1 | ",
		servertest.Email("Member of Alpha"),
		"Member of Alpha",
		found(t, alpha.Get("/team"), `/join/(\w+)`),
	}
	w.internal = []string{servertest.Email("Organizer"), "A secret plan", "A secret fix"}
	return w
}

// as gives a new token each time, since some routes revoke the one in use.
func (w *world) as(t *testing.T, who string) *servertest.Client {
	t.Helper()
	if who == "visitor" {
		return w.Visitor()
	}
	person := w.people[who]
	person.TokenID = ""
	token, err := w.Accounts.NewAPIToken(t.Context(), person, "walk")
	servertest.Check(t, err)
	return w.As(token.Token)
}

// paths fills in a route's parameters, in every way that could show something.
func paths(route gin.RouteInfo) []string {
	path := strings.NewReplacer(":task", "course", ":split", "test", ":id", "1", ":phase", "main", ":file",
		"site.css", ":name", "svm",
		":campaign", "home", ":slug", "rules", ":secret", "guess", ":invitation", "guess", ":part", "runs").
		Replace(route.Path)
	all := []string{path}
	for ending, queries := range map[string][]string{
		"/compare":         {"a=1&b=3", "a=3&b=1&show=broken", "a=1&b=2"},
		"/leaderboard":     {"runs=all", "sort=f1", "cut=type:effect", "gold=2", "format=csv"},
		"/leaderboard.csv": {"runs=all&sort=f1", "gold=2"},
		"/tasks/:task":     {"as_team=1", "as_team=3"},
		"/runs/:id":        {"gold=2", "as_team=1"},
		"/breakdown":       {"gold=2"},
		"/:split":          {"format=jsonl", "format=tsv", "labels=true"},
	} {
		for _, query := range queries {
			if strings.HasSuffix(route.Path, ending) && route.Method == http.MethodGet {
				all = append(all, path+"?"+query)
			}
		}
	}
	return all
}

// send gives forms a body that would pass, so that only the policy can refuse them.
func send(c *servertest.Client, method, path string) *servertest.Reply {
	if method == http.MethodGet || method == http.MethodDelete {
		return c.Do(method, path, "", nil)
	}
	if !strings.HasPrefix(path, "/api/") {
		return c.Submit(
			path,
			"name",
			"x",
			"reason",
			"x",
			"state",
			"withdrawn",
			"email",
			servertest.Email("Member of Beta"),
			"team",
			"1",
			"body",
			"x",
			"phase",
			"main",
			"note",
			"x",
		)
	}
	return c.Do(method, path, "application/json", apiBody(path))
}

func (a audience) admits(who string) bool {
	return a == anyone || a == loggedIn && who != "visitor" ||
		who == "team" && (a == ownTeam || a == ownTeamAndOrganizers) || who == "organizer" && a >= ownTeamAndOrganizers
}

func audienceOf(t *testing.T, route gin.RouteInfo) audience {
	t.Helper()
	// A campaign's page has the audience of the home campaign's.
	path := cmp.Or(strings.TrimPrefix(route.Path, "/campaigns/:campaign"), "/")
	for audience, routes := range audiences {
		if slices.Contains(routes, route.Method+" "+path) {
			return audience
		}
	}
	t.Errorf("%s %s has no stated policy: add it to audiences", route.Method, route.Path)
	return anyone
}

// secretsFrom lists what must not reach a viewer, outside the text of a download.
func (w *world) secretsFrom(t *testing.T, who string, feedback contest.Feedback) []string {
	t.Helper()
	if who == "organizer" {
		return nil
	}
	secrets := slices.Clone(w.internal)
	if who != "team" {
		secrets = append(secrets, w.private...)
	}
	if who == "visitor" || feedback != contest.FeedbackErrors {
		secrets = append(secrets, `class="e1"`, `"segments"`, "false-negative,")
	}
	if feedback == contest.FeedbackNone {
		secrets = append(secrets, `"tp":`, `"rank":`, `"counted":true`, ">counts<", "95% interval")
	}
	return secrets
}

func TestEveryRouteKeepsThePolicy(t *testing.T) {
	t.Parallel()
	for _, feedback := range taskfile.Feedbacks {
		t.Run(string(feedback), func(t *testing.T) {
			t.Parallel()
			storetest.OnBoth(t, func(t *testing.T, at store.Location) {
				walk(t, newWorld(t, at, feedback, builtin.Sample().Test.PairLabels()), feedback)
			})
		})
	}
}

func walk(t *testing.T, w *world, feedback contest.Feedback) {
	type visit struct {
		who   string
		route gin.RouteInfo
		// order puts reading first, and last the changes that are allowed: the organizer's could lift a secret.
		order int
	}
	w.addSeminar()
	var visits []visit
	for i, who := range []string{"visitor", otherMember, otherOrganizer, "rival", "team", "organizer"} {
		for _, route := range w.Routes() {
			v := visit{who: who, route: route}
			if route.Method != http.MethodGet {
				if v.order = 1; audienceOf(t, route).admits(who) {
					v.order = 2 + i
				}
			}
			visits = append(visits, v)
		}
	}
	slices.SortStableFunc(visits, func(a, b visit) int { return cmp.Compare(a.order, b.order) })
	finalScore := w.as(t, "organizer").Board("course", "").Entries[0].Score
	// A secret that no answer ever holds would prove nothing.
	unseen := w.secretsFrom(t, "visitor", feedback)
	defer func() {
		if len(unseen) > 0 && feedback == contest.FeedbackNone {
			t.Errorf("nobody was shown %q", unseen)
		}
	}()
	for _, v := range visits {
		audience, client := audienceOf(t, v.route), w.as(t, v.who)
		for _, path := range paths(v.route) {
			reply := send(client, v.route.Method, path)
			refused := slices.Contains([]int{401, 403, 404}, reply.Status) ||
				strings.HasPrefix(reply.Header.Get("Location"), "/login")
			if reply.Status >= 500 || !audience.admits(v.who) && !refused ||
				v.who == "organizer" && audience >= organizers && v.order == 0 && reply.Status != 200 {
				t.Errorf("%s %s answers the %s with %d", v.route.Method, path, v.who, reply.Status)
			}
			if strings.Contains(path, "openapi") || v.who == "organizer" && reply.Status != 200 {
				continue
			}
			text := reply.Text()
			unseen = slices.DeleteFunc(unseen, func(secret string) bool { return strings.Contains(text, secret) })
			reply.Lacks("$argon2id$").Lacks(w.secretsFrom(t, v.who, feedback)...)
			if v.who == "organizer" {
				continue
			}
			if feedback == contest.FeedbackNone || feedback == contest.FeedbackPublicShare {
				reply.Lacks(finalScore.Signature, `"portion":"rest"`, `"portion":"whole"`)
			}
			if reply.Header.Get("Content-Type") == "application/zip" && holdsLabels(unzipped(t, reply)) {
				t.Errorf("%s gives the %s the test gold", path, v.who)
			}
		}
	}
}

var labelPattern = regexp.MustCompile(
	`(ddi|interaction)="true"|"label": ?"[^"]|\t(DDI-)?(true|effect|advise|mechanism)\n`,
)

func holdsLabels(download string) bool { return labelPattern.MatchString(download) }

// TestBlindPhaseTellsNothing needs no list of secrets: under two different
// golds, which rank the teams differently, every answer must be the same.
func TestBlindPhaseTellsNothing(t *testing.T) {
	t.Parallel()
	otherGold := builtin.Sample().Test.PairLabels()
	for i, dropped := 0, 0; dropped < 11; i++ {
		if otherGold[i] != corpus.None {
			otherGold[i] = corpus.None
			dropped++
		}
	}
	a := newWorld(t, storetest.SQLite(t), contest.FeedbackNone, builtin.Sample().Test.PairLabels())
	b := newWorld(t, storetest.SQLite(t), contest.FeedbackNone, otherGold)
	if a.as(t, "organizer").Board("course", "").Entries[0].RunID == b.as(t, "organizer").Board("course", "").
		Entries[0].RunID {
		t.Fatal("the two golds should make different runs the best")
	}
	byChance := regexp.MustCompile(`[A-Z2-7]{26}|127\.0\.0\.1:\d+|T\d\d:[\d:.]+Z`)
	a.addSeminar()
	b.addSeminar()
	for _, who := range []string{"visitor", "rival", "team", otherOrganizer} {
		inA, inB := a.as(t, who), b.as(t, who)
		for _, route := range a.Routes() {
			for _, path := range paths(route) {
				if route.Method != http.MethodGet {
					continue
				}
				answer := func(c *servertest.Client) string {
					reply := c.Get(path)
					return fmt.Sprint(reply.Status, byChance.ReplaceAllString(reply.Text(), ""))
				}
				if answer(inA) != answer(inB) {
					t.Errorf("%s tells the %s something about the gold", path, who)
				}
			}
		}
	}
}
