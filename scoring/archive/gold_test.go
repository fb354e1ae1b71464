package archive

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func (c *contest) writeFile(w io.Writer, r Run) error { return content(c.files[r.ID])(w) }

func TestTheGoldIsWrittenAndReadAsItsTypesJSON(t *testing.T) {
	check := func(format int, gold *corpus.Split, want []byte, read func(*json.Decoder) (*corpus.Split, error)) {
		t.Helper()
		var written bytes.Buffer
		must(0, writeGold(&written, format, gold))
		if !bytes.Equal(written.Bytes(), want) {
			t.Errorf("format %d is written as %.300s", format, &written)
		}
		got := must(json.Marshal(must(read(json.NewDecoder(&written)))))
		if !bytes.Equal(got, must(json.Marshal(gold))) {
			t.Errorf("format %d is read as %.300s", format, got)
		}
	}
	sample := builtin.Sample().Test
	check(lastSentenceFormat, sample, must(json.Marshal(sample.BySentence())), readSentences)
	for _, invented := range corpustest.AllInvented() {
		check(Format, invented.Test, must(json.Marshal(invented.Test)), readSplit)
	}
}

func TestAGoldThatIsNoSplitIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[]`:                        "expected an object",
		`{"documents": {}}`:         "expected a list",
		`{"documents": [null]}`:     "document 1 has no id",
		`{"documents": [{"id":"a"}`: "EOF",
		`{"later": [1]} {}`:         "something follows",
	} {
		_, err := readSplit(json.NewDecoder(strings.NewReader(text)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}

func TestTokensAreCountedAsTheDecoderDoes(t *testing.T) {
	const text = `{"a\\": [12, -3.5e2, null, "[\"{", true], "": {}}`
	want := 0
	decoder := json.NewDecoder(strings.NewReader(text))
	for _, err := decoder.Token(); err == nil; _, err = decoder.Token() {
		want++
	}
	counter := tokenCounter{limit: want}
	for _, b := range []byte(text) {
		must(counter.Write([]byte{b}))
	}
	if _, err := counter.Write([]byte("1")); counter.tokens != want+1 || err == nil {
		t.Errorf("counted %d tokens under a limit of %d: %v", counter.tokens, want, err)
	}
}
