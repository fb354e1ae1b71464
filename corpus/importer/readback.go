package importer

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/internal/tempfile"
)

// A Download is what package download wrote, read back.
type Download struct {
	Task corpus.Task
	// Labelled holds the splits that came with gold, by name.
	Labelled map[string]*corpus.Split
	// Blind holds every split, by name.
	Blind map[string]*corpus.Blind
}

func newDownload(task corpus.Task) *Download {
	return &Download{Task: task, Labelled: map[string]*corpus.Split{}, Blind: map[string]*corpus.Blind{}}
}

// DownloadOf returns the corpus as if all its splits had been downloaded with their gold.
func DownloadOf(c *corpus.Corpus, task corpus.Task) *Download {
	all := newDownload(task)
	for _, split := range c.Splits() {
		all.Labelled[split.Name] = split
		all.Blind[split.Name] = split.Blind(task)
	}
	return all
}

// ReadDownload reads a download, as a zip or unpacked, if its format can be read back.
func ReadDownload(source Source) (*Download, error) {
	var texts tempfile.Buffer
	defer texts.Close()
	files, err := source.gather(&texts)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(files, func(f format.File) bool { return path.Base(f.Name) == download.ManifestName })
	if at < 0 {
		return nil, errors.New("this is not a task's download: it has no " + download.ManifestName)
	}
	manifest, err := download.ParseManifest([]byte(files[at].Text))
	if err != nil {
		return nil, err
	}
	reader := downloadReader{
		task:     manifest.Task,
		writer:   manifest.Format.Writer(),
		labels:   newLabelReader(manifest.Task),
		folder:   path.Dir(files[at].Name),
		contents: map[string]string{},
	}
	for _, file := range files {
		reader.contents[file.Name] = file.Text
	}
	all := newDownload(manifest.Task)
	for _, listed := range manifest.Splits {
		split, err := reader.readSplit(listed)
		if err != nil {
			return nil, err
		}
		all.Blind[listed.Name] = split.Blind(manifest.Task)
		if !listed.Blind {
			all.Labelled[listed.Name] = split
		}
	}
	return all, nil
}

type downloadReader struct {
	task   corpus.Task
	writer *format.Writer
	labels labelReader
	// folder is the manifest's, from which its paths start.
	folder string
	// contents holds the files that have not been read yet, by name.
	contents map[string]string
}

func (r downloadReader) readSplit(listed download.ManifestSplit) (*corpus.Split, error) {
	var all []*format.Document
	for _, file := range listed.Files {
		parts, err := r.takeParts(file)
		if err != nil {
			return nil, err
		}
		documents, err := r.readFile(file, parts, listed.Blind)
		if err != nil {
			return nil, err
		}
		all = append(all, documents...)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("the download's %s split is empty", listed.Name)
	}
	return splitOfDownload(r.task, listed.Name, all)
}

func (r downloadReader) takeParts(file download.ManifestFile) ([]format.File, error) {
	var parts []format.File
	for _, listed := range append([]string{file.Path}, file.With...) {
		name := path.Join(r.folder, listed)
		content, ok := r.contents[name]
		if !ok {
			return nil, fmt.Errorf("the download has lost its file %s", listed)
		}
		delete(r.contents, name) // listing a file many times must not get round the limits
		if file.ID != "" {
			listed = file.ID + path.Ext(listed)
		}
		// The split keeps parts of the text, and outlasts its buffer.
		parts = append(parts, format.File{Name: listed, Text: strings.Clone(content)})
	}
	return parts, nil
}

func (r downloadReader) readFile(
	file download.ManifestFile, parts []format.File, blind bool,
) ([]*format.Document, error) {
	documents, err := r.writer.ReadBack(parts, r.task)
	if err != nil {
		return nil, err
	}
	for _, doc := range documents {
		if r.writer.FilePerDocument {
			doc.Name = file.Name
			doc.Source = file.Source
		}
		for i, stated := range doc.Relations {
			read := relation{RawRelation: stated}
			known := !stated.Unlabelled
			r.labels.read(&read, file.Path, func(Check, string) { known = false })
			if !blind && !known {
				return nil, fmt.Errorf("%s: pair %s has none of the task's labels", file.Path, stated.PairID)
			}
			doc.Relations[i].Label = read.Label
			doc.Relations[i].Unlabelled = false
		}
	}
	return documents, nil
}
