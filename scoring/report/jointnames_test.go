package report

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestAJointKitHasNoFolderThatWindowsReserves(t *testing.T) {
	k := newKit(t, corpus.Entities, 11)
	k.Phase = "aux"
	files := unpackJoint(t, []string{"aux"}, k)
	const folder = "tasks/aux+321f6814/aux+321f6814/"
	if _, err := fs.Stat(files, folder+"README.txt"); err != nil {
		t.Error(err)
	}
	if main, err := fs.ReadFile(files, "main.tex"); err != nil || !strings.Contains(string(main), folder) {
		t.Errorf("main.tex does not name %s: %v", folder, err)
	}
}
