package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/licensecheck"
)

// accepted are the licences whose terms the notices meet. Before you add one, read what it asks of a binary.
var accepted = []string{
	"Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "ISC", "MIT", "MPL-2.0", "OFL-1.1",
}

// exceptions are files that a scan misjudges, with the licences in them that bear on what we link.
var exceptions = map[string][]string{
	// The rest of the file is about Arrow's C++, Python and R.
	"github.com/apache/arrow/go/arrow/LICENSE.txt": {"Apache-2.0"},
	// Its MPL-2.0 is that of a module which is not linked.
	"modernc.org/sqlite/LICENSE-3RD-PARTY.md": {"BSD-3-Clause", "MIT"},
	// Public domain.
	"modernc.org/sqlite/LICENSE-SQLITE": nil,
	// A link to a picture.
	"modernc.org/memory/LICENSE-LOGO": nil,
	// It covers the logo, which is not embedded.
	"github.com/wneessen/go-mail/LICENSES/CC-BY-ND-4.0.txt": nil,
	// It asks only that the notice be kept.
	"gonum.org/v1/gonum/THIRD_PARTY_LICENSES/Sun-LICENSE": nil,
	// These cover integrate/quad and the test data of graph, which are not linked.
	"gonum.org/v1/gonum/THIRD_PARTY_LICENSES/Bogaert-LICENSE":       nil,
	"gonum.org/v1/gonum/THIRD_PARTY_LICENSES/W3C-TestSuite-LICENSE": nil,
}

var (
	// noticeName matches a file to reproduce, or a folder of them.
	noticeName = regexp.MustCompile(`(?i)(^|[-_.])((un)?licen[cs]es?|copying|copyright|notices?|patents|ofl)($|[-_.])`)
	// remarkName matches those among them that go with a licence, and need not hold one.
	remarkName = regexp.MustCompile(`(?i)^(notice|patents)`)
	// otherExtensions are those of files that only have such a word in their names, like notice.go.
	otherExtensions = []string{".go", ".sh", ".py", ".pl", ".json", ".yml", ".yaml", ".license"}
)

type noticeFile struct {
	// name begins with the module's path.
	name, text string
}

// readLicences reads the notices that cover the linked folders, and fails unless we know all their licences.
func (m *module) readLicences() error {
	names, err := m.findNotices()
	if err != nil {
		return err
	}
	hasOwnLicence := false
	for _, name := range names {
		raw, err := fs.ReadFile(os.DirFS(m.Dir), name)
		if err != nil {
			return err
		}
		file := noticeFile{name: path.Join(m.Path, name), text: strings.ReplaceAll(string(raw), "\r\n", "\n")}
		licences, err := file.identify()
		if err != nil {
			return err
		}
		if path.Dir(name) == "." && len(licences) > 0 {
			hasOwnLicence = true
		}
		m.files = append(m.files, file)
		m.licences = append(m.licences, licences...)
	}
	if !hasOwnLicence {
		return fmt.Errorf("%s has no licence that we know", m.Path)
	}
	slices.Sort(m.licences)
	m.licences = slices.Compact(m.licences)
	return nil
}

// findNotices returns the names, within the module, of the notices in its linked folders.
func (m *module) findNotices() ([]string, error) {
	var names []string
	collect := func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !slices.Contains(otherExtensions, path.Ext(name)) {
			names = append(names, name)
		}
		return err
	}
	tree := os.DirFS(m.Dir)
	folders := slices.Sorted(maps.Keys(m.folders))
	if m.Main {
		folders = []string{"."} // below it lie the notices themselves
	}
	for _, folder := range folders {
		entries, err := fs.ReadDir(tree, folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !noticeName.MatchString(entry.Name()) {
				continue
			}
			if err := fs.WalkDir(tree, path.Join(folder, entry.Name()), collect); err != nil {
				return nil, err
			}
		}
	}
	return names, nil
}

// identify returns the licences in a file, by their SPDX names.
func (f noticeFile) identify() ([]string, error) {
	if licences, found := exceptions[f.name]; found {
		return licences, nil
	}
	var licences []string
	for _, match := range licensecheck.Scan([]byte(f.text)).Match {
		if match.ID == "GooglePatentsFile" {
			continue // it grants more than the licence beside it, and is none itself
		}
		if !slices.Contains(accepted, match.ID) {
			return nil, fmt.Errorf("%s names the licence %s, which is not among the accepted", f.name, match.ID)
		}
		licences = append(licences, match.ID)
	}
	if len(licences) == 0 && !remarkName.MatchString(path.Base(f.name)) {
		return nil, fmt.Errorf("%s holds no licence that we know", f.name)
	}
	return licences, nil
}
