package unpack

import (
	"path"
	"strings"
)

// isLitter reports whether a system or an editor, not a person, put the file there.
func isLitter(name string) bool {
	folders, base := path.Split(strings.ToLower(name))
	isHidden := strings.HasPrefix(base, ".")
	isBackup := strings.HasSuffix(base, "~")
	// Office marks an open run.xlsx with a ~$run.xlsx beside it.
	isLock := strings.HasPrefix(base, "~$") && strings.HasSuffix(base, "x")
	if isHidden || isBackup || isLock || base == "thumbs.db" || base == "desktop.ini" {
		return true
	}
	return strings.Contains(name, "__MACOSX/") || strings.Contains(folders, ".ipynb_checkpoints/")
}
