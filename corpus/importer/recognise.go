package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
	"github.com/ddiboard/ddiboard/internal/tempfile"
)

// readSource reads every file of a split whose format it recognises, and reports the others.
func readSource(source Source, present corpus.View, wholeBrat bool, audit *Audit) (*part, error) {
	r := sourceReader{
		part: newPart(present, source.Watch), wholeBrat: wholeBrat, step: "Reading " + present.SplitName(),
		byFile: map[string]*fileReading{},
	}
	if err := source.Watch.Tell(r.step, 0, 0); err != nil {
		return nil, err
	}
	var texts tempfile.Buffer
	defer texts.Close()
	files, err := source.gather(&texts)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		r.byFile[file.Name] = &fileReading{}
	}
	if err := format.Read(files, r.take); err != nil {
		return nil, err
	}
	if r.stopped != nil {
		return nil, r.stopped
	}
	return r.part, r.finish(files, audit.reporter(present.SplitName()))
}

// A sourceReader keeps only copies of what it is given, since the files' texts do not outlast it.
type sourceReader struct {
	part      *part
	wholeBrat bool
	step      string
	byFile    map[string]*fileReading
	// stopped is why the rest of the documents are passed over.
	stopped error
}

// A fileReading is what came of one file. The formats take their turns, so files are read out of their order.
type fileReading struct {
	wasRead bool
	err     error
	drafts  []int
	// empty has the ids of the documents without sentences, and unread what else was left out.
	empty, unread []string
	isUnread      map[string]bool
}

func (r *sourceReader) take(doc *format.Document) {
	for _, name := range doc.Files {
		r.byFile[name].wasRead = true
	}
	file := r.byFile[doc.Files[0]]
	if file.err != nil || r.stopped != nil {
		return
	}
	d, err := newDraft(doc, r.wholeBrat)
	if err != nil {
		file.err = err
		return
	}
	if len(d.Sentences) == 0 {
		file.empty = append(file.empty, strings.Clone(d.ID))
		return
	}
	file.noteUnread(doc.Unread)
	file.drafts = append(file.drafts, r.part.drafts.Len())
	r.stopped = cmp.Or(r.part.add(d), r.part.watch.Tell(r.step, r.part.drafts.Len(), 0))
}

func (f *fileReading) noteUnread(unread map[string]bool) {
	if len(unread) > 0 && f.isUnread == nil {
		f.isUnread = map[string]bool{}
	}
	for _, what := range slices.Sorted(maps.Keys(unread)) {
		if !f.isUnread[what] {
			what = strings.Clone(what)
			f.isUnread[what] = true
			f.unread = append(f.unread, what)
		}
	}
}

// finish puts the drafts and the findings in the order of the files.
func (r *sourceReader) finish(files []format.File, report reporter) error {
	r.part.order = nil
	for _, file := range files {
		reading := r.byFile[file.Name]
		if reading.err != nil {
			return fmt.Errorf("%s: %w", file.Name, reading.err)
		}
		if !reading.wasRead && !describesCorpus(file.Name) {
			report(FileIgnored, file.Name)
		}
		for _, id := range reading.empty {
			report(FileIgnored, file.Name+" "+id)
		}
		r.part.order = append(r.part.order, reading.drafts...)
	}
	if len(r.part.order) == 0 {
		return fmt.Errorf("found no documents: give %s", readableFormats())
	}
	r.reportUnread(files, report)
	return nil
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
func (r *sourceReader) reportUnread(files []format.File, report reporter) {
	seen := map[string]bool{}
	for _, file := range files {
		for _, what := range r.byFile[file.Name].unread {
			if !seen[what] {
				seen[what] = true
				report(FieldIgnored, what+", as in "+file.Name)
			}
		}
	}
}

// nameSources takes folders such as DrugBank and MedLine for the documents' sources, where a split has more than one.
func nameSources(parts ...*part) {
	for _, p := range parts {
		if len(p.folders) <= 1 {
			continue
		}
		for _, other := range parts {
			maps.Copy(other.sources, p.folders)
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
