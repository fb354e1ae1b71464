package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const (
	v1     = wire.Prefix
	spring = v1 + "/campaigns/spring"
	course = v1 + "/tasks/course"
)

// A site has the campaign spring, whose host is no admin. Every answer of its API is held to the document.
type site struct {
	*servertest.Server
	admin, host *servertest.Client
}

func newSite(t *testing.T, campaignKeys ...string) *site {
	t.Helper()
	t.Parallel()
	s := &site{Server: servertest.Start(t, storetest.SQLite(t)).HoldToDocument()}
	s.admin, s.host = s.Organizer(), s.Person("Host")
	file := "slug: spring\ntitle: Spring\norganizers: [host@example.org]\n" + strings.Join(campaignKeys, "\n")
	sendYAML(s.admin, http.MethodPut, spring, file).Expect(201)
	return s
}

func sendYAML(c *servertest.Client, method, path, file string) *servertest.Reply {
	return c.Do(method, path, "application/yaml", []byte(file))
}

// addCourse makes the task course of the sample, with the one phase main.
func (s *site) addCourse(phaseKeys string, taskKeys ...string) {
	const file = "slug: course\ntitle: Course\nkind: classification\ncorpus: sample\nphases: [{slug: main, %s}]\n%s"
	definition := fmt.Sprintf(file, phaseKeys, strings.Join(taskKeys, "\n"))
	sendYAML(s.host, http.MethodPost, spring+"/tasks?confirm=true", definition).Expect(201)
}

// team returns the only member of a new team in spring, and the team.
func (s *site) team(name string) (*servertest.Client, contest.TeamView) {
	member := s.TeamIn("spring", name)
	return member, *servertest.Decode[wire.Me](member.Get(v1 + "/me?campaign=spring").Expect(200)).Team
}

// confirmed makes a change that must first be refused, with this among its consequences.
func confirmed(t *testing.T, send func(path string) *servertest.Reply, path, consequence string) *servertest.Reply {
	t.Helper()
	for _, query := range []string{"", "?confirm=false"} {
		problem := servertest.Decode[wire.Problem](send(path + query).Expect(422))
		told := strings.Join(problem.Consequences, " ")
		if problem.Code != contest.Unconfirmed || !strings.Contains(told, consequence) {
			t.Errorf("%s%s was refused with %+v, want to be told %q", path, query, problem, consequence)
		}
	}
	return send(path + "?confirm=true")
}

func putting(c *servertest.Client, body string) func(path string) *servertest.Reply {
	return func(path string) *servertest.Reply { return c.Put(path, body) }
}

func posting(c *servertest.Client, body string) func(path string) *servertest.Reply {
	return func(path string) *servertest.Reply { return c.Post(path, body) }
}

// document is a line of a corpus: a text of three words, whose first and last are a pair with this label.
func document(id, text, label string) string {
	const line = `{"document": %[1]q, "text": %[2]q, "mentions": [` +
		`{"id": "%[1]s.e0", "type": "drug", "spans": [{"start": 0, "end": 5}]}, ` +
		`{"id": "%[1]s.e1", "type": "drug", "spans": [{"start": 13, "end": 18}]}], ` +
		`"pairs": [{"e1": "%[1]s.e0", "e2": "%[1]s.e1", "label": %[3]q}]}` + "\n"
	return fmt.Sprintf(line, id, text, label)
}

func fileOf(field, content string) servertest.File {
	return servertest.File{Field: field, Name: field + ".jsonl", Content: []byte(content)}
}

var (
	trainFile = fileOf("train", document("a", "Abrex boosts Bolin.", "effect")+
		document("b", "Cavid spares Dexor.", "none")+document("f", "Gavin blocks Holin.", "mechanism"))
	testFile = fileOf("test", document("c", "Elvan boosts Fenic.", "effect")+
		document("d", "Ibrex spares Jolin.", "none"))
)
