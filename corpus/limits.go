package corpus

// The limits on a corpus, beside the importer's on its files.
const (
	// MaxPairs is the number of candidate pairs in train or in test.
	MaxPairs = 1_000_000
	// MaxSentenceLength is in characters.
	MaxSentenceLength = 10_000
	// MaxTypes is the number of relation types, or of mention types.
	MaxTypes = 100
)
