package scoring

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// NoPredictions is the digest of answers that predict nothing.
const NoPredictions = "none"

// PredictionsDigest is the same for two sets of answers on the scorer's split if they predict the same. It covers
// what the task scores, so order, repeats, layout and listed negatives do not matter. It owes nothing to the gold.
func (s *Scorer) PredictionsDigest(blind *corpus.Blind, answers corpus.Answers) string {
	documents := blind.Documents()
	return s.digestOf(func(yield func(*corpus.Document, corpus.Annotations) bool) {
		for d := range documents {
			if !yield(&documents[d], answers[d]) {
				return
			}
		}
	})
}

// ExampleDigest is the PredictionsDigest of ExampleAnswers. It holds one document's answers at a time.
func (s *Scorer) ExampleDigest(blind *corpus.Blind) string {
	return s.digestOf(exampleAnswers(s.task, slices.Values(blind.Documents())))
}

func (s *Scorer) digestOf(all answered) string {
	hash := sha256.New()
	var written []byte
	predictions := 0
	for doc, answers := range all {
		a := s.prepare(doc, answers)
		predictions += len(a.mentions) + len(a.concepts) + len(a.relations)
		written = a.appendTo(written[:0], s.task.Novelty)
		hash.Write(written)
	}
	if predictions == 0 {
		return NoPredictions
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// appendTo writes each list and each text after its length, so that different annotations give different bytes.
func (a *annotations) appendTo(b []byte, novelty bool) []byte {
	b = binary.AppendUvarint(b, uint64(len(a.mentions)))
	for _, m := range a.mentions {
		b = appendCounted(b, placeName(m))
		b = appendCounted(b, m.Type)
	}
	b = binary.AppendUvarint(b, uint64(len(a.concepts)))
	for _, id := range a.concepts {
		b = appendCounted(b, id)
	}
	b = binary.AppendUvarint(b, uint64(len(a.relations)))
	for _, r := range a.relations {
		b = binary.AppendUvarint(b, r.indexes)
		b = appendCounted(b, r.names)
		b = binary.AppendVarint(b, int64(r.class))
		b = append(b, byteOf(r.backward), byteOf(novelty && r.Novel))
	}
	return b
}

func appendCounted(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

func byteOf(is bool) byte {
	if is {
		return 1
	}
	return 0
}
