package mail_test

import (
	"database/sql"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail/mailtest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const publicURL = "https://tasks.example.org"

// A site is a server with its mail server.
type site struct {
	*servertest.Server
	smtp  *mailtest.Server
	store *store.Store
	queue *river.Client[*sql.Tx]
	t     *testing.T
}

func start(t *testing.T, at store.Location) *site {
	t.Helper()
	s := &site{smtp: mailtest.Start(t, mailtest.NoTLS), t: t}
	s.Server = servertest.Start(t, at, func(config *server.Config) {
		config.PublicURL, config.Mail.URL = publicURL, "smtp://"+s.smtp.Address
		config.Jobs.Beat = 10 * time.Millisecond
	})
	s.store = storetest.Open(t, at)
	var err error
	s.queue, err = river.NewClient(s.store.JobDriver(), &river.Config{})
	servertest.Check(t, err)
	return s
}

// onBoth runs a test in parallel, on a site with each kind of database.
func onBoth(t *testing.T, test func(*testing.T, *site)) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		t.Parallel()
		test(t, start(t, at))
	})
}

func (s *site) unfinishedJobs() []*rivertype.JobRow {
	s.t.Helper()
	query := river.NewJobListParams().Queues(store.MailQueue).First(1000).States(
		rivertype.JobStateAvailable, rivertype.JobStateRunning,
		rivertype.JobStateRetryable, rivertype.JobStateScheduled)
	list, err := s.queue.JobList(s.t.Context(), query)
	servertest.Check(s.t, err)
	return list.Jobs
}

// mails waits until the queue is empty, and returns what has come since the last call.
func (s *site) mails() []mailtest.Mail {
	s.t.Helper()
	servertest.Eventually(s.t, "all mail is sent", func() bool { return len(s.unfinishedJobs()) == 0 })
	return s.smtp.Take()
}

// expect checks that these people, and no others, have got one mail each, with all the texts in it.
func (s *site) expect(people []string, texts ...string) []mailtest.Mail {
	s.t.Helper()
	mails := s.mails()
	var got, want []string
	for _, name := range people {
		want = append(want, servertest.Email(name))
	}
	for _, m := range mails {
		got = append(got, m.To)
		for _, text := range texts {
			if !strings.Contains(m.Subject+"\n"+m.Body, text) {
				s.t.Errorf("a mail lacks %q:\n%s\n%s", text, m.Subject, m.Body)
			}
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		s.t.Fatalf("mail went to %v, want %v\n%+v", got, want, mails)
	}
	return mails
}

// link returns the path of the first link in the one mail that has come, which must be for this person.
func (s *site) link(name string, texts ...string) string {
	s.t.Helper()
	return pathIn(s.t, s.expect([]string{name}, texts...)[0].Body)
}

func pathIn(t *testing.T, text string) string {
	t.Helper()
	found := regexp.MustCompile(regexp.QuoteMeta(publicURL) + `(/[^\s>]+)`).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("there is no link in:\n%s", text)
	}
	return found[1]
}

// verify marks people as verified, for tests of something else.
func (s *site) verify(people ...*servertest.Client) {
	s.t.Helper()
	for _, person := range people {
		id := s.Viewer(person).UserID
		servertest.Check(s.t, s.store.Write(s.t.Context(), func(tx *store.Tx) error { return tx.SetVerified(id) }))
	}
}

// admin adds one as the command does, and logs them in.
func (s *site) admin() *servertest.Client {
	s.t.Helper()
	account := accounts.Account{Email: servertest.Email("Admin"), Name: "Admin", Password: servertest.Password}
	servertest.Check(s.t, s.Accounts.AddUser(s.t.Context(), contest.Operator, account, true))
	return s.loggedIn(s.Visitor().Submit("/login", "email", account.Email, "password", account.Password))
}

// loggedIn is whoever a form has just logged in.
func (s *site) loggedIn(reply *servertest.Reply) *servertest.Client {
	s.t.Helper()
	for _, cookie := range reply.Expect(303).Header.Values("Set-Cookie") {
		if rest, ok := strings.CutPrefix(cookie, "ddiboard_login="); ok {
			token, _, _ := strings.Cut(rest, ";")
			return s.As(token)
		}
	}
	s.t.Fatal("nobody was logged in")
	return nil
}

// course is a task file with more lines for the task, and for its one phase.
func course(task, phase string) string {
	return "slug: course\ntitle: Course\nkind: classification\ncorpus: sample\n" + task +
		"\nphases:\n  - {slug: main, " + phase + "}\n"
}
