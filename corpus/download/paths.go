package download

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
	"github.com/ddiboard/ddiboard/internal/filename"
	"github.com/ddiboard/ddiboard/internal/hashkey"
)

// documentPaths gives the documents of a split paths that every system can unpack, each to a file of its own.
type documentPaths struct {
	split    string
	writer   *format.Writer
	numbered names.Unique
	// taken has each file and folder, as a disk that folds names sees it.
	taken map[hashkey.Key]bool
	// folders has the path of each source's folder, by its safe name.
	folders map[string]string
}

func newDocumentPaths(split string, writer *format.Writer) *documentPaths {
	return &documentPaths{
		split: split, writer: writer,
		numbered: names.Unique{}, taken: map[hashkey.Key]bool{}, folders: map[string]string{"": split},
	}
}

// stemOf returns the path of a document's files without their suffixes, and whether it ends in a stand-in.
func (p *documentPaths) stemOf(doc *corpus.Document) (stem string, standsIn bool) {
	name := cmp.Or(safeName(doc.Name), "document")
	if p.writer.NamedByID {
		name = names.ToID(doc.ID)
	}
	folder := p.folderOf(safeName(doc.Source))
	stem = p.numbered.Claim(folder + "/" + name)
	var files []string
	for _, part := range p.writer.Parts {
		files = append(files, stem+part.Suffix)
	}
	if p.take(files...) {
		return stem, false
	}
	return p.numbered.Claim(folder + "/" + filename.StandIn(doc.ID)), true
}

func (p *documentPaths) folderOf(source string) string {
	folder, known := p.folders[source]
	if known {
		return folder
	}
	folder = p.split + "/" + source
	if !p.take(folder) {
		folder = p.split + "/" + filename.StandIn(source)
	}
	p.folders[source] = folder
	return folder
}

// take claims the paths, unless one of them cannot be had.
func (p *documentPaths) take(paths ...string) bool {
	var keys []hashkey.Key
	for _, name := range paths {
		if filename.Refused(path.Base(name)) {
			return false
		}
		keys = append(keys, hashkey.Of(filename.Folded(name)))
	}
	if slices.ContainsFunc(keys, func(key hashkey.Key) bool { return p.taken[key] }) {
		return false
	}
	for _, key := range keys {
		p.taken[key] = true
	}
	return true
}

// safeName takes out the characters that some system forbids, and keeps a name from being taken for litter.
func safeName(name string) string {
	name = fmt.Sprintf("%.60s", name)
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	name = strings.Trim(name, ". ")
	if names.IsLitter(name) {
		return name + "_"
	}
	return name
}
