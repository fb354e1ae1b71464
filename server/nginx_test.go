package server_test

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// aroundTheSite logs as Debian's nginx.conf does, and keeps nginx to one process and one folder.
const aroundTheSite = `daemon off;
master_process off;
pid nginx.pid;
error_log error.log;
events {}
http {
	access_log access.log;
	client_body_temp_path body;
	proxy_temp_path proxy;
	fastcgi_temp_path fastcgi;
	uwsgi_temp_path uwsgi;
	scgi_temp_path scgi;
%s
}`

// A proxy is nginx, with the configuration that the manual gives.
type proxy struct {
	url, dir string
	client   *http.Client
	t        *testing.T
}

func startProxy(t *testing.T, upstream string) *proxy {
	t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nginx")
	}
	if err != nil {
		t.Skip("install nginx to test the configuration in docs/operators/server.md")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	servertest.Check(t, err)
	address := free.Addr().String()
	p := &proxy{url: "https://" + address, dir: t.TempDir(), t: t}
	p.writeCertificate()

	manual, err := os.ReadFile("../docs/operators/server.md")
	servertest.Check(t, err)
	site := string(regexp.MustCompile(`(?ms)^    log_format .*?^    }$`).Find(manual))
	for documented, here := range map[string]string{
		"listen 443":            "listen " + address,
		"http://127.0.0.1:8080": upstream,
		"/etc/ssl/":             p.dir + "/",
		"/var/log/nginx/":       p.dir + "/",
	} {
		if !strings.Contains(site, documented) {
			t.Fatalf("the manual's configuration lacks %q", documented)
		}
		site = strings.ReplaceAll(site, documented, here)
	}
	p.write("nginx.conf", fmt.Appendf(nil, aroundTheSite, site))

	arguments := []string{"-p", p.dir, "-c", "nginx.conf", "-e", "error.log"}
	servertest.Check(t, free.Close())
	if said, err := exec.Command(program, append(arguments, "-t")...).CombinedOutput(); err != nil {
		t.Fatalf("nginx refuses the configuration: %s", said)
	}
	nginx := exec.Command(program, arguments...)
	servertest.Check(t, nginx.Start())
	t.Cleanup(func() {
		servertest.Check(t, nginx.Process.Kill())
		_ = nginx.Wait() // it reports the kill
	})
	servertest.Eventually(t, "nginx answers", func() bool {
		answer, err := p.client.Get(p.url + "/healthz")
		return err == nil && answer.Body.Close() == nil
	})
	return p
}

func (p *proxy) write(name string, content []byte) {
	servertest.Check(p.t, os.WriteFile(filepath.Join(p.dir, name), content, 0o600))
}

