package cli

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

// documentedURL is the default address, which the tests replace with that of a free port.
const documentedURL = "http://127.0.0.1:8080"

func TestTeamTutorial(t *testing.T) {
	followTutorial(t, "../docs/teams/tutorial.md", func(r *tutorialReader) {
		r.makeTeam()
	})
}

func TestOrganizerTutorial(t *testing.T) {
	followTutorial(t, "../docs/organizers/tutorial.md", func(r *tutorialReader) {
		r.signUp(r.setupPath, "Become the organizer", "olga@example.org")
		r.makeTeam()
	})
}

// A tutorialReader does what a page says, in an empty folder and home.
type tutorialReader struct {
	t         *testing.T
	page      string
	dir       string
	url       string
	setupPath string
}

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// followTutorial saves a page's YAML blocks under the names in their first lines, and runs the commands of its
// console blocks. The steps in the browser come once the server is up.
func followTutorial(t *testing.T, path string, inBrowser func(*tutorialReader)) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the tutorials' commands need sh")
	}
	t.Parallel()
	page, err := os.ReadFile(path)
	servertest.Check(t, err)
	r := &tutorialReader{t: t, page: string(page), dir: t.TempDir()}
	for _, block := range fencedBlock.FindAllStringSubmatch(r.page, -1) {
		switch language, content := block[1], block[2]; language {
		case "yaml":
			r.save(content)
		case "console":
			r.runAll(content, inBrowser)
		default:
			t.Fatalf("a block in %q would go untested:\n%s", language, content)
		}
	}
	if r.url == "" {
		t.Fatal("the page starts no server")
	}
	r.openLinks()
}

func (r *tutorialReader) save(content string) {
	firstLine, _, _ := strings.Cut(content, "\n")
	name := strings.TrimPrefix(firstLine, "# ")
	servertest.Check(r.t, os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o600))
}

var shellPrompt = regexp.MustCompile(`(?m)^\$ `)

func (r *tutorialReader) runAll(session string, inBrowser func(*tutorialReader)) {
	for _, step := range shellPrompt.Split(session, -1)[1:] {
		line, shown, _ := strings.Cut(step, "\n")
		if strings.HasPrefix(line, "ddiboard serve") {
			r.expectOutput(line, shown, r.serve(line))
			inBrowser(r)
			continue
		}
		printed, err := r.command(strings.ReplaceAll(line, documentedURL, r.url)).CombinedOutput()
		if err != nil {
			r.t.Fatalf("%s: %v\n%s", line, err, printed)
		}
		r.expectOutput(line, shown, string(printed))
	}
}

// command finds the ddiboard that TestMain has put on the PATH.
func (r *tutorialReader) command(line string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", "exec "+line)
	cmd.Dir = r.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.dir, "DDIBOARD_ADDR=127.0.0.1:0"}
	cmd.Stdin = strings.NewReader(servertest.Password + "\n")
	return cmd
}

var setupLink = regexp.MustCompile(`(http://\S+)(/setup/\w+)`)

// serve starts the server, and returns what it prints up to its setup link.
func (r *tutorialReader) serve(line string) string {
	cmd := r.command(line)
	cmd.Stderr = r.t.Output()
	output, err := cmd.StdoutPipe()
	servertest.Check(r.t, err)
	servertest.Check(r.t, cmd.Start())
	r.t.Cleanup(func() {
		servertest.Check(r.t, cmd.Process.Kill())
		_, _ = io.Copy(io.Discard, output)
		_ = cmd.Wait() // it reports the kill
	})
	var printed strings.Builder
	for lines := bufio.NewScanner(output); r.url == "" && lines.Scan(); {
		printed.WriteString(lines.Text() + "\n")
		if link := setupLink.FindStringSubmatch(lines.Text()); link != nil {
			r.url, r.setupPath = link[1], link[2]
		}
	}
	if r.url == "" {
		r.t.Fatalf("%s printed no setup link:\n%s", line, &printed)
	}
	servertest.Eventually(r.t, "the server is ready", func() bool {
		return r.browser("").Get("/readyz").Status == http.StatusOK
	})
	return printed.String()
}

// varying is what differs from one try to the next: times, secrets and the sizes of zips.
var varying = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d UTC|/setup/\w+|\d+ bytes`)

// expectOutput holds a command to the output that the page shows, in which a line "..." stands for any lines.
func (r *tutorialReader) expectOutput(line, shown, printed string) {
	pattern := "^"
	for shownLine := range strings.Lines(varying.ReplaceAllString(shown, "*")) {
		if shownLine == "...\n" {
			pattern += "(.*\n)+"
		} else {
			pattern += regexp.QuoteMeta(shownLine)
		}
	}
	printed = strings.ReplaceAll(printed, r.url, documentedURL)
	if !regexp.MustCompile(pattern + "$").MatchString(varying.ReplaceAllString(printed, "*")) {
		r.t.Errorf("%s printed:\n%s\nbut the page shows:\n%s", line, printed, shown)
	}
}

func (r *tutorialReader) browser(token string) *servertest.Client {
	return servertest.NewClient(r.t, r.url, token)
}

// press sends a form by a button that the tutorial names in bold.
func (r *tutorialReader) press(form *servertest.Reply, button string, fields ...string) *servertest.Reply {
	if !strings.Contains(r.page, "**"+button+"**") {
		r.t.Errorf("the page does not name the button %q", button)
	}
	return form.Press(button, fields...).Expect(http.StatusSeeOther)
}

func (r *tutorialReader) signUp(path, button, email string) *servertest.Client {
	form := r.browser("").Get(path)
	reply := r.press(form, button, "name", "Reader", "email", email, "password", servertest.Password)
	login, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie"))
	servertest.Check(r.t, err)
	return r.browser(login.Value)
}

func (r *tutorialReader) makeTeam() {
	member := r.signUp("/register", "Register", "ada@example.org")
	r.press(member.Get("/team"), "Create the team", "name", "Alpha")
}

var pageLink = regexp.MustCompile(regexp.QuoteMeta(documentedURL) + `(/(?:register|tasks)[\w/-]*)`)

// openLinks opens the server's pages that the tutorial's text points to.
func (r *tutorialReader) openLinks() {
	for _, link := range pageLink.FindAllStringSubmatch(r.page, -1) {
		r.browser("").Get(link[1]).Expect(http.StatusOK)
	}
}
