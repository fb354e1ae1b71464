package corpus

import (
	"bytes"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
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

// Sample returns the corpus of the sample task. Each call makes a new copy.
func Sample() *Corpus {
	documents := 0
	read := func(name string) *Split {
		text, err := sampleFiles.ReadFile("sample/" + name + ".txt")
		if err != nil {
			panic(err) // the files are part of the program
		}
		split := parseSample(name, string(text), documents)
		documents += len(split.Documents)
		return split
	}
	return &Corpus{read(Train), read(Dev), read(Test)}
}

func parseSample(name, text string, firstDocument int) *Split {
	markup := regexp.MustCompile(`\[([^|…]+)(?:…([^|]+))?\|(\w+)\]`)
	split := &Split{Name: name}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "# "); ok {
			source, name, _ := strings.Cut(heading, " ")
			id := fmt.Sprintf("Sample-%s.d%d", source, firstDocument+len(split.Documents))
			split.Documents = append(split.Documents, Document{ID: id, Name: name, Source: source})
			continue
		}
		if line == "" {
			continue
		}
		doc := &split.Documents[len(split.Documents)-1]
		marked, interactions, _ := strings.Cut(line, " => ")
		sentence := sampleSentence(fmt.Sprintf("%s.s%d", doc.ID, len(doc.Sentences)), marked, markup)
		label, numbers, _ := strings.Cut(interactions, " ")
		for _, pair := range sentence.Pairs {
			if slices.Contains(strings.Fields(numbers), fmt.Sprintf("%d-%d", pair.E1+1, pair.E2+1)) {
				split.Labels = append(split.Labels, Label(label))
			} else {
				split.Labels = append(split.Labels, None)
			}
		}
		doc.Sentences = append(doc.Sentences, sentence)
	}
	return split
}

func sampleSentence(id, marked string, markup *regexp.Regexp) Sentence {
	plain := func(text string) string { return markup.ReplaceAllString(text, "$1") }
	s := Sentence{ID: id, Text: plain(marked)}
	span := func(offset int, words string) Span {
		start := utf8.RuneCountInString(s.Text[:offset])
		return Span{start, start + utf8.RuneCountInString(words)}
	}
	for i, at := range markup.FindAllStringSubmatchIndex(marked, -1) {
		offset, words := len(plain(marked[:at[0]])), marked[at[2]:at[3]]
		m := Mention{ID: fmt.Sprintf("%s.e%d", id, i), Spans: []Span{span(offset, words)}, Text: words, Type: marked[at[6]:at[7]]}
		if at[4] >= 0 {
			later := marked[at[4]:at[5]]
			m.Spans = append(m.Spans, span(offset+strings.Index(s.Text[offset:], later), later))
			m.Text += " " + later
		}
		s.Mentions = append(s.Mentions, m)
	}
	for i, l := range allLinks(len(s.Mentions), nil) {
		s.Pairs = append(s.Pairs, Pair{fmt.Sprintf("%s.p%d", id, i), l.E1, l.E2})
	}
	return s
}

// SampleRun returns an example run on the sample's test split, in the 2013
// format. It comes from a few cue words, so it holds no gold and makes mistakes.
func SampleRun() []byte {
	cues := []struct{ label, words string }{
		{"advise", "should|caution|contraindicated"},
		{"int", "interact"},
		{"mechanism", "concentration|clearance|absorption|levels"},
		{"effect", "effect|action|activity"},
	}
	var run bytes.Buffer
	for _, candidate := range Candidates(Sample().Test.Blind(Classification).Documents()) {
		answer, text := "0|null", strings.ToLower(candidate.Sentence.Text)
		for _, cue := range cues {
			inText := func(word string) bool { return strings.Contains(text, word) }
			if candidate.E1 == 0 && slices.ContainsFunc(strings.Split(cue.words, "|"), inText) {
				answer = "1|" + cue.label
				break
			}
		}
		e1, e2 := candidate.Mentions()
		fmt.Fprintf(&run, "%s|%s|%s|%s\n", candidate.Sentence.ID, e1.ID, e2.ID, answer)
	}
	return run.Bytes()
}