// writeCertificate borrows httptest's certificate, and the client that trusts it.
func (p *proxy) writeCertificate() {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	servertest.Check(p.t, err)
	p.write("tasks.example.org.key", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	p.write(
		"tasks.example.org.crt",
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
	)
	p.client = lender.Client()
}

// A proxied answer has been read as far as it goes.
type proxied struct {
	status int
	stated int64
	body   []byte
}

// ask sends a request with a token, and a run file if there is one. The error is that of reading the answer.
func (p *proxy) ask(token, path string, file []byte) (proxied, error) {
	p.t.Helper()
	method, contentType, body := http.MethodGet, "", []byte(nil)
	if file != nil {
		method = http.MethodPost
		contentType, body = runForm(p.t, file)
	}
	request, err := http.NewRequest(method, p.url+path, bytes.NewReader(body))
	servertest.Check(p.t, err)
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Referer", p.url+path)
	request.Header.Set("Authorization", "Bearer "+token)
	request.AddCookie(&http.Cookie{Name: "ddiboard_login", Value: token})
	answer, err := p.client.Do(request)
	servertest.Check(p.t, err)
	defer answer.Body.Close()
	content, err := io.ReadAll(answer.Body)
	return proxied{answer.StatusCode, answer.ContentLength, content}, err
}

// runForm is the body of an upload.
func runForm(t *testing.T, file []byte) (contentType string, body []byte) {
	t.Helper()
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	part, err := form.CreateFormFile("file", "run.txt")
	servertest.Check(t, err)
	_, err = part.Write(file)
	servertest.Check(t, err)
	servertest.Check(t, form.Close())
	return form.FormDataContentType(), buffer.Bytes()
}

func (p *proxy) logs() string {
	names, err := filepath.Glob(filepath.Join(p.dir, "*.log"))
	servertest.Check(p.t, err)
	var all strings.Builder
	for _, name := range names {
		content, err := os.ReadFile(name)
		servertest.Check(p.t, err)
		all.Write(content)
	}
	return all.String()
}

func TestNginxLogsNoLink(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	p := startProxy(t, s.URL)
	links := []string{"/reset/SECRET", "/setup/SECRET", "/join/SECRET", "/login?next=%2Fjoin%2FSECRET"}
	visit := func() {
		for _, link := range links {
			_, err := p.ask("", link, nil)
			servertest.Check(t, err)
		}
	}
	visit()
	s.Stop()
	visit()
	servertest.Eventually(t, "the failures are logged", func() bool {
		return strings.Count(p.logs(), "GET 502") == len(links)
	})
	if logs := p.logs(); strings.Contains(logs, "SECRET") {
		t.Errorf("nginx logged a link:\n%s", logs)
	}
}

func TestNginxPassesRefusalsOn(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	p, team := startProxy(t, s.URL), s.Team("Alpha")
	const runs = "/api/v1/tasks/sample/runs"
	large := make([]byte, 50_000_000)
	for _, c := range []struct {
		token, path string
		file        []byte
		status      int
		words       string
	}{
		{team.Token, runs, servertest.SampleRun(t, "test", 1), 201, `"score"`},
		{team.Token, runs, large, 413, "larger than 8 MiB"},
		{team.Token, "/tasks/sample/upload", large, 413, "larger than 8 MiB"},
		{"stale", runs, large[:10<<20], 401, `"unauthenticated"`},
		{team.Token, "/organize/new-task", large[:10<<20], 403, "Only organizers"},
		{team.Token, "/api/v1/nowhere", large[:10<<20], 404, "nothing at this address"},
	} {
		answer, err := p.ask(c.token, c.path, c.file)
		if err != nil || answer.status != c.status || !bytes.Contains(answer.body, []byte(c.words)) {
			t.Errorf("%d bytes to %s got %d (%v), want %d: %.300s",
				len(c.file), c.path, answer.status, err, c.status, answer.body)
		}
	}
}

// A cutWriter passes on the first bytes of an answer, and fails.
type cutWriter struct{ http.ResponseWriter }

func (w cutWriter) Write(p []byte) (int, error) {
	n, _ := w.ResponseWriter.Write(p[:len(p)/2])
	return n, io.ErrClosedPipe
}

func TestNginxDoesNotPassHalfADownloadForWhole(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	cutting := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("cut") {
			w = cutWriter{w}
		}
		s.ServeHTTP(w, r)
	}))
	defer cutting.Close()
	p, organizer := startProxy(t, cutting.URL), s.Organizer()
	run := s.Team("Alpha").Run("sample", servertest.SampleRun(t, "test", 1))
	const phase = "/organize/tasks/sample/phases/open"
	for _, path := range []string{
		phase + "/archive", phase + "/paper-kit", runPath(run.ID) + "/file",
		"/tasks/sample/splits/train", "/tasks/sample/leaderboard.csv",
	} {
		answer, err := p.ask(organizer.Token, path, nil)
		if err != nil || answer.status != http.StatusOK || answer.stated != int64(len(answer.body)) {
			t.Errorf(
				"%s: %d (%v), with %d bytes of a stated %d",
				path,
				answer.status,
				err,
				len(answer.body),
				answer.stated,
			)
		}
		if _, err := p.ask(organizer.Token, path+"?cut", nil); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s broke off, and reading it gave %v", path, err)
		}
	}
}
