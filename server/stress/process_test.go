//go:build unix

package stress

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/cli"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	training "github.com/ddiboard/ddiboard/server/training/process"
)

const asProgram = "RUN_AS_DDIBOARD"

// TestMain lets the test binary stand in for ddiboard, which saves building that.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" || training.IsChild() {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

var check = servertest.Check

// A process is one ddiboard command. It is killed when the test ends.
type process struct {
	*exec.Cmd
	url  string
	t    testing.TB
	wait func() error

	mu      sync.Mutex
	printed bytes.Buffer
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(text)
}

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

func start(t testing.TB, at store.Location, args ...string) *process {
	t.Helper()
	program, err := os.Executable()
	check(t, err)
	return launch(t, at, exec.Command(program, args...))
}

// startIn1GiB is start under a limit of 1 GiB on the process's data, which its children inherit.
func startIn1GiB(t testing.TB, at store.Location, args ...string) *process {
	t.Helper()
	program, err := os.Executable()
	check(t, err)
	limited := []string{"-c", `ulimit -d 1048576 && exec "$0" "$@"`, program}
	return launch(t, at, exec.Command("sh", append(limited, args...)...))
}

func launch(t testing.TB, at store.Location, command *exec.Cmd) *process {
	t.Helper()
	p := &process{Cmd: command, t: t}
	p.Env = append(
		os.Environ(),
		asProgram+"=1",
		"DDIBOARD_DATA_DIR="+at.DataDir,
		"DATABASE_URL="+at.URL,
		"DDIBOARD_DATABASE_URL=",
		"DDIBOARD_CORPORA="+at.DataDir,
		"DDIBOARD_BASELINES=none",
		"DDIBOARD_ADDR=127.0.0.1:0",
	)
	p.Stdout, p.Stderr = p, p
	check(t, p.Start())
	p.wait = sync.OnceValue(p.Wait)
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			output := p.output()
			t.Logf("%v printed:\n%s", p.Args, output[max(0, len(output)-2000):])
		}
	})
	return p
}

// run is start for a command that must succeed.
func run(t testing.TB, at store.Location, args ...string) {
	t.Helper()
	check(t, start(t, at, args...).wait())
}

func serve(t testing.TB, at store.Location) *process {
	t.Helper()
	return start(t, at, "serve").ready()
}

var greeting = regexp.MustCompile(`ddiboard is at (\S+)\n|ddiboard: (.*)`)

func (p *process) ready() *process {
	p.t.Helper()
	servertest.Eventually(p.t, "the server says where it is", func() bool { return greeting.MatchString(p.output()) })
	if p.url = greeting.FindStringSubmatch(p.output())[1]; p.url == "" {
		p.t.Fatal("the server did not start")
	}
	servertest.Eventually(
		p.t,
		"the server is ready",
		func() bool { return p.get("", "/readyz").status == http.StatusOK },
	)
	return p
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended
	_ = p.wait()
}
