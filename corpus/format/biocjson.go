package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
)

// BioCJSON is the JSON form of BioC.
const BioCJSON Name = "bioc-json"

var biocJSONFormat = definition{
	name:    BioCJSON,
	detect:  isBioCJSON,
	records: biocJSONRecords,
	reader:  &Reader{Title: "BioC JSON", Recognises: byContent(isBioCJSON), Read: readBioCJSONFiles},
	writer:  biocJSONWriter,
}

var biocJSONKey = regexp.MustCompile(`^"(?:passages"\s*:\s*\[|infons"\s*:\s*\{)`)

func isBioCJSON(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return false
	}
	for _, key := range []string{`"passages"`, `"infons"`} {
		if at := strings.Index(text, key); at >= 0 && biocJSONKey.MatchString(text[at:]) {
			return true
		}
	}
	return false
}

func readBioCJSONFiles(files []File, take func(*Document)) error {
	if err := checkAllUTF8(files); err != nil {
		return err
	}
	return assembleFiles(BioCJSON, biocJSONRecords, files, take)
}

func biocJSONRecords(text string) iter.Seq[Record] { return biocRecords(text, walkBioCJSON) }

// biocLists gives the name of a list's items. Other lists hold nothing that is read.
var biocLists = map[string]string{
	"documents": "document", "passages": "passage", "sentences": "sentence",
	"annotations": "annotation", "locations": "location", "relations": "relation", "nodes": "node",
}

// outermost is the name of an object that no other holds: a collection, or a document by itself.
const outermost = "outermost"

// walkBioCJSON takes collections or documents, in a list or one after another.
func walkBioCJSON(text string, visit func(document *biocNode) error) error {
	p := biocJSONParser{text: text, decoder: json.NewDecoder(strings.NewReader(text)), visit: visit, line: 1}
	p.decoder.UseNumber()
	for {
		token, err := p.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = p.readValue(token, &biocNode{}, outermost, 0)
		}
		switch {
		case errors.Is(err, errStopped):
			return err
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return &LineError{p.currentLine(), "the JSON ends too soon; is the file cut short?"}
		case err != nil:
			return &LineError{p.currentLine(), err.Error()}
		}
	}
}

// A biocJSONParser reads a token at a time, which gives each node its line and holds one document at a time.
type biocJSONParser struct {
	text    string
	decoder *json.Decoder
	visit   func(document *biocNode) error
	parts   int
	// line is that of the byte at counted.
	line, counted int
}

func (p *biocJSONParser) currentLine() int {
	offset := int(p.decoder.InputOffset())
	p.line += strings.Count(p.text[p.counted:offset], "\n")
	p.counted = offset
	return p.line
}

// readValue adds the value that starts with token to parent, under its key.
func (p *biocJSONParser) readValue(token json.Token, parent *biocNode, key string, depth int) error {
	p.parts++
	if p.parts > MaxBioCParts {
		return errBioCParts
	}
	if depth > MaxXMLDepth {
		return fmt.Errorf("lists and objects nest more than %d deep, which is the limit", MaxXMLDepth)
	}
	switch token {
	case json.Delim('{'):
		return p.readObject(parent, key, depth)
	case json.Delim('['):
		return p.readList(parent, key, depth)
	case nil:
		return nil
	}
	if parent.name == "infons" {
		parent.infons = append(parent.infons, infon{key, strings.TrimSpace(fmt.Sprint(token))})
	} else {
		parent.set(key, fmt.Sprint(token))
	}
	return nil
}

func (p *biocJSONParser) readList(parent *biocNode, key string, depth int) error {
	for {
		token, err := p.decoder.Token()
		if err != nil || token == json.Delim(']') {
			return err
		}
		if err := p.readValue(token, parent, key, depth+1); err != nil {
			return err
		}
	}
}

func (p *biocJSONParser) readObject(parent *biocNode, key string, depth int) error {
	node := &biocNode{name: biocLists[key], line: p.currentLine()}
	if key == "infons" {
		node.name = key
	}
	if err := p.readMembers(node, depth); err != nil {
		return err
	}
	switch {
	case node.name == "document", key == outermost && len(node.children) > 0:
		p.parts = 0
		return p.visit(node)
	case node.name == "infons":
		parent.infons = append(parent.infons, node.infons...)
	case node.name != "":
		parent.children = append(parent.children, node)
	}
	return nil
}

func (p *biocJSONParser) readMembers(node *biocNode, depth int) error {
	for {
		token, err := p.decoder.Token()
		if err != nil || token == json.Delim('}') {
			return err
		}
		key, _ := token.(string)
		if token, err = p.decoder.Token(); err != nil {
			return err
		}
		if err := p.readValue(token, node, key, depth+1); err != nil {
			return err
		}
	}
}
