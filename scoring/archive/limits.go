package archive

import "fmt"

// Write keeps to these limits too, so that it makes no archive that Verify refuses.
const (
	maxManifestSize = 256 << 20
	maxGoldSize     = 2 << 30
	maxRunSize      = 16 << 30
	maxTotalSize    = 64 << 30
	// A list of empty values takes a hundred times its size once decoded. A run
	// is some 30 tokens, and a pair with its share of the mentions some 20.
	maxManifestTokens = 4_000_000
	maxGoldTokens     = 100_000_000
)

// unpacked is the size of an archive's files so far.
type unpacked uint64

func (u *unpacked) add(name string, size uint64) error {
	limit := uint64(maxRunSize)
	switch name {
	case manifestFile:
		limit = maxManifestSize
	case goldFile:
		limit = maxGoldSize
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

// A tokenCounter fails once the JSON that is written to it has too many tokens. That bounds what
// decoding the manifest or the gold will take. It leaves faults of syntax to the decoder.
type tokenCounter struct {
	tokens, limit               int
	inString, escaped, inScalar bool
}

func (c *tokenCounter) Write(text []byte) (int, error) {
	for _, b := range text {
		if c.inString {
			c.inString = c.escaped || b != '"'
			c.escaped = !c.escaped && b == '\\'
			continue
		}
		wasInScalar := c.inScalar
		c.inScalar = false
		switch b {
		case ',', ':', ' ', '\t', '\r', '\n':
		case '{', '}', '[', ']', '"':
			c.inString = b == '"'
			c.tokens++
		default:
			c.inScalar = true
			if !wasInScalar {
				c.tokens++
			}
		}
	}
	if c.tokens > c.limit {
		return 0, fmt.Errorf("it has more than the limit of %d JSON tokens", c.limit)
	}
	return len(text), nil
}

func checkManifestTokens(content []byte) error {
	counter := tokenCounter{limit: maxManifestTokens}
	if _, err := counter.Write(content); err != nil {
		return fmt.Errorf("%s: %w", manifestFile, err)
	}
	return nil
}
