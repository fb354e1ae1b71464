package wholefile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/internal/wholefile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectContent(t *testing.T, name, want string) {
	t.Helper()
	got, err := os.ReadFile(name)
	check(t, err)
	if string(got) != want {
		t.Errorf("the file holds %q, want %q", got, want)
	}
}

func expectAlone(t *testing.T, name string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(name))
	check(t, err)
	if len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestWriteReplacesAFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "secret")
	check(t, wholefile.Write(name, []byte("the old content"), 0o666))
	check(t, wholefile.Write(name, []byte("new"), 0o600))
	expectContent(t, name, "new")
	expectAlone(t, name)
	info, err := os.Stat(name)
	check(t, err)
	if runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestHalfAFileIsNeverSeen(t *testing.T) {
	name := filepath.Join(t.TempDir(), "backup")
	check(t, wholefile.Write(name, []byte("old"), 0o666))
	broken := errors.New("the source broke off")
	err := wholefile.Stream(name, 0o666, func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		check(t, err)
		expectContent(t, name, "old")
		return broken
	})
	if !errors.Is(err, broken) {
		t.Errorf("got %v, want %v", err, broken)
	}
	expectContent(t, name, "old")
	expectAlone(t, name)
}

func TestErrorsNameTheFileThatWasAskedFor(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "folder")
	check(t, os.Mkdir(folder, fs.ModePerm))
	for _, name := range []string{folder, filepath.Join(folder, "missing", "file")} {
		err := wholefile.Write(name, nil, 0o666)
		if err == nil || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), ".partial") {
			t.Errorf("writing %s gave %v", name, err)
		}
	}
	expectAlone(t, folder)
}

// leaveHalf does as a process that is killed while it writes.
func leaveHalf(t *testing.T, name string) {
	t.Helper()
	var partial string
	killed := errors.New("killed")
	err := wholefile.Stream(name, 0o666, func(w io.Writer) error {
		partial = w.(*os.File).Name()
		return killed
	})
	if !errors.Is(err, killed) {
		t.Fatal(err)
	}
	check(t, os.WriteFile(partial, []byte("half"), 0o666))
}

func TestOnlyAFilesOwnLeftoversAreRemoved(t *testing.T) {
	folder := t.TempDir()
	name, other := filepath.Join(folder, "state"), filepath.Join(folder, "other")
	check(t, wholefile.Write(name, []byte("whole"), 0o666))
	leaveHalf(t, name)
	leaveHalf(t, name)
	leaveHalf(t, other)

	wholefile.RemoveLeftovers(name)
	entries, err := os.ReadDir(folder)
	check(t, err)
	if len(entries) != 2 {
		t.Errorf("the folder has %v, want the file and the other's leftover", entries)
	}
	wholefile.RemoveLeftovers(other)
	expectAlone(t, name)
	expectContent(t, name, "whole")
}
