package report

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func TestCSVKeepsFormulasAsTextAndNumbersExact(t *testing.T) {
	table := Table{Columns: []string{"Team", "@type", "Rank"}}
	table.Add(Text("=1+1"), Measure(-0.123456), Rank(0))
	table.Add(Text(`a,"b"`), Count(-3), Rank(2))
	var b bytes.Buffer
	if err := table.WriteCSV(&b); err != nil {
		t.Fatal(err)
	}
	if want := "\ufeffTeam,'@type,Rank\n'=1+1,-0.123456,\n\"a,\"\"b\"\"\",-3,2\n"; b.String() != want {
		t.Errorf("got %q, want %q", b.String(), want)
	}
}

func TestMarkdownRendersNamesAsText(t *testing.T) {
	tags := regexp.MustCompile(`</?(p|table|thead|tbody|tr|th|td)( style="[^"]*")?>`)
	names := append(awkwardNames(),
		"- item", "---", "+ x", "12) x", "# title", "> quote", "![a](b)", "&amp;", `a\|b\`, "~~x~~", "a@example.org")
	for _, name := range names {
		table := Table{Caption: name, Columns: []string{name}, Rows: [][]Cell{{Text(name)}}}
		var page bytes.Buffer
		err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(table.markdown()), &page)
		if err != nil {
			t.Fatal(err)
		}
		got := html.UnescapeString(tags.ReplaceAllString(page.String(), ""))
		if oneLine(got) != oneLine(strings.Repeat(name+" ", 3)) {
			t.Errorf("%q renders as %s", name, &page)
		}
	}
}

func TestLaTeXText(t *testing.T) {
	for words, want := range map[string]string{
		`\input{x} 5% a_b`: `\textbackslash{}input\{x\} 5\% a\_b`,
		"[1] a--b\n\n^^5c": `{[}1{]} a-\kern0pt-b \textasciicircum{}\textasciicircum{}5c`,
		"a\xffb":           "a?b",
		"Jose\u0301 中":     `José \ddichar{4E2D}{中}`,
	} {
		if got := latexText(words); got != want {
			t.Errorf("%q is %s, want %s", words, got, want)
		}
	}
	for line := range strings.Lines(latexText(strings.Repeat("中", 5000) + strings.Repeat(" word", 5000))) {
		if len(line) > 1000 {
			t.Fatalf("a line of source has %d bytes", len(line))
		}
	}
}
