package mail_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

const ada, newPassword = "ada@example.org", "battery staple"

func verified(c *servertest.Client) bool {
	return servertest.Decode[wire.Me](c.Get("/api/v1/me").Expect(200)).Verified
}

func TestRegisteringOnThePageBeginsWithALink(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		visitor := s.Visitor()
		visitor.Header.Set("X-Forwarded-Host", "evil.example")
		form := visitor.Get("/register?next=/join/abc").Lacks(`name="password"`).Form("/register?next=%2Fjoin%2Fabc")
		asked := form.Send("email", "Ada@example.org").Expect(200).Has("Check your mail")
		form.Send("email", "Ada@example.org").Expect(200).Has("Check your mail") // a double click
		link := s.link("Ada", "Finish registering")

		s.Visitor().Get(strings.Replace(link, "/register/", "/setup/", 1)).Expect(404)
		s.Visitor().Get(strings.Replace(link, "/register/", "/reset/", 1)).Expect(404)
		cookie, _, _ := strings.Cut(asked.Header.Get("Set-Cookie"), ";")
		visitor.Header.Set("Cookie", cookie)
		page := visitor.Get(link).Expect(200).Has(ada)
		page.Press("Register", "name", "Ada", "password", "short").Expect(422)
		done := page.Press("Register", "name", "Ada", "password", newPassword, "email", "eve@example.org")
		if to := done.Header.Get("Location"); to != "/join/abc" {
			t.Errorf("the invitation is lost: the form leads to %q", to)
		}
		person := s.loggedIn(done)
		if v := s.Viewer(person); v.Email != ada || !v.Verified {
			t.Errorf("the account is %+v", v)
		}
		s.loggedIn(page.Press("Register", "name", "Ada", "password", newPassword)) // a double click
		page.Press("Register", "name", "Eve", "password", "something else").Expect(404)

		person.Submit("/team", "name", "Alpha").Expect(303)
		person.Run("sample", servertest.SampleRun(t, "test", 1))
		s.expect(nil)
	})
}

func TestAFirstUploadWaitsForVerification(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		member, run := s.Team("Alpha"), servertest.SampleRun(t, "test", 1)
		link := s.link("Member of Alpha", "Verify your address")
		advice := []string{"Verify your address", "member.of.alpha@example.org", publicURL + "/account"}
		member.Upload("sample", run).Expect(403).Has(advice...)
		member.Get("/tasks/sample/upload").Has("verify your address")
		file := []servertest.File{{Field: "file", Name: "run.txt", Content: run}}
		member.SubmitFiles("/tasks/sample/upload", file, "do", "upload").Expect(403).Has(advice...)

		// The link alone does nothing, and nor does opening it.
		if to := s.Visitor().Get(link).Expect(303).Header.Get("Location"); !strings.HasPrefix(to, "/login") {
			t.Errorf("a visitor is led to %s", to)
		}
		s.Visitor().Submit(link).Expect(401)
		s.Person("Eve").Submit(link).Expect(403)
		s.Visitor().Get(strings.Replace(link, "/verify/", "/reset/", 1)).Expect(404)
		page := member.Get(link).Expect(200)
		member.Upload("sample", run).Expect(403)

		page.Press("Verify my address").Expect(303)
		page.Press("Verify my address").Expect(303) // a double click
		member.Get(link).Expect(404)
		member.Get("/account").Has("Your address is verified")
		member.Run("sample", run)
	})
}

func TestAHandedOutLinkVerifiesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.Team("Alpha")
		secret, err := s.Accounts.ResetLink(t.Context(), contest.Operator, servertest.Email("Member of Alpha"))
		servertest.Check(t, err)
		member := s.loggedIn(s.Visitor().Submit("/reset/"+secret, "password", newPassword))
		member.Upload("sample", servertest.SampleRun(t, "test", 1)).Expect(403)
		if verified(member) {
			t.Error("the address is verified")
		}
	})
}

func TestMailComesAndGoesWithItsFlag(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		plain := servertest.Start(t, at)
		old := plain.Team("Old")
		old.Get("/account").Lacks("<h2>Mail")
		plain.Visitor().Get("/login").Lacks("/forgot")
		plain.Visitor().Submit("/forgot", "email", ada).Expect(409)
		servertest.Check(t, plain.Tasks.Announce(t.Context(), contest.Operator, "sample", "Before there was mail"))

		// The server without the flag follows the one beside it.
		s := start(t, at)
		young := plain.Team("Young")
		s.link("Member of Young", "Verify your address")
		young.Upload("sample", servertest.SampleRun(t, "test", 1)).Expect(403)
		old.Run("sample", servertest.SampleRun(t, "test", 1))
		account := old.Get("/account").Has("not verified").Lacks("cannot upload")
		account.Press("Mail me a link that verifies it").Expect(303)
		old.Submit(s.link("Member of Old")).Expect(303)

		s.Stop()
		young.Run("sample", servertest.SampleRun(t, "test", 1))
		plain.Visitor().Get("/register").Has(`name="password"`)
		servertest.Check(t, plain.Tasks.Announce(t.Context(), contest.Operator, "sample", "During a restart"))
		start(t, at).expect([]string{"Member of Old"}, "During a restart")
	})
}

