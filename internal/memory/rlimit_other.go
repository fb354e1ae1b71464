//go:build !linux

package memory

import "errors"

// fromRlimit finds none: only Linux applies the limit on data to Go's heap.
func fromRlimit() (uint64, error) { return 0, errors.ErrUnsupported }
