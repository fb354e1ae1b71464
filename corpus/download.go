package corpus

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"strings"
	"time"
	"unicode"
)

const manifestName = "task.json"

// A manifest is a download's task.json: all that ReadDownload needs beside the data.
type manifest struct {
	Task
	Format Format          `json:"format"`
	Splits []manifestSplit `json:"splits"`
}

type manifestSplit struct {
	Name  string         `json:"name"`
	Blind bool           `json:"blind"`
	Files []manifestFile `json:"files"`
}

// A manifestFile also has what a document's XML has no place for.
type manifestFile struct {
	Path   string `json:"path"`
	Name   string `json:"name,omitempty"`
	Source string `json:"source,omitempty"`
}

// A part is a split on its way into a download.
type part struct {
	name      string
	documents []Document
	labels    []Label
	blind     bool
}

// WriteLabelled writes a download with gold: a zip with a folder for each
// split. It holds only the gold that the task asks for. The same arguments
// always give the same bytes.
func WriteLabelled(w io.Writer, t Task, f Format, splits ...*Split) error {
	parts := make([]part, len(splits))
	for i, split := range splits {
		parts[i] = part{name: split.Name, documents: split.Documents, labels: split.Gold(t.Kind).Labels}
		if t.Kind == Entities {
			parts[i].documents = split.Blind(Entities).Documents()
			mentions := split.Gold(Entities).Mentions
			for s, sentence := range Sentences(parts[i].documents) {
				sentence.Mentions = mentions[s]
			}
		}
	}
	return writeDownload(w, t, f, parts)
}

// WriteBlind writes a download without gold.
func WriteBlind(w io.Writer, t Task, f Format, b *Blind) error {
	return writeDownload(w, t, f, []part{{name: b.name, documents: b.documents, blind: true}})
}

func writeDownload(w io.Writer, t Task, f Format, parts []part) error {
	f, err := ParseFormat(t.Kind, string(f))
	if err != nil {
		return err
	}
	m := manifest{Task: t, Format: f}
	var files []File
	for _, part := range parts {
		listed := manifestSplit{Name: part.name, Blind: part.blind}
		if f == XML {
			listed.Files = xmlPaths(part)
			files = append(files, part.xmlFiles(t.Dialect, listed.Files)...)
		} else {
			file, err := part.table(t.Kind, f)
			if err != nil {
				return err
			}
			listed.Files, files = []manifestFile{{Path: file.Name}}, append(files, file)
		}
		m.Splits = append(m.Splits, listed)
	}
	description, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return writeZip(w, append([]File{{"README.txt", m.readme()}, {manifestName, append(description, '\n')}}, files...))
}

func (p part) xmlFiles(dialect Dialect, listed []manifestFile) []File {
	files := make([]File, len(listed))
	labels := p.labels
	for d := range p.documents {
		var out bytes.Buffer
		writeXML(&out, dialect, &p.documents[d], labels)
		if !p.blind {
			labels = labels[p.documents[d].PairCount():]
		}
		files[d] = File{listed[d].Path, out.Bytes()}
	}
	return files
}

// table writes the formats that have one file for a split.
func (p part) table(kind Kind, f Format) (file File, err error) {
	var out bytes.Buffer
	switch {
	case f == JSONL:
		err = writeJSONL(&out, kind, p)
	case kind == Entities:
		writeTokenRows(&out, f, p)
	default:
		writePairRows(&out, p)
	}
	return File{fmt.Sprintf("%s/%[1]s.%s", p.name, f), out.Bytes()}, err
}

// xmlPaths gives each document a path that is its own even where letter case is ignored.
func xmlPaths(p part) []manifestFile {
	taken := uniqueNames{}
	files := make([]manifestFile, len(p.documents))
	for d, doc := range p.documents {
		name := path.Join(p.name, fileName(doc.Source), cmp.Or(fileName(doc.Name), "document"))
		files[d] = manifestFile{taken.claim(name) + ".xml", doc.Name, doc.Source}
	}
	return files
}

// fileName makes a name safe to unpack on any system, and not to be taken for litter.
func fileName(name string) string {
	name = strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, fmt.Sprintf("%.60s", name)), ". ")
	if isLitter(name) {
		return name + "_"
	}
	return name
}

// uniqueNames counts the claims on each name, in any letter case.
type uniqueNames map[string]int

// claim returns the name, with a number after it if it is taken.
func (u uniqueNames) claim(name string) string {
	key := strings.ToLower(name)
	if u[key]++; u[key] == 1 {
		return name
	}
	return u.claim(fmt.Sprintf("%s_%d", name, u[key]))
}

func (m manifest) readme() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "Task: %s (%s)\n", m.Name, m.Kind)
	if len(m.Types) > 0 {
		fmt.Fprintf(&out, "Types: %s\n", strings.Join(m.Types, ", "))
	}
	out.WriteByte('\n')
	for _, split := range m.Splits {
		if split.Blind {
			fmt.Fprintf(&out, "%s/ has no answers.\n", split.Name)
		} else {
			fmt.Fprintf(&out, "%s/ has the answers.\n", split.Name)
		}
	}
	fmt.Fprintf(&out, "\n%s\n", m.Format.describe(m.Task))
	if m.Format == XML || m.Format == JSONL {
		out.WriteString("\nTo check a run offline: ddiboard check --data THIS_FILE.zip RUN\n")
	}
	if m.Credit != "" {
		fmt.Fprintf(&out, "\n%s\n", m.Credit)
	}
	return out.Bytes()
}

func writeZip(w io.Writer, files []File) error {
	archive := zip.NewWriter(w)
	// A fixed date keeps the bytes the same.
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: modified})
		if err != nil {
			return err
		}
		if _, err := entry.Write(file.Content); err != nil {
			return err
		}
	}
	return archive.Close()
}
