package corpus

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// textSplit is a split of these sentences, with no annotations.
func textSplit(texts ...string) *Split {
	doc := Document{ID: "other"}
	for _, text := range texts {
		doc.Sentences = append(doc.Sentences, Sentence{Text: text})
	}
	return &Split{Documents: []Document{doc}}
}

func TestACopyIsFoundHoweverItIsWritten(t *testing.T) {
	test := Sample().Test
	var texts, paired []string
	for _, sentence := range Sentences(test.Documents) {
		texts = append(texts, sentence.Text)
		if len(sentence.Pairs) > 0 {
			paired = append(paired, sentence.Text)
		}
	}
	whole := strings.Join(texts, "\n")
	for name, copied := range map[string]*Split{
		"only sentences with pairs": textSplit(paired...),
		"as one sentence":           textSplit(whole),
		"in capitals, tokenised":    textSplit(strings.NewReplacer(".", " . ", "-", " - ").Replace(strings.ToUpper(whole))),
		"cut at every stop":         textSplit(strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ';' })...),
		"without punctuation":       textSplit(strings.Split(strings.NewReplacer(".", "", ";", "").Replace(whole), "\n")...),
	} {
		if got := test.Fingerprint(Classification).Overlap(copied.Fingerprint(Entities)); got != (Overlap{38, 38}) {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if got := test.Fingerprint(Entities).Overlap(Sample().Train.Fingerprint(Entities)); got != (Overlap{0, 107}) {
		t.Errorf("with no copy: %+v", got)
	}
}

func TestASharedHeadingIsNoCopy(t *testing.T) {
	test := textSplit("Zorbamide: its levels rise when it is taken with a meal.")
	test.Documents[0].Sentences[0].Mentions = []Mention{{Spans: []Span{{0, 9}}}}
	other := textSplit("Zorbamide: no study has been made in children.")
	if got := test.Fingerprint(Entities).Overlap(other.Fingerprint(Entities)); got != (Overlap{0, 1}) {
		t.Errorf("%+v", got)
	}
}

func TestTheImportStopsFromATenthOfTheAnswers(t *testing.T) {
	copied := strings.Replace(labelledLine("d0", "binds"), `"d0"`, `"renamed"`, 1)
	train := filesOf("a.jsonl", labelledLine("one", "binds")+copied)
	for answers, want := range map[int]error{10: ErrBlocked, 11: nil} {
		var test strings.Builder
		for i := range answers {
			test.WriteString(labelledLine(fmt.Sprint("d", i), "binds"))
		}
		_, _, audit, err := Import(train, filesOf("b.jsonl", test.String()), ImportOptions{AcceptLoss: true})
		if !errors.Is(err, want) || !strings.Contains(audit.Summary(), fmt.Sprintf("1 of the %d positive", answers)) {
			t.Errorf("of %d: %v, %s", answers, err, audit.Summary())
		}
	}
}
