package importer

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/internal/tempfile"
)

func gathered(t *testing.T, source Source) (files []string) {
	t.Helper()
	var buffer tempfile.Buffer
	defer buffer.Close()
	for _, file := range must(source.gather(&buffer)) {
		files = append(files, file.Name+": "+file.Text)
	}
	return files
}

func uploaded(t *testing.T, paths ...string) (upload Source) {
	t.Helper()
	for _, packed := range must(Source{Paths: paths}.Pack()) {
		var content bytes.Buffer
		if err := packed.Write(&content); err != nil {
			t.Fatal(err)
		}
		upload.Files = append(upload.Files, File{packed.Name, content.Bytes()})
	}
	return upload
}

func TestPackedPathsGiveTheSameFiles(t *testing.T) {
	root := t.TempDir()
	files := []string{"train/a/1.txt", "train/é.txt", "train/.git/x", "train/Thumbs.db", ".own/2.txt", "3"}
	for _, name := range files {
		location := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(location), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(location, []byte("\ufeff"+name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	paths := []string{filepath.Join(root, "train"), filepath.Join(root, "3")}
	got, want := gathered(t, uploaded(t, paths...)), gathered(t, Source{Paths: paths})
	if len(want) != 3 || !slices.Equal(got, want) {
		t.Errorf("the upload has %q, and the paths %q", got, want)
	}
	if got := gathered(t, uploaded(t, filepath.Join(root, ".own"))); len(got) != 1 {
		t.Errorf("a hidden folder that was named gives %q", got)
	}
}
