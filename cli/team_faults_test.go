package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestFaultScripts runs testdata/faults, with servers that misbehave.
func TestFaultScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "faults"),
		Setup: func(env *testscript.Env) error {
			if err := setUpServers(env); err != nil {
				return err
			}
			listen(env, "LOSSY", losesFirstReceipt(env.Values["server"].(*liveServer)))
			listen(env, "HOSTILE", http.HandlerFunc(hostile))
			return nil
		},
		Cmds: serverScriptCommands,
	})
}

// losesFirstReceipt hangs up after the server has stored its first run.
func losesFirstReceipt(server http.Handler) http.HandlerFunc {
	var lost atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && path.Base(r.URL.Path) == "runs" && !lost.Swap(true) {
			server.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	}
}

// hostile sends the names that a real server refuses to store.
func hostile(w http.ResponseWriter, r *http.Request) {
	const name = `"a\u001b[2J\u009b2J\r\nforged"`
	switch path.Base(r.URL.Path) {
	case "leaderboard":
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"note": "\u001b[2J", "entries": [{"team": `+name+`, "run_name": `+name+`}],
			"published": [{"system": `+name+`, "kind": "later", "f1": 0.5, "citation": "A paper"}]}`)
	case "example-run":
		w.Header().Set("Content-Disposition", `attachment; filename="../chosen"`)
		fmt.Fprint(w, "a run")
	default:
		w.Header().Set("Content-Type", "application/problem+json")
		w.WriteHeader(http.StatusConflict)
		fmt.Fprint(w, `{"detail": `+name+`}`)
	}
}
