package server_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// A tab is a person at headless Chromium, who finds things by their words.
type tab struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

func openTab(t *testing.T, url string) *tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("install chromium to test the pages in a browser")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root with it
	}
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := &tab{t, ctx, t.TempDir()}
	b.do(chromedp.Navigate(url))
	_, err = chromedp.Call(
		ctx,
		browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{
			Behavior:     browser.SetDownloadBehaviorBehaviorAllow,
			DownloadPath: b.downloads,
		},
	)
	servertest.Check(t, err)
	_, err = chromedp.Call(
		ctx,
		emulation.SetTimezoneOverride,
		emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"},
	)
	servertest.Check(t, err)
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	servertest.Check(b.t, chromedp.Do(b.ctx, actions...))
}

func control(words string) string {
	return `(//*[self::a or self::button or self::summary][normalize-space()="` + words + `"])[last()]`
}

func field(label string) string {
	return `(//label[starts-with(normalize-space(), "` + label + `")]//*[self::input or self::textarea or ` +
		`self::select])[last()]`
}

// press follows a link or sends a form, and waits for the next page.
func (b *tab) press(words string) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.ctx, chromedp.Click(control(words)))
	if err != nil {
		b.t.Fatalf("pressing %q: %v", words, err)
	}
}

func (b *tab) fill(labelsAndValues ...string) {
	b.t.Helper()
	for i := 0; i < len(labelsAndValues); i += 2 {
		b.do(chromedp.SendKeys(field(labelsAndValues[i]), labelsAndValues[i+1]))
	}
}

func (b *tab) download(selector, name string) string {
	b.t.Helper()
	b.do(chromedp.Click(selector))
	path := filepath.Join(b.downloads, name)
	servertest.Eventually(b.t, name+" is saved", func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Text(chromedp.CSS(selector)))
	servertest.Check(b.t, err)
	return text
}

func (b *tab) sees(selector string, texts ...string) {
	b.t.Helper()
	for _, want := range texts {
		if text := b.text(selector); !strings.Contains(text, want) {
			b.t.Fatalf("%s lacks %q:\n%s", selector, want, text)
		}
	}
}

func TestTeamInABrowser(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	b := openTab(t, s.URL+"/tasks/sample")
	b.press("Register")
	b.fill("Name", "Reader", "Email", "reader@example.org", "Password", servertest.Password)
	b.press("Register")
	b.fill("Team’s name", "Night owls")
	b.press("Create the team")

	b.download(`//a[contains(@href, "test?format=xml")]`, "sample-test-xml.zip")
	run := b.download(control("Example run"), "sample-test-example-run.txt")
	b.press("Upload")
	b.do(chromedp.SetUploadFiles(field("Run file"), []string{run}))
	b.press("Check the file")
	b.sees("main", "not yet uploaded")
	b.fill("Name of the run", "rule of thumb")
	b.press("Upload this run")
	b.sees("main", "Your run is stored. Your team has 9 runs left today.")
	f1 := b.text(".headline dd")

	b.press("Leaderboard")
	marked, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](`[...document.querySelectorAll(".board tr")]
		.filter(row => getComputedStyle(row).boxShadow != "none").map(row => "#" + row.id)`))
	if err != nil || len(marked) != 1 {
		t.Fatalf("the marked rows are %q: %v", marked, err)
	}
	b.sees(marked[0], "Night owls", "rule of thumb", f1)
}

func TestOrganizerInABrowser(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	secret, err := s.Accounts.SetupLink(t.Context())
	servertest.Check(t, err)
	b := openTab(t, s.URL+"/setup/"+secret)
	b.fill("Name", "Host", "Email", "host@example.org", "Password", servertest.Password)
	b.press("Become the organizer")

	b.press("Create a task")
	sample := builtin.Sample()
	for label, file := range map[string]servertest.File{"Train split": corpusFile(t, "train", sample.Train),
		"Test split": corpusFile(t, "test", sample.Test)} {
		path := filepath.Join(t.TempDir(), file.Name)
		servertest.Check(t, os.WriteFile(path, file.Content, 0o600))
		b.do(chromedp.SetUploadFiles(field(label), []string{path}))
	}
	b.fill("Title", "Spring term", "Description", "\nFirst line.\n\n    indented")
	b.do(chromedp.SendKeys(`//input[@name="slug"]`, "spring"), chromedp.Click(field("Draft")),
		chromedp.Click(`//input[@name="phase1_at_once"]`),
		chromedp.SendKeys(`//input[@name="phase1_closes"]`, "2027-03-14 23:59 AoE"))
	b.press("Create the task")
	b.sees("main", "Nothing is stored yet", "What the files hold")
	b.press("Create the task")
	b.press("Settings")
	b.press("Save")
	b.sees("main", "Nothing changed.", "15 Mar 2027, 20:59 GMT+9")

	b.fill("New announcement", "Good luck.")
	b.press("Announce")
	s.Team("Alpha").Run("spring", servertest.SampleRun(t, "test", 1))
	b.press("Desk")
	b.press("Start the preview")
	b.sees("main", "Good luck.")
	b.do(chromedp.Navigate(s.URL + "/tasks/spring/leaderboard"))
	b.sees("main", "This phase is blind")
	b.press("End the preview")

	s.Clock.Advance(20 * 24 * time.Hour)
	b.press("Spring term")
	b.do(chromedp.Click(field("End it for good")))
	b.press("Publish the results")
	b.download(control("Paper kit"), "spring-evaluation-paper-kit.zip")
	expectPlaces(t, s.Visitor().Board("spring", ""), "1 Alpha")
}