func TestPeopleResetTheirOwnPasswords(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		before := s.Person("Ada")
		s.mails()
		s.Visitor().Get("/login").Has(`href="/forgot"`)
		ask := func() string {
			s.Visitor().Get("/forgot").Press("Mail me a link", "email", ada).Expect(200)
			return s.link("Ada", "Set a new password")
		}
		expired := ask()
		s.Clock.Advance(25 * time.Hour)
		s.Visitor().Get(expired).Expect(404)
		first, second := ask(), ask()
		before.Get("/api/v1/me").Expect(200)

		after := s.loggedIn(s.Visitor().Get(first).Press("Set the password", "password", newPassword))
		before.Get("/api/v1/me").Expect(401)
		s.Visitor().Get(first).Expect(404)
		s.Visitor().Get(second).Expect(404)
		s.loggedIn(s.Visitor().Submit("/login", "email", ada, "password", newPassword))
		if !verified(after) {
			t.Error("a mailed link did not verify the address")
		}
	})
}

func TestFormsDoNotTellWhoHasAnAccount(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.verify(s.Person("Ada"))
		s.mails()
		for _, path := range []string{"/forgot", "/register"} {
			answer := func(email string) string {
				reply := s.Visitor().Submit(path, "email", email, "name", "Eve", "password", newPassword).Expect(200)
				s.Visitor().Submit("/login", "email", email, "password", newPassword).Expect(401)
				return strings.ReplaceAll(reply.Text(), email, "") + fmt.Sprint(reply.Header["Set-Cookie"])
			}
			if known, unknown := answer(ada), answer("bob@example.org"); known != unknown {
				t.Errorf("%s answers\n%s\nand\n%s", path, known, unknown)
			}
		}
		for _, m := range s.expect([]string{"Ada", "Ada", "Bob"}) {
			if strings.Contains(m.Body, "/reset/") != (m.To == ada) {
				t.Errorf("%s got:\n%s", m.To, m.Body)
			}
		}
	})
}

func TestTheAPIDoesNotTellWhoHasAnAccount(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.HoldToDocument()
		s.verify(s.Person("Ada"))
		s.mails()
		register := func(email string) string {
			credentials := `"email": "` + email + `", "password": "` + newPassword + `"}`
			reply := s.Visitor().Post("/api/v1/auth/register", `{"name": "Eve", `+credentials).Expect(202)
			s.Visitor().Post("/api/v1/auth/login", "{"+credentials).Expect(401)
			return reply.Text()
		}
		known := register(ada)
		s.link("Ada", "You have an account")
		if unknown := register("bob@example.org"); known != unknown {
			t.Errorf("it answers %s and %s", known, unknown)
		}
		bob := s.loggedIn(s.Visitor().Submit(s.link("Bob"), "name", "Bob", "password", newPassword))
		bob.Get("/api/v1/me").Has(`"verified":true`)
	})
}

func TestAnAddressCannotBeFlooded(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		person := s.Person("Ada")
		for range mail.LinksPerDay - 1 {
			person.Submit("/account/verification").Expect(303)
		}
		person.Submit("/account/verification").Expect(429).Has("all its links for today")
		for range 10 {
			s.Visitor().Submit("/forgot", "email", ada).Expect(200)
			s.Visitor().Submit("/register", "email", ada).Expect(200)
		}
		if sent := len(s.mails()); sent != 3*mail.LinksPerDay {
			t.Errorf("the address got %d mails", sent)
		}

		s.Clock.Advance(24 * time.Hour)
		s.verify(person)
		for i := range 30 {
			s.Visitor().Submit("/register", "email", fmt.Sprintf("a.da+%d@example.org", i)).Expect(200)
		}
		if sent := len(s.mails()); sent != 20 {
			t.Errorf("the mailbox got %d mails", sent)
		}
		s.Visitor().Submit("/forgot", "email", ada).Expect(200)
		s.link("Ada", "Set a new password")
	})
}

func TestTheOwnerOfAnAddressReplacesWhoeverRegisteredItFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		account := accounts.Account{Email: ada, Name: "Visit evil.example", Password: servertest.Password}
		login, err := s.Accounts.Register(t.Context(), "client", account)
		servertest.Check(t, err)
		squatter := s.As(login.Token)
		squatter.Submit("/team", "name", "Trap").Expect(303)
		if m := s.expect([]string{"Ada"})[0]; strings.Contains(fmt.Sprint(m), "evil") {
			t.Errorf("a stranger has written in the mail: %+v", m)
		}

		s.Visitor().Submit("/register", "email", ada).Expect(200)
		link := s.link("Ada", "Yours will replace it")
		owner := s.loggedIn(s.Visitor().Submit(link, "name", "Ada", "password", newPassword))
		squatter.Get("/api/v1/me").Expect(401)
		s.Visitor().Submit("/login", "email", ada, "password", servertest.Password).Expect(401)
		me := servertest.Decode[wire.Me](owner.Get("/api/v1/me"))
		if me.Name != "Ada" || me.Team != nil || !me.Verified {
			t.Errorf("the owner is %+v", me)
		}

		s.admin()
		s.mails()
		s.Visitor().Submit("/register", "email", servertest.Email("Admin")).Expect(200)
		s.link("Admin", "You have an account")
	})
}

func TestAnOrganizerIsNamedOnlyByAVerifiedAddress(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		person := s.Person("Ada")
		file := spring + "organizers: [ada@example.org]"
		definition, err := taskfile.ParseCampaign([]byte(file))
		servertest.Check(t, err)
		_, err = s.Campaigns.Apply(t.Context(), contest.Operator, campaigns.Edit{Definition: definition})
		if err == nil || !strings.Contains(err.Error(), "must verify") {
			t.Fatalf("got %v", err)
		}
		person.Submit(s.link("Ada")).Expect(303)
		s.ApplyCampaign(file)
		person.Get("/campaigns/spring/organize").Expect(200)
	})
}
