package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ddiboard/ddiboard/internal/notices"
)

const root = "../../.."

func TestNoticesAreCurrent(t *testing.T) {
	watchSource(t)
	want, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	if notices.Text != want {
		t.Error("NOTICES.txt is stale: run go generate ./internal/notices, and read the diff")
	}
}

// watchSource lists the source's folders. go test does not see what go list reads, and would otherwise repeat a
// cached pass after go.mod or an import has changed.
func watchSource(t *testing.T) {
	t.Helper()
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// newModule writes a module of which only the folder linked/inner is linked.
func newModule(t *testing.T, files map[string]string) *module {
	t.Helper()
	tree := fstest.MapFS{"linked/inner/code.go": {}}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	m := &module{Path: "example.org/Lib", Version: "v1.2.3", Dir: t.TempDir()}
	if err := os.CopyFS(m.Dir, tree); err != nil {
		t.Fatal(err)
	}
	m.addFolder("./linked/inner")
	return m
}

func mitLicence(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, "LICENSE"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

const (
	gplLink = "See https://www.gnu.org/licenses/gpl-3.0-standalone.html for the terms.\n"
	mplLink = "See https://opensource.org/licenses/mpl-2.0 for the terms.\n"
)

func TestNoticesOfLinkedFoldersAreFound(t *testing.T) {
	mit := mitLicence(t)
	m := newModule(t, map[string]string{
		"License.md":                 mit,
		"NOTICE":                     "Made at Example.",
		"THIRD_PARTY_LICENSES/first": mit,
		"linked/LICENCE":             mit,
		"linked/inner/COPYING":       mit,
		"linked/inner/notice.go":     "package inner",
		"unlinked/LICENSE":           gplLink,
	})
	if err := m.readLicences(); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, file := range m.files {
		got = append(got, strings.TrimPrefix(file.name, m.Path+"/"))
	}
	want := []string{"License.md", "NOTICE", "THIRD_PARTY_LICENSES/first", "linked/LICENCE", "linked/inner/COPYING"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUnknownLicencesAreRefused(t *testing.T) {
	mit := mitLicence(t)
	for _, test := range []struct {
		files map[string]string
		want  string
	}{
		{nil, "example.org/Lib has no licence that we know"},
		{map[string]string{"NOTICE": "Made at Example."}, "has no licence that we know"},
		{map[string]string{"linked/LICENSE": mit}, "has no licence that we know"},
		{map[string]string{"LICENSE": "All rights reserved."}, "Lib/LICENSE holds no licence that we know"},
		{map[string]string{"LICENSE": mit + gplLink}, "names the licence GPL-3.0"},
		{map[string]string{"LICENSE": mit, "linked/COPYING": gplLink}, "linked/COPYING names the licence GPL-3.0"},
		{map[string]string{"LICENSE": mit, "linked/LICENSE": "Ask us first."}, "linked/LICENSE holds no licence"},
	} {
		err := newModule(t, test.files).readLicences()
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestSourceIsOfferedForEveryModuleUnderTheMPL(t *testing.T) {
	m := newModule(t, map[string]string{"LICENSE": mitLicence(t), "linked/LICENSE": mplLink})
	if err := m.readLicences(); err != nil {
		t.Fatal(err)
	}
	text, err := render([]*module{{Main: true}, m})
	if err != nil {
		t.Fatal(err)
	}
	if want := "https://proxy.golang.org/example.org/!lib/@v/v1.2.3.zip"; !strings.Contains(text, want) {
		t.Errorf("no %s in:\n%s", want, text)
	}
}
