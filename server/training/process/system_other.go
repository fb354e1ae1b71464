//go:build !linux

package process

import "os"

func program() (string, error) { return os.Executable() }

// resident is not known here, so no watch kills a child. These systems swap when memory is short.
func resident(int) int64 { return 0 }
