package bilstm

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

func TestTheFingerprintIsThatOfStoredCheckpoints(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	for _, dev := range []*corpus.Split{data.Dev, {Name: corpus.Dev}} {
		data.Dev = dev
		s := must(New().newTrainingSet(t.Context(), data, model.Options{}))
		whole := struct {
			Task       corpus.Task
			Train, Dev *corpus.SentenceSplit
		}{data.Task, data.Train.BySentence(), data.Dev.BySentence()}
		whole.Task.Drugs = false
		text := must(json.Marshal([]any{1, New(), 7, whole, nil, s.trainAndDev, s.dev.indexOf}))
		want := sha256.Sum256(append(text, '\n'))
		if got := must(s.fingerprint(New(), 7)); got != hex.EncodeToString(want[:]) {
			t.Errorf("with %d documents of dev the fingerprint is %s, want %x", len(dev.Documents), got, want)
		}
	}
}
