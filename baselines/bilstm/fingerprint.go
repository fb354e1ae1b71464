package bilstm

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// fingerprint covers all that a training's result depends on, but for the processor's rounding.
// Stored checkpoints have the hash of exactly this JSON. It is written in pieces, as it is larger than the corpus.
func (s *trainingSet) fingerprint(settings *Baseline, seed uint64) (string, error) {
	task := s.data.Task
	task.Drugs = false // it chooses only the words of pages
	h := &jsonHash{hash: sha256.New()}
	h.value("[", model.FileVersionFor(task))
	h.value(",", settings)
	h.value(",", seed)
	h.value(`,{"Task":`, task)
	h.split(`,"Train":`, s.data.Train)
	h.split(`,"Dev":`, s.data.Dev)
	h.value("},", s.fileVectors)
	h.list(",", len(s.trainAndDev), func(i int) any { return s.trainAndDev[i] })
	h.value(",", s.dev.indexOf)
	h.text("]\n")
	return hex.EncodeToString(h.hash.Sum(nil)), h.err
}

// A jsonHash hashes JSON, and keeps its first error. Each method first writes the text that it is given.
type jsonHash struct {
	hash hash.Hash
	err  error
}

func (h *jsonHash) text(text string) { h.hash.Write([]byte(text)) }

func (h *jsonHash) value(before string, value any) {
	if h.err != nil {
		return
	}
	var encoded []byte
	encoded, h.err = json.Marshal(value)
	h.text(before)
	h.hash.Write(encoded)
}

func (h *jsonHash) list(before string, length int, item func(i int) any) {
	if length == 0 {
		h.value(before, nil)
		return
	}
	h.value(before+"[", item(0))
	for i := 1; i < length; i++ {
		h.value(",", item(i))
	}
	h.text("]")
}

// split writes it as a corpus.SentenceSplit.
func (h *jsonHash) split(before string, split *corpus.Split) {
	h.value(before+`{"name":`, split.Name)
	h.list(`,"documents":`, len(split.Documents), func(d int) any { return split.Documents[d].BySentence() })
	labels := split.PairLabels()
	if len(labels) == 0 {
		labels = nil
	}
	h.value(`,"labels":`, labels)
	h.text("}")
}
