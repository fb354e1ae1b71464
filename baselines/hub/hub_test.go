package hub_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/hub"
	"github.com/ddiboard/ddiboard/baselines/hub/hubtest"
)

const (
	name    = "lab/tiny"
	weights = "model.safetensors"
)

var content = bytes.Repeat([]byte("0123456789"), 20_000)

func start(t *testing.T) *hubtest.Hub {
	t.Helper()
	folder := t.TempDir()
	write(t, filepath.Join(folder, "config.json"), []byte("{}\n"))
	write(t, filepath.Join(folder, weights), content)
	return hubtest.Start(t, name, folder)
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func fetch(ctx context.Context, file string, options hub.Options) ([]byte, error) {
	repository, err := hub.Open(name, options)
	if err != nil {
		return nil, err
	}
	path, err := repository.File(ctx, file)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func wantWeights(t *testing.T, options hub.Options) {
	t.Helper()
	got, err := fetch(t.Context(), weights, options)
	if err != nil || !bytes.Equal(got, content) {
		t.Errorf("got %d bytes of %d, and the error %v", len(got), len(content), err)
	}
}

func wantFailure(t *testing.T, words string) {
	t.Helper()
	if _, err := fetch(t.Context(), weights, hub.Options{}); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, want %q", err, words)
	}
}

func blobPath(h *hubtest.Hub) string {
	return filepath.Join(h.Cache, "models--lab--tiny", "blobs", fmt.Sprintf("%x", sha256.Sum256(content)))
}

// ranges has the Range of each download from the storage.
func ranges(h *hubtest.Hub) []string {
	var all []string
	for _, request := range h.Requests() {
		if request.ToStorage {
			all = append(all, request.Range)
		}
	}
	return all
}

// breakOff sends the first bytes of the weights, and hangs up.
func breakOff(w http.ResponseWriter, bytes int) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = w.Write(content[:bytes])
}

func TestWhatIsCachedNeedsNoRequest(t *testing.T) {
	h := start(t)
	for round := range 2 {
		wantWeights(t, hub.Options{})
		if got, err := fetch(t.Context(), "config.json", hub.Options{}); string(got) != "{}\n" {
			t.Errorf("config.json is %q: %v", got, err)
		}
		if _, err := fetch(t.Context(), "vocab.txt", hub.Options{}); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a file that is not there gave %v", err)
		}
		if requests := h.Requests(); (len(requests) == 0) != (round == 1) {
			t.Errorf("round %d asked %v", round, requests)
		}
	}
}

func TestOfflineNothingIsAsked(t *testing.T) {
	for _, variable := range []string{"", "HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"} {
		h := start(t)
		wantWeights(t, hub.Options{})
		h.Requests()
		if variable != "" {
			t.Setenv(variable, "yes")
		}
		options := hub.Options{Offline: variable == ""}
		wantWeights(t, options)
		if _, err := fetch(t.Context(), "config.json", options); !errors.Is(err, hub.ErrNotCached) {
			t.Errorf("with %q the error is %v", variable, err)
		}
		if requests := h.Requests(); len(requests) > 0 {
			t.Errorf("with %q it asked %v", variable, requests)
		}
	}
}

func TestABrokenDownloadGoesOnAtOnce(t *testing.T) {
	h := start(t)
	h.Intercept(func(w http.ResponseWriter, r hubtest.Request) bool {
		if r.ToStorage && r.Range == "" {
			breakOff(w, 70_000)
		}
		return r.ToStorage && r.Range == ""
	})
	var last int64
	wantWeights(t, hub.Options{Progress: func(file string, done, total int64) {
		if file != weights || done <= last || total != int64(len(content)) {
			t.Errorf("after %d bytes, %s has %d of %d", last, file, done, total)
		}
		last = done
	}})
	if got := ranges(h); !slices.Equal(got, []string{"", "bytes=70000-"}) || last != int64(len(content)) {
		t.Errorf("it asked for %q, and told of %d bytes", got, last)
	}
}

