package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
)

// Checksum is ChecksumOf the split.
func (s *Split) Checksum() string { return ChecksumOf(s) }

// ChecksumOf identifies all that a split holds, in 64 hex digits. A server knows a stored gold by it, so it must
// never change. It is the SHA-256 of the JSON of BySentence if that loses nothing, and otherwise of the split's own.
func ChecksumOf(split View) string {
	sum := jsonHash{Hash: sha256.New()}
	sum.text(`{"name":`)
	sum.value(split.SplitName())
	sum.text(`,"documents":`)
	if FitsSentences(split) {
		sum.bySentence(split)
	} else {
		sum.whole(split)
	}
	sum.text("}")
	return hex.EncodeToString(sum.Sum(nil))
}

// A jsonHash takes JSON in pieces.
type jsonHash struct {
	hash.Hash
	inList bool
}

func (h *jsonHash) bySentence(split View) {
	for doc := range Each(split) {
		h.item(doc.BySentence())
	}
	h.endList()
	h.text(`,"labels":`)
	for doc, relations := range Each(split) {
		for _, label := range doc.PairLabels(relations) {
			h.item(label)
		}
	}
	h.endList()
}

func (h *jsonHash) whole(split View) {
	for doc := range Each(split) {
		h.item(doc)
	}
	h.endList()
	h.text(`,"relations":`)
	for _, relations := range Each(split) {
		if len(relations) == 0 {
			relations = nil // nil and empty differ in JSON
		}
		h.item(relations)
	}
	h.endList()
}

func (h *jsonHash) text(text string) {
	_, _ = h.Write([]byte(text)) // a hash takes every write
}

func (h *jsonHash) value(value any) {
	data, _ := json.Marshal(value) // a split has no value that JSON cannot hold
	_, _ = h.Write(data)
}

func (h *jsonHash) item(value any) {
	if h.inList {
		h.text(",")
	} else {
		h.text("[")
	}
	h.inList = true
	h.value(value)
}

// endList writes a list without items as a nil slice.
func (h *jsonHash) endList() {
	if h.inList {
		h.text("]")
	} else {
		h.text("null")
	}
	h.inList = false
}
