package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained/pretrainedtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ddiboard": func() { os.Exit(Main()) }})
}

// TestScripts runs testdata/script. Each script starts offline, with a home folder of its own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"tiny-encoder": func(script *testscript.TestScript, _ bool, args []string) {
				script.Check(pretrainedtest.WriteTo(script.MkAbs(args[0]), nil))
			},
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("DDIBOARD_OFFLINE", "true")
			return nil
		},
	})
}
