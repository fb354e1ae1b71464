package wordpiece_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
)

func TestPieces(t *testing.T) {
	vocabulary := strings.Fields("[UNK] [CLS] [SEP] war warfa ##rin ##farin War é e - [ ] sep 药 ##药")
	uncased := wordpiece.Settings{Lowercase: true, StripAccents: true, SplitChinese: true}
	for _, c := range []struct {
		settings   wordpiece.Settings
		text, want string
	}{
		{uncased, "É Warfarin-warx", "|e:0-1 |warfa:2-7 ##rin:7-10 |-:10-11 |[UNK]:11-15"},
		{uncased, "war\u00adfarin\u00a0药药", "|warfa:0-6 ##rin:6-9 |药:10-11 |药:11-12"},
		{uncased, "[SEP]", "|[:0-1 |sep:1-4 |]:4-5"},
		{uncased, " \xff\n", ""},
		{wordpiece.Settings{}, "Warfarin é 药药", "|War:0-3 ##farin:3-8 |é:9-10 |药:11-12 ##药:12-13"},
		{wordpiece.Settings{Lowercase: true}, "É", "|é:0-1"},
	} {
		c.settings.Vocabulary = vocabulary
		tokenizer, err := wordpiece.New(c.settings)
		if err != nil {
			t.Fatal(err)
		}
		var pieces []string
		for _, piece := range tokenizer.Pieces(c.text) {
			written := fmt.Sprintf("%s:%d-%d", vocabulary[piece.ID], piece.Span.Start, piece.Span.End)
			if piece.StartsWord {
				written = "|" + written
			}
			pieces = append(pieces, written)
		}
		if got := strings.Join(pieces, " "); got != c.want {
			t.Errorf("%q has the pieces %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAVocabularyNeedsItsSpecialPieces(t *testing.T) {
	_, err := wordpiece.New(wordpiece.Settings{Vocabulary: []string{"[CLS]", "[SEP]", "<unk>"}})
	if err == nil || !strings.Contains(err.Error(), "no [UNK]") {
		t.Errorf("the error is %v", err)
	}
}
