package pinned

import (
	"bufio"
	"bytes"
	"encoding/json"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"
)

const password = "correct horse battery"

// serve starts a server that trains nothing, and returns a visitor to it.
func serve(t *testing.T, db database, flags ...string) *viewer {
	t.Helper()
	args := db.with("serve", "--addr", "127.0.0.1:0", "--baselines", "none", "--log-level", "error")
	cmd := command(t, append(args, flags...)...)
	cmd.Stderr = t.Output()
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(greeting)
	if address == "" {
		t.Fatalf("the server's first line has no address: %s", greeting)
	}
	return &viewer{t: t, name: "visitor", address: address, browser: &http.Client{}}
}

func addOrganizer(t *testing.T, db database) {
	t.Helper()
	cmd := command(t, db.with("user", "add",
		"--email", "organizer@example.org", "--name", "Organizer", "--organizer")...)
	cmd.Stdin = strings.NewReader(password + "\n")
	output(t, cmd)
}

// await waits for work that the server does in the background.
func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(3 * time.Minute)
	for !done() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// A viewer calls one server, as a visitor or as NAME@example.org.
type viewer struct {
	t       *testing.T
	name    string
	address string
	token   string
	browser *http.Client
}

// An answer is a server's response. Its title says who asked what.
type answer struct {
	title  string
	status int
	header http.Header
	body   []byte
}

func (a answer) has(text string) bool { return bytes.Contains(a.body, []byte(text)) }

func (v *viewer) send(method, path, contentType string, body io.Reader) answer {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.address+path, body)
	check(v.t, err)
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	if v.token != "" {
		request.Header.Set("Authorization", "Bearer "+v.token)
	}
	response, err := v.browser.Do(request)
	check(v.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	check(v.t, err)
	title := v.name + ": " + method + " " + strings.TrimPrefix(path, "/api/v1")
	return answer{title, response.StatusCode, response.Header, content}
}

// succeeded returns the body of an answer that must be no refusal.
func (v *viewer) succeeded(a answer) []byte {
	v.t.Helper()
	if a.status >= http.StatusBadRequest {
		v.t.Fatalf("%s: %d\n%s", a.title, a.status, a.body)
	}
	return a.body
}

// get calls the API. For a board it waits until the ties are known.
func (v *viewer) get(path string) answer {
	v.t.Helper()
	var a answer
	await(v.t, "the ties of "+path, func() bool {
		a = v.page("/api/v1" + path)
		return !a.has(`"ties_pending":true`)
	})
	return a
}

// post calls the API with a body of JSON.
func (v *viewer) post(path, body string) answer {
	v.t.Helper()
	return v.send(http.MethodPost, "/api/v1"+path, "application/json", strings.NewReader(body))
}

// upload sends the API a file of testdata/runs.
func (v *viewer) upload(path, phase, run string) answer {
	v.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	check(v.t, form.WriteField("phase", phase))
	check(v.t, form.WriteField("name", run))
	file, err := form.CreateFormFile("file", run+".txt")
	check(v.t, err)
	_, err = file.Write(readFile(v.t, runFile(run)))
	check(v.t, err)
	check(v.t, form.Close())
	a := v.send(http.MethodPost, "/api/v1"+path, form.FormDataContentType(), &body)
	a.title += " with " + run + " for " + phase
	return a
}

func (v *viewer) page(path string) answer {
	v.t.Helper()
	return v.send(http.MethodGet, path, "", nil)
}

var hiddenInput = regexp.MustCompile(`<input type="hidden" name="([^"]+)" value="([^"]*)">`)

// submit sends a page's form as a browser would, with the hidden fields that it has.
func (v *viewer) submit(page, action string, fields url.Values) {
	v.t.Helper()
	_, form, found := strings.Cut(string(v.succeeded(v.page(page))), `action="`+action+`"`)
	if !found {
		v.t.Fatalf("%s has no form for %s", page, action)
	}
	form, _, _ = strings.Cut(form, "</form>")
	for _, input := range hiddenInput.FindAllStringSubmatch(form, -1) {
		fields.Set(input[1], html.UnescapeString(input[2]))
	}
	v.succeeded(v.send(http.MethodPost, action,
		"application/x-www-form-urlencoded", strings.NewReader(fields.Encode())))
}

// logIn returns a viewer of the same server who is logged in to the API and the pages.
func (v *viewer) logIn(name string) *viewer {
	v.t.Helper()
	email := name + "@example.org"
	var login struct{ Token string }
	body := v.succeeded(v.post("/auth/login", `{"email": "`+email+`", "password": "`+password+`"}`))
	check(v.t, json.Unmarshal(body, &login))
	jar, err := cookiejar.New(nil)
	check(v.t, err)
	person := &viewer{t: v.t, name: name, address: v.address, browser: &http.Client{Jar: jar}}
	person.submit("/login", "/login", url.Values{"email": {email}, "password": {password}})
	person.token = login.Token
	return person
}

// register makes an account, and logs it in.
func (v *viewer) register(name string) *viewer {
	v.t.Helper()
	account := `{"email": "` + name + `@example.org", "name": "Member ` + name + `", "password": "` + password + `"}`
	v.succeeded(v.post("/auth/register", account))
	return v.logIn(name)
}

// publish publishes a phase at its task's desk.
func (v *viewer) publish(task, phase string) {
	v.t.Helper()
	desk := "/organize/tasks/" + task
	v.submit(desk, desk+"/phases/"+phase+"/publish", url.Values{})
}
