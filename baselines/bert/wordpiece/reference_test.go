package wordpiece_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/baselines/hub"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func TestBothCorporaHaveHuggingFacesPieces(t *testing.T) {
	var texts []string
	for _, name := range []string{"ddi2011", "ddi2013", "ddi2013-ner"} {
		_, c := corpustest.Load(t, name)
		for _, split := range []*corpus.Split{c.Train, c.Dev, c.Test} {
			for _, document := range split.Documents {
				texts = append(texts, document.Text)
			}
		}
	}
	slices.Sort(texts)
	compareWithHuggingFace(t, slices.Compact(texts))
}

var awkward = []string{
	"", " ", "\t", "\n", "\r\n", "\v", "\f", "\x00", "\x1f", "\u0085", "\u00a0", "\u2009", "\u2028", "\u3000",
	"soft\u00adhyphen", "\u200b", "\u200d", "\ufeff", "\ufffd", "\ue000", "\u202e",
	"Ménière", "Me\u0301nie\u0300re", "\u0301", "İstanbul", "ΟΔΟΣ", "Straße", "ẞ", "ǅ", "ﬁbrosis", "Å", "K", "Ω",
	"µg", "μg", "α1-β2", "5‐HT₃", "m²", "½", "±", "≥", "°C", "®", "™", "′", "–", "—", "“so”", "l’eau", "…", "·", ";",
	"$", "+", "<", "^", "`", "|", "~", "≠", "`", "_", "##ing", "[SEP]", "[MASK]", "[UNK]",
	"阿司匹林", "豈", "𠀀", "𫠠", "アスピリン", "がぎ", "아스피린", "аспирин", "Й", "أَسْبِرِين", "एस्पिरिन", "แอสไพริน",
	"💊", "👩‍⚕️", "𝒜", "𐐀", "Ａ１", "aspirin", "CYP3A4", "1,25", strings.Repeat("a", 99), strings.Repeat("é", 100),
}

func TestAwkwardTextHasHuggingFacesPieces(t *testing.T) {
	texts := slices.Clone(awkward)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 2 + random.IntN(4) {
			text.WriteString(awkward[random.IntN(len(awkward))])
		}
		texts = append(texts, text.String())
	}
	compareWithHuggingFace(t, texts)
}

func compareWithHuggingFace(t *testing.T, texts []string) {
	t.Helper()
	if os.Getenv("DDIBOARD_TEST_HUB") == "" {
		t.Skip("set DDIBOARD_TEST_HUB=1 to let tests download two vocabularies from Hugging Face")
	}
	if exec.CommandContext(t.Context(), "python3", "-c", "import tokenizers").Run() != nil {
		t.Skip("put on the PATH a python3 that can import tokenizers: pip install tokenizers")
	}
	for name, lower := range map[string]bool{"bert-base-uncased": true, "bert-base-cased": false} {
		repository := corpustest.Must(hub.Open("google-bert/"+name, hub.Options{}))
		vocabulary := corpustest.Must(os.ReadFile(corpustest.Must(repository.File(t.Context(), "vocab.txt"))))
		tokenizer := corpustest.Must(wordpiece.New(wordpiece.Settings{
			Vocabulary: strings.Split(string(vocabulary), "\n"),
			Lowercase:  lower, StripAccents: lower, SplitChinese: true,
		}))
		reference := referencePieces(t, corpustest.Must(repository.File(t.Context(), "tokenizer.json")), texts)
		pieces, wrong := 0, 0
		for i, text := range texts {
			pieces += len(reference[i])
			if got := tokenizer.Pieces(text); !slices.Equal(got, reference[i]) && wrong < 5 {
				wrong++
				t.Errorf("%s cuts %+q\ninto %v,\nwant %v", name, text, got, reference[i])
			}
		}
		t.Logf("%s: %d pieces in %d texts", name, pieces, len(texts))
	}
}

func referencePieces(t *testing.T, tokenizerFile string, texts []string) [][]wordpiece.Piece {
	t.Helper()
	command := exec.CommandContext(t.Context(), "python3", "testdata/reference.py", tokenizerFile)
	command.Stdin = bytes.NewReader(corpustest.Must(json.Marshal(texts)))
	command.Stderr = t.Output()
	lines := json.NewDecoder(bytes.NewReader(corpustest.Must(command.Output())))
	all := make([][]wordpiece.Piece, len(texts))
	for i := range all {
		var rows [][4]int
		if err := lines.Decode(&rows); err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			span := corpus.Span{Start: row[1], End: row[2]}
			all[i] = append(all[i], wordpiece.Piece{ID: int32(row[0]), Span: span, StartsWord: row[3] == 1})
		}
	}
	return all
}
