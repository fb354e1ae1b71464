package importer

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
)

func TestOffsetsThatMostlyMissStopTheImportAndNameTheCause(t *testing.T) {
	const text = "𝛂𝛃 x\ny\nz\nw Alpha binds gamma, as is known."
	for want, starts := range map[string][2]int{
		"UTF-16 units":       {13, 25},
		"bytes of UTF-8":     {17, 29},
		"for a line break":   {14, 26},
		"count from 1":       {12, 24},
		"so correct them: 2": {20, 30},
	} {
		mention := func(id, word string, start int) string {
			return fmt.Sprintf(`{"id":%q,"text":%q,"spans":[{"start":%d,"end":%d}]}`, id, word, start, start+5)
		}
		line := fmt.Sprintf(`{"document":"d","text":%q,"mentions":[%s,%s]}`,
			text, mention("a", "Alpha", starts[0]), mention("b", "gamma", starts[1]))
		annotations := fmt.Sprintf("T1\tGene %d %d\tAlpha\nT2\tGene %d %d\tgamma\n",
			starts[0], starts[0]+5, starts[1], starts[1]+5)
		for _, source := range []Source{filesOf("a.jsonl", line), filesOf("a.txt", text, "a.ann", annotations)} {
			_, _, err := importTest(bindingTask(), source, true)
			if !errors.Is(err, ErrBlocked) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: want %q, got %v", source.Files[0].Name, want, err)
			}
		}
	}
}

func TestOtherMiscountsAreNamed(t *testing.T) {
	const later = `{"document":"d","text":"Title"}` + "\n" +
		`{"document":"d","text":"Alpha binds gamma.","mentions":[{"text":"Alpha","start":6,"end":11}]}`
	for want, source := range map[string]Source{
		"from the start of the document": filesOf("a.jsonl", later),
		"include their end": filesOf("a.txt",
			"Alpha.", "a.ann", "T1\tGene 0 4\tAlpha"),
		"has 7 characters; the offsets seem to count bytes of": filesOf("a.txt",
			"€ Alpha", "a.ann", "T1\tGene 4 9\tAlpha"),
	} {
		if _, _, err := importTest(bindingTask(), source, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAByteOrderMarkIsInNoMention(t *testing.T) {
	task := corpus.Task{Kind: corpus.Entities, Types: []string{"Gene"}}
	for _, annotations := range []string{
		"T1\tGene 1 6\tAlpha\nT2\tGene 8 13\tgamma",
		"T1\tGene 0 6\t\ufeffAlpha\nT2\tGene 8 13\tgamma",
		"T1\tGene 0 5\tAlpha\nT2\tGene 6 11\tgamma", // the mark and the carriage return came later
	} {
		split, audit, err := importTest(task, filesOf("a.txt", "\ufeffAlpha\r\ngamma", "a.ann", annotations), false)
		if err != nil || describeMentions(split) != "Alpha:Gene gamma:Gene" || len(audit.Findings) > 0 {
			t.Errorf("%q: %v, %+v, %+v", annotations, err, split, audit)
		}
	}
}
