package archive

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// Write keeps to these limits too, so that it makes no archive that Verify refuses.
const (
	maxJSONSize  = 256 << 20
	maxTotalSize = 64 << 30
	// A list of empty values takes a hundred times its size once decoded. A run
	// is some 30 tokens, and a pair with its share of the mentions some 20.
	maxManifestTokens = 4_000_000
	maxGoldTokens     = 20_000_000
)

// unpacked is the size of an archive's files so far.
type unpacked uint64

func (u *unpacked) add(name string, size uint64) error {
	limit := uint64(runfile.MaxFileSize)
	if name == manifestFile || name == goldFile {
		limit = maxJSONSize
	}
	if size > limit {
		return fmt.Errorf("%q unpacks to more than the limit of %d MiB", name, limit>>20)
	}
	*u += unpacked(size)
	if *u > maxTotalSize {
		return fmt.Errorf("the archive unpacks to more than the limit of %d GiB", maxTotalSize>>30)
	}
	return nil
}

// checkTokens bounds what decoding the manifest or the gold will take. It
// leaves faults of syntax to the decoder.
func checkTokens(name string, content []byte) error {
	limit := maxManifestTokens
	if name == goldFile {
		limit = maxGoldTokens
	}
	if len(content) <= limit {
		return nil
	}
	tokens := 0
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	for _, err := decoder.Token(); err == nil; _, err = decoder.Token() {
		tokens++
		if tokens > limit {
			return fmt.Errorf("%s has more than the limit of %d JSON tokens", name, limit)
		}
	}
	return nil
}
