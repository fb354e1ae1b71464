package format

import (
	"bytes"
	"cmp"
	"slices"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

// CoNLL is a token and its BIO tag a line.
const CoNLL Name = "conll"

var conllFormat = definition{
	name: CoNLL,
	writer: &Writer{
		refuses:     tagsRefuse,
		Parts:       []Part{{Suffix: ".conll", Write: byDocument(writeCoNLL)}},
		Describe:    describeCoNLL,
		DescribeRun: describeTagRun,
	},
}

// tagsRefuse is for the formats that have a token and its tag on each line.
func tagsRefuse(task corpus.Task) string {
	switch {
	case task.Kind.AsksRelations():
		return "relations"
	case task.Kind.AsksConcepts():
		return "the ids of concepts"
	}
	return ""
}

func describeCoNLL(task corpus.Task) string {
	return "One token a line, then a tab and its BIO tag.\n" + aboutBIO(task)
}

func aboutBIO(task corpus.Task) string {
	const start = "A blank line follows each sentence. BIO cannot show discontinuous or overlapping\n"
	if task.RunningText {
		return start + "mentions, or one that runs into the next sentence, which jsonl has. A blind split has no tags."
	}
	return start + "mentions, which xml and jsonl have. A blind split has no tags."
}

func describeTagRun(corpus.Task) string {
	return "A run is the blind file, with a tab and a tag at the end of each line.\n" +
		"Keep the tokens and their order. The tags may be BIO, IOB1 or BIOES."
}

func writeCoNLL(out *bytes.Buffer, _ corpus.Task, content Content) error {
	writeTokenRows(out, content, func(_, token string, _ int) string { return token })
	return nil
}

// writeTokenRows writes a row a token, with a blank line after each sentence. A row is its cells, then its tag.
func writeTokenRows(out *bytes.Buffer, content Content, cells func(sentenceID, token string, start int) string) {
	for _, sentence := range content.Document.Sentences() {
		text := []rune(sentence.Text)
		tokens := tokenSpans(text)
		tags := bioTags(tokens, sentence.Mentions)
		for i, token := range tokens {
			out.WriteString(cells(sentence.ID, string(text[token.Start:token.End]), token.Start))
			if !content.Blind() {
				out.WriteString("\t" + cmp.Or(tags[i], "O"))
			}
			out.WriteByte('\n')
		}
		if len(tokens) > 0 {
			out.WriteByte('\n')
		}
	}
}

// tokenSpans cuts text into words and single marks. It never sees the
// mentions, so a token's bounds give none away.
func tokenSpans(text []rune) []corpus.Span {
	inWord := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	var tokens []corpus.Span
	for i, r := range text {
		switch {
		case unicode.IsSpace(r):
		case i > 0 && inWord(r) && inWord(text[i-1]):
			tokens[len(tokens)-1].End++
		default:
			tokens = append(tokens, corpus.Span{Start: i, End: i + 1})
		}
	}
	return tokens
}

// bioTags leaves out what BIO cannot say: discontinuous mentions, and the shorter of two that overlap.
func bioTags(tokens []corpus.Span, mentions []corpus.Mention) []string {
	length := func(m corpus.Mention) int { return m.Spans[0].End - m.Spans[0].Start }
	longestFirst := slices.Clone(mentions)
	slices.SortStableFunc(longestFirst, func(a, b corpus.Mention) int { return length(b) - length(a) })

	tags := make([]string, len(tokens))
	isTagged := func(token int) bool { return tags[token] != "" }
	for _, m := range longestFirst {
		var covered []int
		for i, token := range tokens {
			if token.Start < m.Spans[0].End && m.Spans[0].Start < token.End {
				covered = append(covered, i)
			}
		}
		if len(m.Spans) > 1 || slices.ContainsFunc(covered, isTagged) {
			continue
		}
		prefix := "B-"
		for _, i := range covered {
			tags[i] = prefix + m.Type
			prefix = "I-"
		}
	}
	return tags
}
