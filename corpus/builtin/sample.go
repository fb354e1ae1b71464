package builtin

import (
	"bytes"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// In the sample's files, "# SOURCE NAME" starts a document, and each other line is a sentence:
//
//	[Loop…diuretics|group] and [thiazide diuretics|group] blunt [quenapril|drug]. => effect 1-3 2-3
//
// After the arrow come a type and the pairs that have it, by the numbers of
// their mentions. An ellipsis joins a mention to words later in the sentence.
//
//go:embed sample/*.txt
var sampleFiles embed.FS

const sampleCredit = "The sample corpus comes with ddiboard, under its MIT licence. It is model-written and " +
	"model-labelled. Its drug names and interactions are invented: it is no medical information."

// sampleMarkup matches a mention. Its groups are the words in place, those later in the sentence, and the type.
var sampleMarkup = regexp.MustCompile(`\[([^|…]+)(?:…([^|]+))?\|(\w+)\]`)

// Sample returns the corpus of the sample task. Each call makes a new copy.
func Sample() *corpus.Corpus {
	train := readSample(corpus.Train, 0)
	dev := readSample(corpus.Dev, len(train.Documents))
	test := readSample(corpus.Test, len(train.Documents)+len(dev.Documents))
	return &corpus.Corpus{Train: train, Dev: dev, Test: test}
}

// readSample numbers the split's documents from firstDocument.
func readSample(name string, firstDocument int) *corpus.Split {
	text, err := sampleFiles.ReadFile("sample/" + name + ".txt")
	if err != nil {
		panic(err) // the files are part of the program
	}
	split := &corpus.SentenceSplit{Name: name}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if heading, ok := strings.CutPrefix(line, "# "); ok {
			source, name, _ := strings.Cut(heading, " ")
			id := fmt.Sprintf("Sample-%s.d%d", source, firstDocument+len(split.Documents))
			split.Documents = append(split.Documents, corpus.SentenceDocument{ID: id, Name: name, Source: source})
			continue
		}
		doc := &split.Documents[len(split.Documents)-1]
		marked, interactions, _ := strings.Cut(line, " => ")
		sentence := sampleSentence(fmt.Sprintf("%s.s%d", doc.ID, len(doc.Sentences)), marked)
		doc.Sentences = append(doc.Sentences, sentence)
		split.Labels = append(split.Labels, sampleLabels(sentence.Pairs, interactions)...)
	}
	return split.Split()
}

func sampleSentence(id, marked string) corpus.Sentence {
	sentence := corpus.Sentence{ID: id, Text: withoutMarkup(marked)}
	for i, at := range sampleMarkup.FindAllStringIndex(marked, -1) {
		offset := len(withoutMarkup(marked[:at[0]]))
		mention := sampleMention(sentence.Text, offset, marked[at[0]:at[1]])
		mention.ID = fmt.Sprintf("%s.e%d", id, i)
		sentence.Mentions = append(sentence.Mentions, mention)
	}
	for e1 := range sentence.Mentions {
		for e2 := e1 + 1; e2 < len(sentence.Mentions); e2++ {
			pairID := fmt.Sprintf("%s.p%d", id, len(sentence.Pairs))
			sentence.Pairs = append(sentence.Pairs, corpus.Pair{ID: pairID, E1: e1, E2: e2})
		}
	}
	return sentence
}

func withoutMarkup(text string) string { return sampleMarkup.ReplaceAllString(text, "$1") }

// sampleMention reads the markup of a mention that starts at this byte of the sentence's text.
func sampleMention(text string, offset int, markup string) corpus.Mention {
	span := func(offset int, words string) corpus.Span {
		start := utf8.RuneCountInString(text[:offset])
		return corpus.Span{Start: start, End: start + utf8.RuneCountInString(words)}
	}
	groups := sampleMarkup.FindStringSubmatch(markup)
	words, later := groups[1], groups[2]
	mention := corpus.Mention{Spans: []corpus.Span{span(offset, words)}, Text: words, Type: groups[3]}
	if later != "" {
		offset += strings.Index(text[offset:], later)
		mention.Spans = append(mention.Spans, span(offset, later))
		mention.Text += " " + later
	}
	return mention
}

// sampleLabels reads what follows a sentence's arrow.
func sampleLabels(pairs []corpus.Pair, interactions string) []corpus.Label {
	label, numbers, _ := strings.Cut(interactions, " ")
	labels := make([]corpus.Label, len(pairs))
	for i, pair := range pairs {
		if slices.Contains(strings.Fields(numbers), fmt.Sprintf("%d-%d", pair.E1+1, pair.E2+1)) {
			labels[i] = corpus.Label(label)
		}
	}
	return labels
}

// SampleRun returns an example run on the sample's test split, in the 2013
// format. It comes from a few cue words, so it holds no gold and makes mistakes.
func SampleRun() []byte {
	blind := Sample().Test.Blind(corpus.Task{Kind: corpus.Classification})
	var run bytes.Buffer
	for _, candidate := range corpus.Candidates(blind.Documents()) {
		e1, e2 := candidate.Mentions()
		fmt.Fprintf(&run, "%s|%s|%s|%s\n", candidate.Sentence.ID, e1.ID, e2.ID, guess(candidate))
	}
	return run.Bytes()
}

// guess relates a sentence's first mention to the others, by the first cue that the sentence has.
func guess(candidate corpus.Candidate) string {
	cues := []struct{ label, words string }{
		{"advise", "should caution contraindicated"},
		{"int", "interact"},
		{"mechanism", "concentration clearance absorption levels"},
		{"effect", "effect action activity"},
	}
	text := strings.ToLower(candidate.Sentence.Text)
	inText := func(word string) bool { return strings.Contains(text, word) }
	for _, cue := range cues {
		if candidate.E1 == 0 && slices.ContainsFunc(strings.Fields(cue.words), inText) {
			return "1|" + cue.label
		}
	}
	return "0|null"
}
