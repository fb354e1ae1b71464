package cli

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestOrganizerScripts runs testdata/organizer, whose scripts have servers as those of teams do.
func TestOrganizerScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "organizer"), Setup: setUpServers, Cmds: serverScriptCommands,
	})
}
