package hub_test

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/hub"
)

// fetchInPython fails the test unless Python's library gives weights of the right length.
func fetchInPython(t *testing.T) {
	t.Helper()
	if exec.CommandContext(t.Context(), "python3", "-c", "import huggingface_hub").Run() != nil {
		t.Skip("put on the PATH a python3 that can import huggingface_hub: pip install tokenizers")
	}
	script := fmt.Sprintf("import os, huggingface_hub as hub\n"+
		"assert os.path.getsize(hub.hf_hub_download(%q, %q)) == %d\n"+
		"assert not hub.scan_cache_dir().warnings", name, weights, len(content))
	if out, err := exec.CommandContext(t.Context(), "python3", "-c", script).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestPythonUsesWhatWeDownloaded(t *testing.T) {
	start(t)
	wantWeights(t, hub.Options{})
	t.Setenv("HF_HUB_OFFLINE", "1")
	fetchInPython(t)
}

func TestWeUseWhatPythonDownloaded(t *testing.T) {
	start(t)
	t.Setenv("HF_HUB_DISABLE_TELEMETRY", "1")
	fetchInPython(t)
	wantWeights(t, hub.Options{Offline: true})
}
