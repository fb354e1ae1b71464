package web

import (
	"bytes"
	"html/template"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// markup leaves out raw HTML and script links, as goldmark does by default, and writes no style attribute.
var markup = goldmark.New(goldmark.WithExtensions(
	extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
	extension.Linkify,
	extension.Strikethrough,
))

func markdown(source string) (template.HTML, error) {
	document := markup.Parser().Parse(text.NewReader([]byte(source)))
	nestHeadings(document)
	var html bytes.Buffer
	err := markup.Renderer().Render(&html, []byte(source), document)
	return template.HTML(html.String()), err
}

// nestHeadings puts a text's headings under the page's title and skips no level, since screen readers go by them.
func nestHeadings(document ast.Node) {
	var above []int // the levels, as written, of the headings that are open
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			for len(above) > 0 && above[len(above)-1] >= heading.Level {
				above = above[:len(above)-1]
			}
			above = append(above, heading.Level)
			heading.Level = min(len(above)+1, 6)
		}
	}
}

// summary is the first paragraph of a description.
func summary(source string) (template.HTML, error) {
	document := markup.Parser().Parse(text.NewReader([]byte(source)))
	var html strings.Builder
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindParagraph {
			err := markup.Renderer().Render(&html, []byte(source), node)
			return template.HTML(html.String()), err
		}
	}
	return "", nil
}
