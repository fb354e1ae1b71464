package pretrained_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/hub/hubtest"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

const name = "lab/old-bert"

// startOldRepository serves what one of 2020 has: no safetensors, and no word on casing.
func startOldRepository(t *testing.T) *hubtest.Hub {
	t.Helper()
	return hubtest.Start(t, name, folderWith(t, files{
		"config.json": oldConfig, "pytorch_model.bin": testdata("weights/old.bin"),
		"vocab.txt": "[UNK]\n[CLS]\n[SEP]\n", "tokenizer.json": "", "tokenizer_config.json": "",
	}))
}

func TestAnEncoderIsDownloadedOnceAndThenWorksOffline(t *testing.T) {
	hub := startOldRepository(t)
	_, err := pretrained.Open(t.Context(), name, pretrained.Options{Offline: true})
	if err == nil || !strings.Contains(err.Error(), "downloads are off") || len(hub.Requests()) > 0 {
		t.Fatalf("offline the error is %v, or it made a request", err)
	}

	var told [2]int64
	progress := func(done, total int64) { told = [2]int64{done, total} }
	first := corpustest.Must(pretrained.Open(t.Context(), name, pretrained.Options{Progress: progress}))
	if size := int64(len(testdata("weights/old.bin"))); told != [2]int64{size, size} || first.Name != name {
		t.Errorf("%s told of %v bytes, and has %d", first.Name, told, size)
	}

	hub.Requests()
	for _, offline := range []bool{true, false} {
		again := corpustest.Must(pretrained.Open(t.Context(), name, pretrained.Options{Offline: offline}))
		if requests := hub.Requests(); again.Digest != first.Digest || len(requests) > 0 {
			t.Errorf("it has the digest %s, want %s, and asked %v", again.Digest, first.Digest, requests)
		}
	}
}

func TestACachedEncoderWorksWhileTheHubIsDown(t *testing.T) {
	hub := startOldRepository(t)
	corpustest.Must(pretrained.Open(t.Context(), name, pretrained.Options{}))
	// Behind a mirror, the cache does not learn which files there are not.
	if err := os.RemoveAll(filepath.Join(hub.Cache, "models--lab--old-bert", ".no_exist")); err != nil {
		t.Fatal(err)
	}
	hub.Intercept(func(w http.ResponseWriter, _ hubtest.Request) bool {
		w.WriteHeader(http.StatusBadGateway)
		return true
	})
	for _, offline := range []bool{true, false} {
		if _, err := pretrained.Open(t.Context(), name, pretrained.Options{Offline: offline}); err != nil {
			t.Error(err)
		}
	}
}

func TestAnotherArchitectureIsRefusedBeforeItsWeightsAreFetched(t *testing.T) {
	hub := hubtest.Start(t, name, folderWith(t, configWith("{", `{"model_type": "roberta",`)))
	_, err := pretrained.Open(t.Context(), name, pretrained.Options{})
	const want = "encoder lab/old-bert: its architecture is roberta, and only BERT's can be trained"
	if err == nil || err.Error() != want {
		t.Errorf("the error is %v", err)
	}
	for _, request := range hub.Requests() {
		if request.File != "config.json" {
			t.Errorf("it asked for %s", request.File)
		}
	}
}
