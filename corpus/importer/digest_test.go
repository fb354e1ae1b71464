package importer

import (
	"os"
	"path/filepath"
	"testing"
)

// Tasks store the digest. If it changed, their unchanged files would count as other files.
func TestTheDigestOfASourceIsFixed(t *testing.T) {
	const want = "82a32dca420e0cc88433d403b5dd124b4963e1ca5183dcade7fc4ab122a0e4ed"
	folder := t.TempDir()
	write := func(name, content string) string {
		t.Helper()
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		digest, err := Source{Paths: []string{folder}}.Digest()
		if err != nil {
			t.Fatal(err)
		}
		return digest
	}
	if got := write("a.txt", "Zorbamide"); got != want {
		t.Errorf("the digest is %s", got)
	}
	if write(".DS_Store", "litter") != want {
		t.Error("a hidden file changed the digest")
	}
	if write("a.txt", "Zorbamide.") == want {
		t.Error("an edit left the digest as it was")
	}
}

// The importer passes over more litter than the digest does, and may come to pass over yet more.
func TestWhichFilesADigestCoversIsFixed(t *testing.T) {
	empty := must(Source{Paths: []string{t.TempDir()}}.Digest())
	for name, covered := range map[string]bool{
		"Thumbs.db": true, "desktop.ini": true, "~$a.xlsx": true, "README": true, "a/b.zip": true,
		".git/a": false, "__MACOSX/a": false, "a~": false, "a.bak": false, "old.bak/a": false,
	} {
		folder := t.TempDir()
		file := filepath.Join(folder, name)
		must(0, os.MkdirAll(filepath.Dir(file), 0o700))
		must(0, os.WriteFile(file, nil, 0o600))
		if got := must(Source{Paths: []string{folder}}.Digest()) != empty; got != covered {
			t.Errorf("%s is covered: %t", name, got)
		}
	}
}
