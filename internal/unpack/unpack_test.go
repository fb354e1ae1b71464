package unpack

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t *testing.T, files ...File) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Store})
		check(t, err)
		_, err = io.WriteString(entry, file.Content)
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

func tarred(t *testing.T, files ...File) string {
	var out strings.Builder
	archive := tar.NewWriter(&out)
	for _, file := range files {
		check(t, archive.WriteHeader(&tar.Header{Name: file.Name, Size: int64(len(file.Content))}))
		_, err := io.WriteString(archive, file.Content)
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

func gzipped(t *testing.T, content string) string {
	var out strings.Builder
	stream := gzip.NewWriter(&out)
	_, err := io.WriteString(stream, content)
	check(t, err)
	check(t, stream.Close())
	return out.String()
}

func TestOpenLeavesOutLitterAndWhatTheCallerSkips(t *testing.T) {
	inner := gzipped(t, "closed")
	files := []File{{`a\run.txt`, "run"}, {".out/inner.gz", inner}, {"desktop.ann", ""}, {"a/", ""}, {"skipped", "x"}}
	for _, name := range []string{
		"__MACOSX/a/run.txt", "a/.DS_Store", "a/._run.txt", "run.txt~", "~$run.xlsx", "a/Thumbs.db", "Desktop.ini",
		`a\.ipynb_checkpoints\run-checkpoint.txt`,
	} {
		files = append(files, File{name, "litter"})
	}
	want := []File{{"in/a/run.txt", "run"}, {"in/.out/inner.gz", inner}, {"in/desktop.ann", ""}}
	for wantFormat, content := range map[Format]string{Zip: zipped(t, files...), Tar: tarred(t, files...)} {
		u := Unpacker{FilesLeft: 100, BytesLeft: 100, Skip: func(name string) bool { return name == "skipped" }}
		format, got, err := u.Open(File{"in", content})
		if err != nil || format != wantFormat || !slices.Equal(got, want) {
			t.Errorf("%s: got %s, %q, %v", wantFormat, format, got, err)
		}
	}
}

func TestAWorkbookKeepsItsHiddenParts(t *testing.T) {
	want := []File{{"_rels/.rels", "<a/>"}, {"xl/workbook.xml", "<b/>"}}
	u := Unpacker{FilesLeft: 2, BytesLeft: 8}
	format, got, err := u.Open(File{Content: zipped(t, want...)})
	if err != nil || format != Workbook || !slices.Equal(got, want) {
		t.Errorf("got %s, %q, %v", format, got, err)
	}
}

func TestLimitsAreExactAndAreUsedUp(t *testing.T) {
	files := []File{{"a", "12345"}, {"b", "678"}}
	for _, c := range []struct {
		content string
		files   int
	}{{zipped(t, files...), 2}, {tarred(t, files...), 2}, {gzipped(t, "12345") + gzipped(t, "678"), 0}} {
		open := func(u *Unpacker) error {
			_, _, err := u.Open(File{Content: c.content})
			return err
		}
		format := Detect(c.content)
		exact := Unpacker{FilesLeft: c.files, BytesLeft: 8}
		if err := open(&exact); err != nil || exact.FilesLeft != 0 || exact.BytesLeft != 0 {
			t.Errorf("%s at its limits: %v, leaving %+v", format, err, exact)
		}
		if err := open(&Unpacker{FilesLeft: c.files, BytesLeft: 7}); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s with a byte too many: %v", format, err)
		}
		if err := open(&Unpacker{FilesLeft: 1, BytesLeft: 8}); c.files > 1 && !errors.Is(err, ErrTooManyFiles) {
			t.Errorf("%s with a file too many: %v", format, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	file := File{"run.txt", "the content"}
	locked := []byte(zipped(t, file))
	const flagsAt = 8
	locked[strings.Index(string(locked), "PK\x01\x02")+flagsAt] |= 1
	for content, want := range map[string]string{
		zipped(t, file)[:40]: "zip: not a valid zip file",
		strings.Replace(zipped(t, file), "content", "changes", 1): "run.txt: zip: checksum error",
		string(locked):                "run.txt: it is encrypted",
		tarred(t, file)[:515]:         "unexpected EOF",
		gzipped(t, file.Content)[:20]: "unexpected EOF",
	} {
		u := Unpacker{FilesLeft: 100, BytesLeft: 100}
		if _, files, err := u.Open(File{Content: content}); err == nil || err.Error() != want || files != nil {
			t.Errorf("want %q, got %q, %v", want, files, err)
		}
	}
}

func TestTextFollowsAByteOrderMark(t *testing.T) {
	for content, want := range map[string]string{
		"": "", "β": "β", "\ufeffβ": "β", "\xff\xfe\xb2\x03": "β", "\xfe\xff\x03\xb2": "β", "\xb5g": "\xb5g",
	} {
		if got := (File{Content: content}).Text(); got != want {
			t.Errorf("%q gives %q, want %q", content, got, want)
		}
	}
}
