package pinned

import (
	"bytes"
	"net/http"
	"os"
	"strings"
	"testing"
)

func formatsOf(kind string) []string {
	if kind == "entities" {
		return []string{"xml", "jsonl", "tsv", "conll"}
	}
	return []string{"xml", "jsonl", "tsv"}
}

func (v *viewer) awaitImport(task string) {
	v.t.Helper()
	await(v.t, "the import of "+task, func() bool { return v.get("/tasks/" + task).has(`"ready":true`) })
}

// addDownloads adds digests alone, so that no text of an official corpus is stored.
func (tr *transcript) addDownloads(organizer *viewer, task, kind string) {
	tr.t.Helper()
	organizer.awaitImport(task)
	splits := "/tasks/" + task + "/splits/"
	for _, format := range formatsOf(kind) {
		for _, split := range []string{"train?", "dev?", "dev?labels=true&", "test?", "test?labels=true&"} {
			download := organizer.get(splits + split + "format=" + format)
			organizer.succeeded(download)
			tr.record(download)
		}
	}
	for _, split := range []string{"dev", "test"} {
		example := organizer.get(splits + split + "/example-run")
		example.body = []byte("digest " + digest(organizer.succeeded(example)) + "\n")
		tr.record(example)
	}
}

func TestDownloadsOfTheSampleAndAnOwnCorpus(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, db database) {
		addOrganizer(t, db)
		for _, kind := range kinds {
			applyOwnTask(t, db, kind, kind, "phases: [{slug: main, feedback: scores}]")
		}
		organizer := serve(t, db).logIn("organizer")
		tr := &transcript{t: t}
		tr.addDownloads(organizer, "sample", "classification")
		for _, kind := range kinds {
			tr.addDownloads(organizer, kind, kind)
		}
		tr.compare("downloads")
	})
}

func TestDownloadsOfTheOfficialCorpora(t *testing.T) {
	corpora := os.Getenv("DDIBOARD_CORPORA")
	if corpora == "" {
		t.Skip("set DDIBOARD_CORPORA to the folder of the official archives")
	}
	t.Parallel()
	onBoth(t, func(t *testing.T, db database) {
		addOrganizer(t, db)
		organizer := serve(t, db, "--corpora", corpora).logIn("organizer")
		tr := &transcript{t: t}
		tr.addDownloads(organizer, "ddi2011", "detection")
		tr.addDownloads(organizer, "ddi2013", "classification")
		tr.addDownloads(organizer, "ddi2013-ner", "entities")
		tr.compare("downloads-official")
	})
}

func TestAnExportIsTheServersDownload(t *testing.T) {
	t.Parallel()
	db := database{"--data-dir", t.TempDir()}
	addOrganizer(t, db)
	organizer := serve(t, db).logIn("organizer")
	organizer.awaitImport("sample")
	for flags, path := range map[string]string{
		"--split train --format xml":       "train?format=xml",
		"--split test --format jsonl":      "test?format=jsonl",
		"--split test --gold --format tsv": "test?labels=true&format=tsv",
	} {
		exported := ddiboard(t, strings.Fields("corpus export --task sample --out - "+flags)...)
		download := organizer.get("/tasks/sample/splits/" + path)
		if download.status != http.StatusOK || !bytes.Equal(exported, download.body) {
			t.Errorf("the export with %s differs from %s", flags, download.title)
		}
	}
}
