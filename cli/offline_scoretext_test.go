package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// The sample task is about pairs, so the scripts never print mentions.
func TestMentionsAsText(t *testing.T) {
	task := corpus.Task{Name: "names", Kind: corpus.Entities, Types: []string{"drug"}}
	drug := func(start, end int) []corpus.Mention {
		return []corpus.Mention{{Spans: []corpus.Span{{Start: start, End: end}}, Type: "drug"}}
	}
	split := &corpus.SentenceSplit{Name: corpus.Test, Documents: []corpus.SentenceDocument{{
		ID: "d", Sentences: []corpus.Sentence{{ID: "s", Text: "Give sodium tolvex\ndaily.", Mentions: drug(5, 18)}},
	}}}
	table := scoring.NewScorer(task, split.Split()).Count(corpus.Answers{{Mentions: drug(12, 24)}})

	var text strings.Builder
	printScore(&text, table.Score())
	printMistakes(&text, task, table.Errors(scoring.Filter{}))
	for _, want := range []string{`strict F1 0\.0000`, `(?m)^partial +0 +0 +1 +0 +0 +0\.5000 +0\.5000 +0\.5000$`,
		`Give \[sodium \{tolvex\] daily\}\.`} {
		if !regexp.MustCompile(want).MatchString(text.String()) {
			t.Errorf("%s is not in\n%s", want, text.String())
		}
	}
}
