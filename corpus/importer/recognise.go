package importer

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// readSource reads every file of a split whose format it recognises, and reports the others.
func readSource(source Source, wholeBrat bool, report reporter) ([]*draft, error) {
	files, err := source.gather()
	if err != nil {
		return nil, err
	}
	documents, err := format.Read(files)
	if err != nil {
		return nil, err
	}
	byFile := map[string][]*format.Document{}
	wasRead := map[string]bool{}
	for _, doc := range documents {
		byFile[doc.Files[0]] = append(byFile[doc.Files[0]], doc)
		for _, name := range doc.Files {
			wasRead[name] = true
		}
	}
	var drafts []*draft
	for _, file := range files {
		if !wasRead[file.Name] && !describesCorpus(file.Name) {
			report(FileIgnored, file.Name)
		}
		for _, doc := range byFile[file.Name] {
			d, err := newDraft(doc, wholeBrat)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file.Name, err)
			}
			if len(d.Sentences) == 0 {
				report(FileIgnored, file.Name+" "+d.ID)
				continue
			}
			drafts = append(drafts, d)
		}
	}
	if len(drafts) == 0 {
		return nil, fmt.Errorf("found no documents: give %s", readableFormats())
	}
	reportUnread(drafts, report)
	return drafts, nil
}

func readableFormats() string {
	var titles []string
	for _, reader := range format.Readers() {
		titles = append(titles, reader.Title)
	}
	last := len(titles) - 1
	return strings.Join(titles[:last], ", ") + ", or " + titles[last]
}

// describesCorpus reports whether a file is about the corpus, so that nobody expects it to be read.
func describesCorpus(name string) bool {
	if strings.EqualFold(names.Stem(name), "readme") || path.Base(name) == download.ManifestName {
		return true
	}
	return path.Ext(name) == ".conf" || path.Ext(name) == ".dtd"
}

// reportUnread reports each kind of thing once, with the first file that has it.
func reportUnread(drafts []*draft, report reporter) {
	seen := map[string]bool{}
	for _, d := range drafts {
		for _, what := range slices.Sorted(maps.Keys(d.unread)) {
			if !seen[what] {
				seen[what] = true
				report(FieldIgnored, what+", as in "+d.file)
			}
		}
	}
}

// nameSources takes folders such as DrugBank and MedLine for the documents' sources, where a split has more than one.
func nameSources(parts ...part) {
	sources := map[string]bool{}
	var all []*draft
	for _, p := range parts {
		all = append(all, p.drafts...)
		folders := map[string]bool{}
		for _, d := range p.drafts {
			folders[d.folder()] = true
		}
		if len(folders) > 1 {
			maps.Copy(sources, folders)
		}
	}
	for _, d := range all {
		if d.Source == "" && sources[d.folder()] {
			d.Source = d.folder()
		}
	}
}

// folder is empty if it is named for a split, or for answers, which a blind download would show.
func (d *draft) folder() string {
	name := path.Base(path.Dir(d.file))
	switch strings.ToLower(name) {
	case ".", "/", corpus.Train, corpus.Dev, corpus.Test:
		return ""
	case "pos", "neg", "positive", "negative", "positives", "negatives":
		return ""
	}
	return name
}
