package filecache

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

// A maker writes each key as its file, and notes that it did.
type maker struct {
	*Cache
	t    *testing.T
	made []string
}

func (m *maker) open(key string) *File {
	m.t.Helper()
	file, err := m.Open(m.t.Context(), key, func(w io.Writer) error {
		m.made = append(m.made, key)
		_, err := io.WriteString(w, key)
		return err
	})
	if err != nil {
		m.t.Fatal(err)
	}
	return file
}

func (m *maker) read(keys ...string) {
	m.t.Helper()
	for _, key := range keys {
		expectContent(m.t, m.open(key), key)
	}
}

func (m *maker) expectMade(want string) {
	m.t.Helper()
	if got := strings.Join(m.made, " "); got != want {
		m.t.Errorf("made %q, want %q", got, want)
	}
}

func expectContent(t *testing.T, file *File, want string) {
	t.Helper()
	defer file.Close()
	if got, err := io.ReadAll(file); err != nil || string(got) != want {
		t.Errorf("read %q, %v; want %q", got, err, want)
	}
}

func TestTheFileThatWasOpenedLongestAgoGoes(t *testing.T) {
	m := maker{Cache: New(4), t: t}
	m.read("aa", "bb", "aa", "cc", "aa", "bb", "too long", "too long")
	m.expectMade("aa bb cc bb too long too long")
}

func TestAnOpenFileStaysAndHasNoName(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	m := maker{Cache: New(2), t: t}
	slow := m.open("aa")
	m.read("bb", "cc")
	m.Clear()
	m.read("aa")
	m.expectMade("aa bb cc")
	if names, err := os.ReadDir(folder); err != nil || len(names) > 0 && runtime.GOOS != "windows" {
		t.Errorf("the folder has %v, %v", names, err)
	}
	expectContent(t, slow, "aa")
}

func TestCallersShareOneMaking(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache, finish, makings := New(100), make(chan struct{}), 0
		write := func(w io.Writer) error {
			makings++
			<-finish
			_, err := io.WriteString(w, "whole")
			return err
		}
		var callers sync.WaitGroup
		for range 10 {
			callers.Go(func() {
				file, err := cache.Open(t.Context(), "key", write)
				if err != nil {
					t.Error(err)
					return
				}
				expectContent(t, file, "whole")
			})
		}
		synctest.Wait()
		gone, leave := context.WithCancel(t.Context())
		leave()
		if _, err := cache.Open(gone, "key", write); !errors.Is(err, context.Canceled) {
			t.Errorf("a caller who had left got %v", err)
		}
		close(finish)
		callers.Wait()
		if makings != 1 {
			t.Errorf("the file was made %d times", makings)
		}
	})
}

func TestAFailureIsNotKeptAndAFullDiskEmptiesTheCache(t *testing.T) {
	m := maker{Cache: New(100), t: t}
	fail := func(cause error) {
		_, err := m.Open(t.Context(), "new", func(io.Writer) error { return cause })
		if !errors.Is(err, cause) {
			t.Errorf("got %v, want %v", err, cause)
		}
	}
	m.read("old")
	fail(errors.New("unwritable"))
	m.read("old")
	m.expectMade("old")
	fail(&fs.PathError{Op: "write", Err: errors.New("no space left on device")})
	func() {
		defer func() { _ = recover() }()
		_, _ = m.Open(t.Context(), "new", func(io.Writer) error { panic("a bug") })
	}()
	m.read("new", "old")
	m.expectMade("old new old")
}
