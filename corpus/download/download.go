// Package download writes the zip in which teams get a task's splits: a folder
// for each split, a README and a manifest. Package format writes the files, and
// package importer reads a download back. It knows nothing of who may have one.
package download

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// WriteLabelled writes a download with gold. It holds only the gold that the
// task asks for. The same arguments always give the same bytes.
func WriteLabelled(w io.Writer, task corpus.Task, formatName format.Name, splits ...*corpus.Split) error {
	b, err := newBundle(task, formatName)
	if err != nil {
		return err
	}
	for _, split := range splits {
		documents := slices.Clone(split.Blind(task).Documents())
		gold := split.Gold(task.Kind)
		for d := range documents {
			documents[d].Mentions = gold[d].Mentions
		}
		if err := b.addSplit(split.Name, format.Content{Documents: documents, Gold: gold}); err != nil {
			return err
		}
	}
	return b.writeZip(w)
}

// WriteBlind writes a download without gold.
func WriteBlind(w io.Writer, task corpus.Task, formatName format.Name, split *corpus.Blind) error {
	b, err := newBundle(task, formatName)
	if err != nil {
		return err
	}
	if err := b.addSplit(split.Name(), format.Content{Documents: split.Documents()}); err != nil {
		return err
	}
	return b.writeZip(w)
}

// A bundle gathers the files of a download.
type bundle struct {
	manifest Manifest
	writer   *format.Writer
	files    []zipEntry
	// leftOut says, by split, what its files lack.
	leftOut map[string]string
}

type zipEntry struct {
	name    string
	content []byte
}

func newBundle(task corpus.Task, formatName format.Name) (*bundle, error) {
	formatName, err := format.ParseName(task, string(formatName))
	if err != nil {
		return nil, err
	}
	b := &bundle{manifest: newManifest(task, formatName), writer: formatName.Writer(), leftOut: map[string]string{}}
	return b, nil
}

func (b *bundle) addSplit(name string, content format.Content) error {
	listed := ManifestSplit{Name: name, Blind: content.Blind(), Files: []ManifestFile{}}
	b.manifest.Splits = append(b.manifest.Splits, listed)
	if b.writer.LeftOut != nil {
		b.leftOut[name] = b.writer.LeftOut(b.manifest.Task, content)
	}
	if !b.writer.FilePerDocument {
		return b.addParts(name+"/"+name, ManifestFile{}, content)
	}
	// Each path must be its own even where letter case is ignored.
	taken := names.Unique{}
	for d, doc := range content.Documents {
		stem := path.Join(name, safeName(doc.Source), cmp.Or(safeName(doc.Name), "document"))
		if b.writer.NamedByID {
			stem = path.Join(name, safeName(doc.Source), names.ToID(doc.ID))
		}
		file := ManifestFile{Name: doc.Name, Source: doc.Source}
		one := format.Content{Documents: content.Documents[d : d+1]}
		if !content.Blind() {
			one.Gold = content.Gold[d : d+1]
		}
		if err := b.addParts(taken.Claim(stem), file, one); err != nil {
			return err
		}
	}
	return nil
}

// addParts adds to the last split the files that hold the content.
func (b *bundle) addParts(stem string, file ManifestFile, content format.Content) error {
	for _, part := range b.writer.PartsOf(b.manifest.Task, content) {
		var out bytes.Buffer
		if err := part.Write(&out, b.manifest.Task, content); err != nil {
			return fmt.Errorf("%s: %w", b.manifest.Format, err)
		}
		b.files = append(b.files, zipEntry{stem + part.Suffix, out.Bytes()})
		if file.Path == "" {
			file.Path = stem + part.Suffix
		} else {
			file.With = append(file.With, stem+part.Suffix)
		}
	}
	split := &b.manifest.Splits[len(b.manifest.Splits)-1]
	split.Files = append(split.Files, file)
	return nil
}

// safeName makes a name safe to unpack on any system, and not to be taken for litter.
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

// isLikeDDI reports whether the task's official runs are those of the DDI challenges, which the teams' guide describes.
func isLikeDDI(task corpus.Task) bool {
	asksOneThing := task.Kind.GivesMentions() || task.Kind.AsksMentions() && !task.Kind.AsksRelations()
	return asksOneThing && task.Format == "" && !task.RunningText && !task.Directed && !task.MultiLabel
}

func (b *bundle) readme() []byte {
	task := b.manifest.Task
	var out bytes.Buffer
	fmt.Fprintf(&out, "Task: %s (%s)\n", task.Name, task.Kind)
	if len(task.Types) > 0 {
		fmt.Fprintf(&out, "Types: %s\n", strings.Join(task.Types, ", "))
	}
	if len(task.MentionTypes) > 0 {
		fmt.Fprintf(&out, "Types of mention: %s\n", strings.Join(task.MentionTypes, ", "))
	}
	out.WriteByte('\n')
	for _, split := range b.manifest.Splits {
		if split.Blind {
			fmt.Fprintf(&out, "%s/ has no answers.\n", split.Name)
		} else {
			fmt.Fprintf(&out, "%s/ has the answers.\n", split.Name)
		}
		if lack := b.leftOut[split.Name]; lack != "" {
			fmt.Fprintf(&out, "It lacks the %s\n", lack)
		}
	}
	fmt.Fprintf(&out, "\n%s\n", b.writer.Describe(task))
	if !isLikeDDI(task) {
		fmt.Fprintf(&out, "\n%s\n", b.writer.DescribeRun(task))
	}
	if b.writer.ReadBack != nil {
		out.WriteString("\nTo check a run offline: ddiboard check --data THIS_FILE.zip RUN\n")
	}
	if task.Credit != "" {
		fmt.Fprintf(&out, "\n%s\n", task.Credit)
	}
	return out.Bytes()
}

func (b *bundle) writeZip(w io.Writer) error {
	manifest, err := json.MarshalIndent(b.manifest, "", "  ")
	if err != nil {
		return err
	}
	files := []zipEntry{
		{"README.txt", b.readme()},
		{ManifestName, append(manifest, '\n')},
	}
	if b.writer.Configure != nil {
		file := b.writer.Configure(b.manifest.Task)
		files = append(files, zipEntry{file.Name, []byte(file.Text)})
	}
	files = append(files, b.files...)

	archive := zip.NewWriter(w)
	// A fixed date keeps the bytes the same.
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: modified})
		if err != nil {
			return err
		}
		if _, err := entry.Write(file.content); err != nil {
			return err
		}
	}
	return archive.Close()
}
