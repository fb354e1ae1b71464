package server_test

import (
	"bytes"
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/templates"
)

const pastEveryLogin = 31 * 24 * time.Hour

// logInAgain fills in the page that answers a form whose login had ended.
func logInAgain(page *servertest.Reply, name, password string, fields ...string) *servertest.Reply {
	fields = append(fields, "login_email", servertest.Email(name), "login_password", password)
	return page.Press("Log in and send the form", fields...)
}

func TestAnExpiredLoginKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	organizer := s.Organizer()
	form := organizer.Get(sampleDesk).Form(sampleDesk + "/announcements")
	s.Clock.Advance(pastEveryLogin)

	kept := form.Send("body", "Two \"lines\"\r\n& more").Expect(401)
	s.Visitor().Get("/tasks/sample").Lacks("& more")
	kept = logInAgain(kept, "Organizer", "a wrong guess").Expect(401).Has("password is wrong").Lacks("a wrong guess")
	for range 2 {
		logInAgain(kept, "Organizer", servertest.Password).Expect(303)
	}
	if n := strings.Count(organizer.Get("/api/v1/tasks/sample").Text(), `Two \"lines\"\n`); n != 1 {
		t.Errorf("the announcement is there %d times", n)
	}

	// The form is still judged as its new sender's.
	s.Person("Reader")
	logInAgain(kept, "Reader", servertest.Password).Expect(403)
	s.Visitor().
		Submit("/login?resend=//example.org", "login_email", servertest.Email("Reader"), "login_password",
			servertest.Password).
		Expect(401)
}

func TestAnExpiredLoginKeepsACheckedRun(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	team := s.Team("Alpha")
	file := append(servertest.SampleRun(t, "test", 1), bytes.Repeat([]byte("\n"), 1<<20)...)
	checked := team.SubmitFiles(
		"/tasks/sample/upload",
		[]servertest.File{{Field: "file", Name: "run.txt", Content: file}},
		"do",
		"check",
	)
	s.Clock.Advance(pastEveryLogin)

	kept := checked.Press("Upload this run", "description", "A long account").Expect(401)
	kept = logInAgain(kept, "Member of Alpha", "a wrong guess").Expect(401)
	run := logInAgain(kept, "Member of Alpha", servertest.Password).Expect(303).Header.Get("Location")
	team.Get(run).Has("A long account")
	if !bytes.Equal(team.Get(run+"/file").Body, file) {
		t.Error("the run has other bytes")
	}
}

func TestAnExpiredLoginAsksAgainForFilesAndPasswords(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	organizer := s.Organizer()
	s.Clock.Advance(pastEveryLogin)

	file := corpusFile(t, "test", builtin.Sample().Test)
	organizer.SubmitFiles(sampleDesk+"/gold/split", []servertest.File{file}, "split_note", "Mended offsets").
		Expect(401).Has("Mended offsets", "Choose "+file.Name+" again")
	organizer.SubmitFiles(sampleDesk+"/gold/split", nil, "split_note", strings.Repeat(`"`, 2<<20)).
		Expect(413).
		Has("too large to keep")

	kept := organizer.Submit("/account/password", "current", servertest.Password, "password", "a newer secret")
	kept.Expect(401).Has("New password, once more").Lacks(servertest.Password, "a newer secret")
	logInAgain(
		kept,
		"Organizer",
		servertest.Password,
		"current",
		servertest.Password,
		"password",
		"a newer secret",
	).Expect(303)
	s.Visitor().Submit("/login", "email", servertest.Email("Organizer"), "password", "a newer secret").Expect(303)
}

func TestNoPasswordFieldComesBack(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	pages, err := fs.Glob(templates.FS, "*/*.html")
	servertest.Check(t, err)
	input, name := regexp.MustCompile(`<input [^>]*type="password"[^>]*>`), regexp.MustCompile(`name="(\w+)"`)
	var fields []string
	for _, page := range pages {
		source, err := fs.ReadFile(templates.FS, page)
		servertest.Check(t, err)
		for _, element := range input.FindAllString(string(source), -1) {
			if match := name.FindStringSubmatch(element); match != nil {
				fields = append(fields, match[1], "hush hush")
			}
		}
	}
	s.Visitor().Submit("/team", fields...).Expect(401).Has("once more").Lacks("hush hush")
}
