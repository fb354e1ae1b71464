package format

import (
	"errors"
	"iter"
	"strings"
)

// BioCXML is the XML form of BioC.
const BioCXML Name = "bioc-xml"

var biocXMLFormat = definition{
	name:    BioCXML,
	detect:  isBioCXML,
	records: biocXMLRecords,
	reader:  &Reader{Title: "BioC XML", Recognises: byContent(isBioCXML), Read: readBioCXMLFiles},
	writer:  biocXMLWriter,
}

var errBioCMarkup = errors.New("<text> holds an element: write a < of the text as &lt;")

func isBioCXML(text string) bool {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") || !strings.Contains(text, "<id>") {
		return false
	}
	has := func(tag string) bool { return strings.Contains(text, tag) }
	return has("<passage") || has("<infon") || has("<collection")
}

func readBioCXMLFiles(files []File, take func(*Document)) error {
	return assembleFiles(BioCXML, biocXMLRecords, files, take)
}

func biocXMLRecords(text string) iter.Seq[Record] { return biocRecords(text, walkBioCXML) }

func walkBioCXML(text string, visit func(document *biocNode) error) error {
	tree := biocXMLTree{visit: visit}
	return walkXMLContent(text, tree.enter, tree.addContent, tree.leave)
}

// A biocXMLTree holds one document at a time.
type biocXMLTree struct {
	visit func(document *biocNode) error
	// open has the elements that have not ended, from the document inwards.
	open  []*biocNode
	parts int
	// content is the text since the last start tag, and key that tag's, if it is an infon.
	content []byte
	key     string
}

func (t *biocXMLTree) enter(e Element) error {
	if len(t.open) == 0 && e.Name != "document" {
		return nil
	}
	t.parts++
	if t.parts > MaxBioCParts {
		return errBioCParts
	}
	if len(t.open) > 0 && t.open[len(t.open)-1].name == "text" {
		return errBioCMarkup
	}
	node := &biocNode{name: e.Name, line: e.Line}
	for name, value := range e.Attributes() {
		node.set(name, value)
	}
	t.open = append(t.open, node)
	t.content = t.content[:0]
	t.key = e.Attr("key")
	return nil
}

func (t *biocXMLTree) addContent(text []byte) {
	if len(t.open) > 0 {
		t.content = append(t.content, text...)
	}
}

func (t *biocXMLTree) leave() error {
	if len(t.open) == 0 {
		return nil
	}
	node := t.open[len(t.open)-1]
	t.open = t.open[:len(t.open)-1]
	if len(t.open) == 0 {
		t.parts = 0
		return t.visit(node)
	}
	parent := t.open[len(t.open)-1]
	switch node.name {
	case "id", "offset", "text":
		parent.set(node.name, string(t.content))
	case "infon":
		parent.infons = append(parent.infons, infon{t.key, strings.TrimSpace(string(t.content))})
	default:
		parent.children = append(parent.children, node)
	}
	return nil
}
