package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// The people of the campaign seminar.
const (
	otherOrganizer = "other campaign's organizer"
	otherMember    = "other campaign's member"
)

// addSeminar gives a world a second campaign, with a task on the same gold as the first one's.
func (w *world) addSeminar() {
	lecturer := w.Person("Lecturer")
	w.ApplyCampaign("slug: seminar\ntitle: Seminar\norganizers: [lecturer@example.org]")
	w.Apply(strings.Replace(course("feedback: errors"), "slug: course", "slug: exercise\ncampaign: seminar", 1))
	w.people[otherOrganizer] = w.Viewer(lecturer)
	w.people[otherMember] = w.Viewer(w.TeamIn("seminar", "Gamma"))
}

// newOutsidersWorld has teams 1 and 2, and account 3, who is in no campaign.
func newOutsidersWorld(t *testing.T) *world {
	t.Helper()
	w := &world{Server: servertest.Start(t, storetest.SQLite(t)), people: map[string]contest.Viewer{}}
	w.people["rival"] = w.Viewer(w.Team("Beta"))
	w.people["host"] = w.Viewer(w.Person("Host"))
	w.people["team"] = w.Viewer(w.Person("Insider"))
	w.addSeminar()
	return w
}

// addPrivateCampaign adds the campaign hidden, with the blind task course, and team 3 with runs 1 to 3.
func (w *world) addPrivateCampaign(t *testing.T) {
	t.Helper()
	w.ApplyCampaign("slug: hidden\ntitle: Hidden\nvisibility: private\norganizers: [host@example.org]")
	w.Apply("campaign: hidden\n" + course("feedback: none"))
	insider, host := w.as(t, "team"), w.people["host"]
	w.Enter(insider, "hidden")
	insider.Submit("/campaigns/hidden/team", "name", "Alpha").Expect(303)
	for misses := range 3 {
		insider.Run("course", servertest.SampleRun(t, "test", misses))
	}
	page := campaigns.Page{PageEntry: campaigns.PageEntry{Slug: "rules", Title: "Rules"}, Text: "Be fair."}
	servertest.Check(t, w.Campaigns.AddPage(t.Context(), host, "hidden", page))
	servertest.Check(t, w.Campaigns.Attach(t.Context(), host, "hidden", "svm", []byte("A kit"), false))
	var logo bytes.Buffer
	servertest.Check(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 1, 1))))
	servertest.Check(t, w.Campaigns.SetLogo(t.Context(), host, "hidden", logo.Bytes()))
}

// outsidersPaths aim a route at the private campaign, and at what outsiders may see, where it could show through.
func outsidersPaths(route gin.RouteInfo) (all []string) {
	for _, aim := range []*strings.Replacer{
		strings.NewReplacer(":campaign", "hidden", ":id", "3"),
		strings.NewReplacer(":campaign", "seminar", ":task", "exercise", ":id", "3"),
	} {
		aimed := route
		aimed.Path = aim.Replace(route.Path)
		all = append(all, paths(aimed)...)
	}
	if strings.HasPrefix(route.Path, "/api/v1/teams") || route.Path == "/api/v1/me" {
		all = append(all, all[0]+"?campaign=hidden")
	}
	if route.Path == "/team" {
		all = append(all, "/team?next=/tasks/course", "/team?next=/campaigns/hidden")
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// differsByChance matches secrets, ports, times and what holds one, and the id of a team that the walk makes.
var differsByChance = regexp.MustCompile(
	`[A-Z2-7]{26}|127\.0\.0\.1:\d+|T\d\d:[\d:.]+Z|eyJ[\w.-]+|\w{64}  manifest|"id":\d+,"name":"x"|` +
		`"code":"[A-Z2-7]{10}"`)

func wholeAnswer(t *testing.T, reply *servertest.Reply) string {
	t.Helper()
	text := reply.Text()
	if reply.Header.Get("Content-Type") == "application/zip" {
		text = unzipped(t, reply)
	}
	return differsByChance.ReplaceAllString(fmt.Sprintln(reply.Status, reply.Header.Get("Location"), text), "")
}

// TestAPrivateCampaignDoesNotExistForOutsiders needs no list of secrets: every answer
// must be that of a server which has no such campaign.
func TestAPrivateCampaignDoesNotExistForOutsiders(t *testing.T) {
	t.Parallel()
	with, without := newOutsidersWorld(t), newOutsidersWorld(t)
	with.addPrivateCampaign(t)
	same := func(who, what string, ask func(*servertest.Client) *servertest.Reply) {
		t.Helper()
		got, want := wholeAnswer(t, ask(with.as(t, who))), wholeAnswer(t, ask(without.as(t, who)))
		if got != want {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			at = max(0, at-80)
			t.Errorf("%s tells the %s of the campaign:\n%.300s\nand without it\n%.300s", what, who, got[at:], want[at:])
		}
	}
	for _, path := range []string{"", "/logo", "/pages/rules", "/files/svm", "/team"} {
		with.as(t, "team").Get("/campaigns/hidden" + path).Expect(200)
	}
	with.as(t, "host").Get("/runs/3").Expect(200)

	outsiders := []string{"visitor", "rival", otherMember, otherOrganizer}
	for _, who := range outsiders {
		same(who, "a preview", func(c *servertest.Client) *servertest.Reply {
			c.Header.Set("Cookie", "ddiboard_preview=3")
			return c.Get("/tasks/course")
		})
		same(who, "a new team", func(c *servertest.Client) *servertest.Reply {
			return c.Post("/api/v1/teams", `{"name": "Alpha", "campaign": "hidden"}`)
		})
	}
	// Reading comes first, while there is most to read.
	for _, reading := range []bool{true, false} {
		for _, who := range outsiders {
			for _, route := range with.Routes() {
				if reading != (route.Method == http.MethodGet) {
					continue
				}
				for _, path := range outsidersPaths(route) {
					same(who, route.Method+" "+path, func(c *servertest.Client) *servertest.Reply {
						return send(c, route.Method, path)
					})
				}
			}
		}
	}
}