func TestAnInterruptedDownloadGoesOnTheNextTime(t *testing.T) {
	h := start(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	h.Intercept(func(w http.ResponseWriter, r hubtest.Request) bool {
		if r.ToStorage {
			breakOff(w, 70_000)
		}
		return r.ToStorage
	})
	_, err := fetch(ctx, weights, hub.Options{Progress: func(_ string, done, _ int64) {
		if done == 70_000 {
			interrupt()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("the error is %v", err)
	}
	h.Intercept(nil)
	wantWeights(t, hub.Options{})
	if got := ranges(h); !slices.Equal(got, []string{"", "bytes=70000-"}) {
		t.Errorf("it asked for %q", got)
	}
}

func TestWhateverAnEarlierTryLeftTheFileIsRight(t *testing.T) {
	for what, left := range map[string][]byte{
		"empty":    {},
		"whole":    content,
		"damaged":  []byte("not its start"),
		"too long": slices.Concat(content, content),
	} {
		t.Run(what, func(t *testing.T) {
			write(t, blobPath(start(t))+".incomplete", left)
			wantWeights(t, hub.Options{})
		})
	}
}

func TestAServerMayIgnoreRanges(t *testing.T) {
	h := start(t)
	write(t, blobPath(h)+".incomplete", content[:500])
	h.Intercept(func(w http.ResponseWriter, r hubtest.Request) bool {
		if r.ToStorage {
			_, _ = w.Write(content)
		}
		return r.ToStorage
	})
	wantWeights(t, hub.Options{})
	if got := ranges(h); len(got) != 1 {
		t.Errorf("it asked for %q", got)
	}
}

func TestADownloadThatGetsNoFurtherFails(t *testing.T) {
	start(t).Intercept(func(w http.ResponseWriter, r hubtest.Request) bool {
		if r.ToStorage {
			breakOff(w, 500)
		}
		return r.ToStorage
	})
	wantFailure(t, "Another try goes on where this one stopped")
}

func TestAStalledDownloadFails(t *testing.T) {
	h := start(t)
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
	h.Intercept(func(_ http.ResponseWriter, r hubtest.Request) bool {
		if r.ToStorage {
			<-t.Context().Done()
		}
		return r.ToStorage
	})
	wantFailure(t, "nothing arrived for 1s")
}

func TestOtherContentIsNotKept(t *testing.T) {
	h := start(t)
	h.Intercept(func(w http.ResponseWriter, r hubtest.Request) bool {
		if r.Method == http.MethodGet {
			fmt.Fprint(w, "<p>Log in to use this network")
		}
		return r.Method == http.MethodGet
	})
	for _, file := range []string{weights, "config.json"} {
		if _, err := fetch(t.Context(), file, hub.Options{}); err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Errorf("%s gave the error %v", file, err)
		}
	}
	if kept, _ := os.ReadDir(filepath.Dir(blobPath(h))); len(kept) > 0 {
		t.Errorf("it kept %v", kept)
	}
}

func TestADeletedBlobIsFetchedAgain(t *testing.T) {
	h := start(t)
	wantWeights(t, hub.Options{})
	if err := os.Remove(blobPath(h)); err != nil {
		t.Fatal(err)
	}
	wantWeights(t, hub.Options{})
}

func TestManyAtOnceDownloadOnce(t *testing.T) {
	h := start(t)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() { wantWeights(t, hub.Options{}) })
	}
	all.Wait()
	if got := ranges(h); len(got) != 1 {
		t.Errorf("it asked for %q", got)
	}
}

func TestTheTokenGoesToTheHubAlone(t *testing.T) {
	for _, saved := range []bool{false, true} {
		h := start(t)
		if saved {
			write(t, filepath.Join(h.Cache, "..", "token"), []byte("hf_test\n"))
		} else {
			t.Setenv("HF_TOKEN", "hf_test")
		}
		wantWeights(t, hub.Options{})
		want := []hubtest.Request{
			{Method: "HEAD", File: weights, Authorization: "Bearer hf_test"},
			{Method: "GET", File: weights, Authorization: "Bearer hf_test"},
			{Method: "GET", File: weights, ToStorage: true},
		}
		if got := h.Requests(); !slices.Equal(got, want) {
			t.Errorf("the requests are %+v", got)
		}
	}
}

func TestARenamedModelIsFollowed(t *testing.T) {
	h := start(t)
	renamed := false
	h.Intercept(func(w http.ResponseWriter, _ hubtest.Request) bool {
		if renamed {
			return false
		}
		renamed = true
		w.Header().Set("Location", "/"+name+"/resolve/main/"+weights)
		w.WriteHeader(http.StatusTemporaryRedirect)
		return true
	})
	wantWeights(t, hub.Options{})
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	h := start(t)
	for _, refusal := range []struct {
		status     int
		code, want string
	}{
		{401, "RepoNotFound", "has no such model"},
		{404, "RepoNotFound", "has no such model"},
		{403, "GatedRepo", "accept its terms"},
		{503, "", "answered 503 Service Unavailable"},
		{200, "", "check HF_ENDPOINT"},
	} {
		h.Intercept(func(w http.ResponseWriter, _ hubtest.Request) bool {
			w.Header().Set("X-Error-Code", refusal.code)
			w.WriteHeader(refusal.status)
			return true
		})
		wantFailure(t, refusal.want)
	}
	t.Setenv("HF_ENDPOINT", "mirror")
	wantFailure(t, "HF_ENDPOINT is not an address")
}

func TestTheVariablesChooseTheCache(t *testing.T) {
	start(t)
	t.Setenv("HF_HOME", "")
	t.Setenv("XDG_CACHE_HOME", "")
	root := t.TempDir()
	// Each takes precedence over those before it.
	for _, step := range [][3]string{
		{"HOME", root, ".cache/huggingface/hub"},
		{"XDG_CACHE_HOME", root + "/caches", "caches/huggingface/hub"},
		{"HF_HOME", "~/face", "face/hub"},
		{"HUGGINGFACE_HUB_CACHE", root + "/old", "old"},
		{"HF_HUB_CACHE", root + "/new", "new"},
	} {
		t.Setenv(step[0], step[1])
		repository, err := hub.Open(name, hub.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if want := filepath.Join(root, step[2], "models--lab--tiny"); repository.Folder() != want {
			t.Errorf("with %s the folder is %s, want %s", step[0], repository.Folder(), want)
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]bool{
		"bert-base-uncased": true, "dmis-lab/biobert-base-cased-v1.2": true, "a/b": true,
		"": false, "./bert": false, "/models/bert": false, "a/b/c": false, "a/../b": false, "a--b": false,
		"bert/": false, "my bert": false, "https://huggingface.co/a/b": false,
	} {
		if hub.IsName(name) != want {
			t.Errorf("IsName(%q) is not %v", name, want)
		}
	}
}
