package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
)

// A Download is what WriteLabelled or WriteBlind wrote, read back.
type Download struct {
	Task Task
	// Labelled holds the splits that came with gold, by name.
	Labelled map[string]*Split
	// Blind holds every split, by name.
	Blind map[string]*Blind
}

// Download returns the corpus as if all its splits had been downloaded with their gold.
func (c *Corpus) Download(t Task) *Download {
	download := &Download{t, map[string]*Split{}, map[string]*Blind{}}
	for _, split := range []*Split{c.Train, c.Dev, c.Test} {
		download.Labelled[split.Name], download.Blind[split.Name] = split, split.Blind(t.Kind)
	}
	return download
}

// ReadDownload reads an xml or jsonl download, as a zip or unpacked.
func ReadDownload(source Source) (*Download, error) {
	files, _, err := source.gather()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(files, func(f File) bool { return path.Base(f.Name) == manifestName })
	if at < 0 {
		return nil, errors.New("this is not a task's download: it has no " + manifestName)
	}
	m, err := readManifest(files[at].Content)
	if err != nil {
		return nil, err
	}
	contents, labels := byName(files), newLabelReader(m.Task)
	download := &Download{m.Task, map[string]*Split{}, map[string]*Blind{}}
	for _, listed := range m.Splits {
		var drafts []*draft
		for _, file := range listed.Files {
			name := path.Join(path.Dir(files[at].Name), file.Path)
			content, ok := contents[name]
			delete(contents, name) // listing a file many times must not get round the limits
			if !ok {
				return nil, fmt.Errorf("the download has lost its file %s", file.Path)
			}
			found, err := m.readFile(file, content, labels, listed.Blind)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file.Path, err)
			}
			drafts = append(drafts, found...)
		}
		if len(drafts) == 0 {
			return nil, fmt.Errorf("the download's %s split is empty", listed.Name)
		}
		split, err := assemble(listed.Name, drafts)
		if err != nil {
			return nil, err
		}
		download.Blind[listed.Name] = split.Blind(m.Kind)
		if !listed.Blind {
			download.Labelled[listed.Name] = split
		}
	}
	return download, nil
}

func readManifest(content []byte) (m manifest, err error) {
	switch err := json.Unmarshal(content, &m); {
	case err != nil:
		return m, fmt.Errorf("%s: %w", manifestName, err)
	case !m.Kind.known() || len(m.Types) > MaxTypes:
		return m, fmt.Errorf("%s does not describe a task", manifestName)
	case m.Format != XML && m.Format != JSONL:
		return m, fmt.Errorf("a %s download leaves out the mentions' ids and spans: use the xml or jsonl one", m.Format)
	}
	return m, nil
}

func (m manifest) readFile(file manifestFile, content []byte, labels labelReader, blind bool) (drafts []*draft, err error) {
	if m.Format == JSONL {
		drafts, err = readJSONL(content)
	} else {
		drafts, err = readXML(content, WalkXML)
	}
	if err != nil {
		return nil, err
	}
	for _, d := range drafts {
		if m.Format == XML {
			d.Name, d.Source = file.Name, file.Source
			if m.Dialect == SemEval {
				d.includeEnds()
			}
		}
		for i := range d.relations {
			r := &d.relations[i]
			known := !r.unlabelled
			labels.read(r, file.Path, func(Check, string) { known = false })
			if !blind && !known {
				return nil, fmt.Errorf("pair %s has none of the task's labels", r.pair)
			}
		}
	}
	return drafts, nil
}
