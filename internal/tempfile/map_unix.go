//go:build unix

package tempfile

import (
	"os"
	"syscall"
)

const canMap = true

// mapFile may reach past the file's end. What is appended later shows there.
func mapFile(file *os.File, offset int64, length int) ([]byte, error) {
	return syscall.Mmap(int(file.Fd()), offset, length, syscall.PROT_READ, syscall.MAP_SHARED)
}

func unmap(mapping []byte) {
	_ = syscall.Munmap(mapping) // fails only on what was not mapped
}
