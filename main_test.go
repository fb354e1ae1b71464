package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// On macOS the metrics library asks for the process's memory through one function in C, if it can be compiled.
var optionalC = map[string]string{"darwin": "github.com/prometheus/client_golang/prometheus"}

// Go turns cgo on wherever it finds a C compiler, so such an import would change the README's build unnoticed.
func TestNoImportNeedsCgo(t *testing.T) {
	const withC = `{{if or .CgoFiles .SwigFiles}}{{.Standard}} {{.ImportPath}}{{end}}`
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			// With -e, a module that only another system imports need not have been downloaded.
			list := exec.CommandContext(t.Context(), "go", "list", "-e", "-deps", "-f", withC, ".")
			list.Env = append(os.Environ(), "CGO_ENABLED=1", "GOOS="+system, "GOARCH="+processor)
			out, err := list.Output()
			if err != nil {
				t.Fatalf("go list for %s/%s: %v", system, processor, err)
			}
			if system == "linux" && !strings.Contains(string(out), "true runtime/cgo") {
				t.Errorf("go list saw no cgo even in the standard library: %s", out)
			}
			for line := range strings.Lines(string(out)) {
				name, outside := strings.CutPrefix(strings.TrimSpace(line), "false ")
				if outside && name != optionalC[system] {
					t.Errorf("on %s/%s, %s has cgo files", system, processor, name)
				}
			}
		}
	}
}
