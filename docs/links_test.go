package docs

import (
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var repository = os.DirFS("..")

// A page is what a Markdown file links to, and what can be linked to in it.
type page struct {
	links   []string
	anchors []string
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)

// anchorOf is the anchor that GitHub gives a heading without links.
func anchorOf(heading string) string {
	kept := notInAnchors.ReplaceAllString(strings.ToLower(heading), "")
	return strings.ReplaceAll(kept, " ", "-")
}

func readPage(t *testing.T, name string) page {
	t.Helper()
	source, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table))
	document := markdown.Parser().Parse(text.NewReader(source))
	var p page
	err = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			p.anchors = append(p.anchors, anchorOf(string(node.Lines().Value(source))))
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// filesLike lists the repository's files whose names match, outside the folders that tools make.
func filesLike(t *testing.T, pattern string) []string {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	var names []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && isMadeByTools(name) {
			return fs.SkipDir
		}
		if entry.Type().IsRegular() && wanted.MatchString(name) {
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(names) == 0 {
		t.Fatalf("no file is like %s", pattern)
	}
	return names
}

func isMadeByTools(folder string) bool {
	if folder == "." || folder == ".ci" {
		return false
	}
	base := path.Base(folder)
	return strings.HasPrefix(base, ".") || slices.Contains([]string{"venv", "dist", "ddiboard-data"}, base)
}

func expectTarget(t *testing.T, from, name, anchor string) {
	t.Helper()
	if _, err := fs.Stat(repository, name); err != nil {
		t.Errorf("%s names %s, which does not exist", from, name)
		return
	}
	if anchor != "" && !slices.Contains(readPage(t, name).anchors, anchor) {
		t.Errorf("%s names %s#%s, but that page has no such heading", from, name, anchor)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, name := range filesLike(t, `^(docs/.*|README|CHANGELOG)\.md$`) {
		for _, link := range readPage(t, name).links {
			target, err := url.Parse(link)
			switch {
			case err != nil:
				t.Errorf("%s: %v", name, err)
			case target.IsAbs():
			case target.Path == "":
				expectTarget(t, name, name, target.Fragment)
			default:
				expectTarget(t, name, path.Join(path.Dir(name), target.Path), target.Fragment)
			}
		}
	}
}

func TestTheSourceNamesPagesThatExist(t *testing.T) {
	// A path after a host's name is in someone else's docs.
	named := regexp.MustCompile(`(?:^|[^\w/]|\.\./)(docs/[\w/-]+\.(?:md|png))(?:#([\w-]+))?`)
	for _, name := range filesLike(t, `(\.(go|html|js|py|ya?ml|toml|txtar|sql)|^Dockerfile|^\.ci/run)$`) {
		source, err := fs.ReadFile(repository, name)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Contains(source, []byte("docs/")) {
			continue
		}
		for _, match := range named.FindAllStringSubmatch(string(source), -1) {
			expectTarget(t, name, match[1], match[2])
		}
	}
}
