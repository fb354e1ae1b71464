package signon_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/mail/mailtest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestMailVerifiesWhatTheProviderDoesNot(t *testing.T) {
	t.Parallel()
	p, smtp := startProvider(t), mailtest.Start(t, mailtest.NoTLS)
	s := servertest.Start(t, storetest.SQLite(t), p.beside, func(config *server.Config) {
		config.Mail.URL, config.Mail.From = "smtp://"+smtp.Address, "tasks@example.org"
		config.Jobs.Beat = 10 * time.Millisecond
	})
	mailedLink := func(name, kind string) string {
		t.Helper()
		var mails []mailtest.Mail
		servertest.Eventually(t, "a mail comes", func() bool {
			mails = smtp.Take()
			return len(mails) > 0
		})
		link := regexp.MustCompile("/" + kind + `/\w+`).FindString(mails[0].Body)
		if len(mails) != 1 || mails[0].To != servertest.Email(name) || link == "" {
			t.Fatalf("%s is waiting for a link, and the mail is %+v", name, mails)
		}
		return link
	}

	p.signedOn(t, s, named("Cy")).Get("/account").Has("Your address is verified")
	bob := p.signedOn(t, s, named("Bob").unverified())
	bob.Submit(mailedLink("Bob", "verify")).Expect(303)
	bob.Get("/account").Has("Your address is verified")

	// Ada finds her address taken, and gets it back by mail.
	squatter := named("Eve").with("email", "ada@example.org").unverified()
	eve := p.signedOn(t, s, squatter)
	mailedLink("Ada", "verify")
	p.refused(t, s, named("Ada"), 409)
	s.Visitor().Submit("/forgot", "email", "ada@example.org").Expect(200)
	s.Visitor().Submit(mailedLink("Ada", "reset"), "password", servertest.Password).Expect(303)
	eve.Get("/api/v1/me").Expect(401)
	p.refused(t, s, squatter, 409)
	p.signedOn(t, s, named("Ada"))
}
