package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// logIn fills in the login form that the tab shows.
func (b *tab) logIn(name, button string) {
	b.t.Helper()
	b.fill("Email", servertest.Email(name), "Password", servertest.Password)
	b.press(button)
}

// goBack presses Back, and returns the text of the page once there is one that lacks the words of the page it left.
func (b *tab) goBack(leaving string) (text string) {
	b.t.Helper()
	_, _ = chromedp.Run(b.ctx, chromedp.Evaluate[bool]("history.back(), true")) // the page may go before it answers
	servertest.Eventually(b.t, "the earlier page shows", func() bool {
		var err error
		text, err = chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.querySelector("main").innerText`))
		return err == nil && !strings.Contains(text, leaving)
	})
	return text
}

func TestBackShowsNothingPrivateAfterLoggingOut(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	s.Team("Alpha")
	b := openTab(t, s.URL+"/team")
	b.logIn("Member of Alpha", "Log in")
	b.sees("main", servertest.Email("Member of Alpha"))
	b.press("Log out")
	if text := b.goBack("You are logged out."); !strings.HasPrefix(text, "Log in") {
		t.Errorf("Back shows:\n%s", text)
	}
}

func TestAnExpiredLoginInABrowser(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	s.Organizer()
	corrected := servertest.Relabelled(builtin.Sample().Test, "int")
	file := corpusFile(t, "test", corrected)
	path := filepath.Join(t.TempDir(), file.Name)
	servertest.Check(t, os.WriteFile(path, file.Content, 0o600))

	b := openTab(t, s.URL+sampleDesk+"/gold")
	b.logIn("Organizer", "Log in")
	b.do(
		chromedp.Click(control("Upload a corrected test split")),
		chromedp.SetUploadFiles(field("The whole split"), []string{path}),
	)
	b.fill("Reason", "One label was wrong")
	s.Clock.Advance(pastEveryLogin)
	b.press("Preview the corrected split")
	b.sees("main", "Your login has ended")
	b.do(chromedp.SetUploadFiles(field("Choose "+file.Name+" again"), []string{path}))
	b.logIn("Organizer", "Log in and send the form")
	b.sees("main", "Version 2: One label was wrong", "1 label changed")
}
