package signon_test

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func openChromium(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("install chromium to test the pages in a browser")
	}
	ctx, cancel := context.WithTimeout(context.Background(), patient)
	t.Cleanup(cancel)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root with it
	}
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

// Only a browser enforces form-action and SameSite, on which the way to the provider and back depends.
func TestJoiningAndLoggingInWithChromium(t *testing.T) {
	ctx := openChromium(t)
	p := startProvider(t)
	front := httptest.NewUnstartedServer(nil)
	// By this name the server is another site than the provider.
	address := "http://" + strings.Replace(front.Listener.Addr().String(), "127.0.0.1", "localhost", 1)
	s := servertest.Start(t, storetest.SQLite(t), p.beside, func(config *server.Config) { config.PublicURL = address })
	front.Config.Handler = s
	front.Start()
	t.Cleanup(front.Close)
	s.Person("Bob")

	do := func(actions ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		servertest.Check(t, chromedp.Do(ctx, actions...))
	}
	press := func(words, then string) {
		t.Helper()
		do(chromedp.Click(`(//main//*[self::a or self::button][normalize-space()="` + words + `"])[last()]`))
		servertest.Eventually(t, "the page says "+then, func() bool {
			text, err := chromedp.Run(ctx, chromedp.Evaluate[string](`document.querySelector("main").innerText`))
			return err == nil && strings.Contains(text, then)
		})
	}
	do(
		chromedp.Navigate(address+"/account"),
		chromedp.SendKeys(`//input[@name="email"]`, "bob@example.org"),
		chromedp.SendKeys(`//input[@name="password"]`, servertest.Password),
	)
	press("Log in", "Join your account to Campus")
	p.QueueUser(named("Robert"))
	do(chromedp.SendKeys(`//form[@action="/account/sign-on"]//input[@name="current"]`, servertest.Password))
	press("Join Campus", "Your account is joined to Campus.")
	press("Log out", "You are logged out.")

	p.QueueUser(named("Robert"))
	do(chromedp.Navigate(address + "/account"))
	press("Continue with Campus", "Bob · bob@example.org")
}
