package pinned

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ddiboard/ddiboard/cli"
)

var kinds = []string{"detection", "classification", "entities"}

// TestMain puts the command on the PATH, as ddiboard.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ddiboard": func() { os.Exit(cli.Main()) }})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

func released(name string) string { return filepath.Join("testdata", "released", name) }

func runFile(name string) string { return filepath.Join("testdata", "runs", name+".txt") }

// ownData is the flags that give an offline command the own corpus, as a task of this kind.
func ownData(kind string) []string {
	return []string{"--data", released(kind + "-train.zip"), "--data", released(kind + "-test.zip")}
}

// command prepares ddiboard, offline and with none of the caller's variables, since each is a flag.
func command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.Command("ddiboard", args...)
	cmd.Env = []string{"HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "TZ=UTC", "DDIBOARD_OFFLINE=true"}
	// GODEBUG=cpu.all=off shows that the results do not depend on the processor.
	cmd.Env = append(cmd.Env, "GODEBUG="+os.Getenv("GODEBUG"))
	return cmd
}

// output returns the standard output of a command that must succeed.
func output(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(cmd.Args, " "), err, stdout, &stderr)
	}
	return stdout
}

func ddiboard(t *testing.T, args ...string) []byte {
	t.Helper()
	return output(t, command(t, args...))
}

// applyOwnTask creates a task on the own corpus. The settings are further lines of its task file.
func applyOwnTask(t *testing.T, db database, slug, kind, settings string) {
	t.Helper()
	folder := t.TempDir()
	check(t, txtar.Write(txtar.Parse(readFile(t, filepath.Join("testdata", "own.txtar"))), folder))
	definition := "slug: " + slug + "\ntitle: Own " + kind + "\nkind: " + kind + "\n" +
		"corpus: {train: train, test: test}\n" + settings
	path := filepath.Join(folder, "task.yaml")
	check(t, os.WriteFile(path, []byte(definition), 0o600))
	ddiboard(t, db.with("task", "apply", path)...)
}
