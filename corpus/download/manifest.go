package download

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// ManifestName is the file that holds a download's Manifest.
const ManifestName = "task.json"

// A Manifest is all that is needed beside the data to read a download back.
type Manifest struct {
	corpus.Task
	// HasDrugs stands in for the task's Drugs, which a manifest states only if it is false.
	HasDrugs *bool `json:"drugs,omitempty"`
	// OwnFormat is the task's Format, whose key the download's own has.
	OwnFormat string          `json:"own_format,omitempty"`
	Format    format.Name     `json:"format"`
	Splits    []ManifestSplit `json:"splits"`
}

func newManifest(task corpus.Task, formatName format.Name) Manifest {
	m := Manifest{Task: task, OwnFormat: task.Format, Format: formatName, Splits: []ManifestSplit{}}
	if !task.Drugs {
		m.HasDrugs = new(false)
	}
	return m
}

// A ManifestSplit lists the files of one split.
type ManifestSplit struct {
	Name  string         `json:"name"`
	Blind bool           `json:"blind"`
	Files []ManifestFile `json:"files"`
}

// A ManifestFile that is one document also has its name and source, for which the file has no place.
type ManifestFile struct {
	Path string `json:"path"`
	// With has the paths of the files that are read together with it.
	With []string `json:"with,omitempty"`
	// ID is the document's, where only the files' name could hold it, and that is a stand-in.
	ID     string `json:"id,omitempty"`
	Name   string `json:"name,omitempty"`
	Source string `json:"source,omitempty"`
}

// ParseManifest refuses that of a download which cannot be read back.
func ParseManifest(content []byte) (Manifest, error) {
	var m Manifest
	if err := json.Unmarshal(content, &m); err != nil {
		return Manifest{}, fmt.Errorf("%s: %w", ManifestName, err)
	}
	if m.Kind.Check() != nil || len(m.Types) > corpus.MaxTypes {
		return Manifest{}, fmt.Errorf("%s does not describe a task", ManifestName)
	}
	m.Task.Format = m.OwnFormat
	m.Drugs = m.HasDrugs == nil || *m.HasDrugs
	var readable []string
	for _, name := range format.Writable(m.Task) {
		if name.Writer().ReadBack == nil {
			continue
		}
		if name == m.Format {
			return m, nil
		}
		readable = append(readable, string(name))
	}
	return Manifest{}, fmt.Errorf("a %s download leaves out the mentions' ids and spans: use the %s one",
		m.Format, strings.Join(readable, " or "))
}
