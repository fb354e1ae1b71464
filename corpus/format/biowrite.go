package format

import (
	"bytes"
	"io"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

var bioWriter = &Writer{
	offeredWith: []Name{BIO},
	refuses:     tagsRefuse,
	Parts:       []Part{{Suffix: ".bio", Write: writeBIO}},
	Describe:    describeBIO,
	DescribeRun: describeTagRun,
}

func describeBIO(corpus.Task) string {
	return "One of the corpus's own tokens a line, then a tab and its BIO tag. A blank line follows\n" +
		"each sentence. A blind split has no tags."
}

// writeBIO marks where documents start, unless each is one sentence.
func writeBIO(w io.Writer, task corpus.Task, contents Contents) error {
	grouped := false
	err := contents.Each(func(content Content) error {
		grouped = grouped || len(content.Document.Bounds) > 1
		return nil
	})
	if err != nil {
		return err
	}
	write := func(out *bytes.Buffer, _ corpus.Task, content Content) error {
		return writeBIODocument(out, content, grouped)
	}
	return byDocument(write)(w, task, contents)
}

func writeBIODocument(out *bytes.Buffer, content Content, grouped bool) error {
	doc := content.Document
	writeRow := func(token, tag string) {
		out.WriteString(token)
		if !content.Blind() {
			out.WriteString("\t" + tag)
		}
		out.WriteByte('\n')
	}
	if grouped {
		writeRow(DocumentStart, "O")
		out.WriteByte('\n')
	}
	for _, sentence := range doc.Sentences() {
		text := []rune(sentence.Text)
		tokens := spacedTokens(text)
		tags, ok := exactTags(tokens, sentence.Mentions)
		if !ok {
			return &UnwritableError{doc.ID, "a mention that is discontinuous, overlaps another or cuts a token"}
		}
		for i, token := range tokens {
			writeRow(string(text[token.Start:token.End]), tags[i])
		}
		out.WriteByte('\n')
	}
	return nil
}

// spacedTokens undoes the reader's joining of tokens.
func spacedTokens(text []rune) []corpus.Span {
	isSpace := func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' }
	var tokens []corpus.Span
	for i, r := range text {
		switch {
		case isSpace(r):
		case i > 0 && !isSpace(text[i-1]):
			tokens[len(tokens)-1].End++
		default:
			tokens = append(tokens, corpus.Span{Start: i, End: i + 1})
		}
	}
	return tokens
}

// exactTags reports whether the tags say all that the mentions do.
func exactTags(tokens []corpus.Span, mentions []corpus.Mention) ([]string, bool) {
	tags := slices.Repeat([]string{"O"}, len(tokens))
	for _, m := range mentions {
		first := slices.IndexFunc(tokens, func(token corpus.Span) bool { return token.Start == m.Spans[0].Start })
		last := slices.IndexFunc(tokens, func(token corpus.Span) bool { return token.End == m.Spans[0].End })
		if len(m.Spans) > 1 || first < 0 || last < first {
			return nil, false
		}
		prefix := "B-"
		for i := first; i <= last; i++ {
			if tags[i] != "O" {
				return nil, false
			}
			tags[i] = prefix + m.Type
			prefix = "I-"
		}
	}
	return tags, true
}
