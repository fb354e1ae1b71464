// Package download writes the zip in which teams get a task's splits: a folder
// for each split, a README and a manifest. Package format writes the files, and
// package importer reads a download back. It knows nothing of who may have one.
package download

import (
	"archive/zip"
	"fmt"
	"io"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/jsonlist"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// Write writes a download a document at a time. The same arguments always give the
// same bytes, however the splits come in pieces. After an error, what it wrote is no zip.
func Write(w io.Writer, task corpus.Task, formatName format.Name, splits ...Split) error {
	formatName, err := format.ParseName(task, string(formatName))
	if err != nil {
		return err
	}
	b := bundle{task: task, format: formatName, writer: formatName.Writer(), splits: splits, zip: zip.NewWriter(w)}
	return b.write()
}

// WriteLabelled is Write for labelled splits that are in memory.
func WriteLabelled(w io.Writer, task corpus.Task, formatName format.Name, splits ...*corpus.Split) error {
	labelled := make([]Split, len(splits))
	for i, split := range splits {
		labelled[i] = Labelled(task, split.Name, onePiece(split))
	}
	return Write(w, task, formatName, labelled...)
}

// WriteBlind is Write for a blind split that is in memory.
func WriteBlind(w io.Writer, task corpus.Task, formatName format.Name, split *corpus.Blind) error {
	return Write(w, task, formatName, Blind(split.Name(), onePiece(split)))
}

// A bundle is a download that is being written.
type bundle struct {
	task   corpus.Task
	format format.Name
	writer *format.Writer
	splits []Split
	zip    *zip.Writer
}

func (b *bundle) write() error {
	if err := b.add("README.txt", b.writeReadme); err != nil {
		return err
	}
	if err := b.add(ManifestName, b.writeManifest); err != nil {
		return err
	}
	if b.writer.Configure != nil {
		file := b.writer.Configure(b.task)
		write := func(w io.Writer) error {
			_, err := io.WriteString(w, file.Text)
			return err
		}
		if err := b.add(file.Name, write); err != nil {
			return err
		}
	}
	for _, split := range b.splits {
		if err := b.eachGroup(split, b.addGroup); err != nil {
			return fmt.Errorf("%s: %w", b.format, err)
		}
	}
	return b.zip.Close()
}

func (b *bundle) add(name string, write func(io.Writer) error) error {
	// A fixed date keeps the bytes the same.
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	entry, err := b.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
	if err != nil {
		return err
	}
	return write(entry)
}

// A group is the files that are read together: those of a split, or of one document.
type group struct {
	// stem is their path without a part's suffix.
	stem             string
	id, name, source string
	contents         format.Contents
}

func (b *bundle) eachGroup(split Split, visit func(group) error) error {
	if !b.writer.FilePerDocument {
		return visit(group{stem: split.name + "/" + split.name, contents: split.contents})
	}
	paths := newDocumentPaths(split.name, b.writer)
	return split.contents.Each(func(content format.Content) error {
		doc := content.Document
		stem, standsIn := paths.stemOf(doc)
		g := group{stem: stem, name: doc.Name, source: doc.Source, contents: content.Alone()}
		if standsIn && b.writer.NamedByID {
			g.id = names.ToID(doc.ID)
		}
		return visit(g)
	})
}

func (b *bundle) addGroup(g group) error {
	for _, part := range b.writer.PartsOf(b.task, g.contents) {
		write := func(w io.Writer) error { return part.Write(w, b.task, g.contents) }
		if err := b.add(g.stem+part.Suffix, write); err != nil {
			return err
		}
	}
	return nil
}

func (b *bundle) writeManifest(w io.Writer) error {
	splits, err := jsonlist.Open(w, newManifest(b.task, b.format), "  ")
	if err != nil {
		return err
	}
	for _, split := range b.splits {
		files, err := splits.Open(ManifestSplit{Name: split.name, Blind: split.contents.Blind, Files: []ManifestFile{}})
		if err != nil {
			return err
		}
		if err := b.eachGroup(split, func(g group) error { return files.Add(b.describe(g)) }); err != nil {
			return err
		}
		if err := files.Close(); err != nil {
			return err
		}
	}
	if err := splits.Close(); err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n")
	return err
}

func (b *bundle) describe(g group) ManifestFile {
	var paths []string
	for _, part := range b.writer.PartsOf(b.task, g.contents) {
		paths = append(paths, g.stem+part.Suffix)
	}
	return ManifestFile{Path: paths[0], With: paths[1:], ID: g.id, Name: g.name, Source: g.source}
}
