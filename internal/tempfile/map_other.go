//go:build !unix

package tempfile

import (
	"errors"
	"os"
)

// canMap is false where a mapping does not follow a file that grows. A Buffer then stays in the heap.
const canMap = false

func mapFile(*os.File, int64, int) ([]byte, error) { return nil, errors.ErrUnsupported }

func unmap([]byte) {}
