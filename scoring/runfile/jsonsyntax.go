package runfile

import (
	"encoding/json"
	"errors"
	"strings"
)

// This file finds the outermost values of a JSON file, and checks their syntax.

// checkLines and checkStream leave the syntax to encoding/json, since gjson takes it on trust.
func (j *jsonFile) checkLines() {
	j.values = j.lines
	for start, end := range j.lines {
		j.count++
		line := j.text[start:end]
		if fault := syntaxError(line); fault != nil {
			j.Add(j.at(start), "%s is not a JSON object like %s: %v",
				Quoted(strings.TrimSpace(line)), j.exampleRecord(j.keyed.table), fault)
		}
	}
}

// lines yields the bounds of those that are not blank.
func (j *jsonFile) lines(yield func(start, end int) bool) {
	end := 0
	for line := range strings.Lines(j.text) {
		end += len(line)
		line = strings.TrimLeft(line, jsonSpace+byteOrderMark)
		if line != "" && !yield(end-len(line), end) {
			return
		}
	}
}

const jsonSpace = " \t\r\n"

// unread is a JSON value of which only the syntax is checked.
type unread struct{}

func (*unread) UnmarshalJSON([]byte) error { return nil }

// syntaxError is nil for one whole value. Unlike a json.Decoder, it copies nothing.
func syntaxError(text string) *json.SyntaxError {
	if json.Valid(asBytes(text)) {
		return nil
	}
	fault, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(asBytes(text), &unread{}))
	return fault
}

func (j *jsonFile) checkStream() {
	j.values = j.stream
	end, isList := 0, false
	for start := j.skipSpace(0); start < len(j.text); start = j.skipSpace(end) {
		end = j.endOfValue(start)
		if isList {
			j.Add(j.at(start), "text follows the end of the JSON; write one array, or one object on each line")
			return
		}
		if fault := syntaxError(j.text[start:end]); fault != nil {
			j.refuseSyntax(start, fault)
			return
		}
		isList = j.count == 0 && j.text[start] != '{'
		j.count++
	}
}

func (j *jsonFile) refuseSyntax(start int, fault *json.SyntaxError) {
	// At the end of the text, encoding/json sees whether a space would complete the value.
	offset, message := start+int(fault.Offset), fault.Error()
	lacksEnd := strings.HasPrefix(message, "unexpected end") || strings.HasPrefix(message, "invalid character ' '")
	if offset == len(j.text) && lacksEnd {
		j.Add(j.at(len(strings.TrimRight(j.text, jsonSpace))), "the JSON is cut short")
		return
	}
	j.Add(j.at(offset), "the JSON is not well formed: %v", fault)
}

// stream yields the bounds of values that follow one another.
func (j *jsonFile) stream(yield func(start, end int) bool) {
	for start := j.skipSpace(0); start < len(j.text); {
		end := j.endOfValue(start)
		if !yield(start, end) {
			return
		}
		start = j.skipSpace(end)
	}
}

func (j *jsonFile) skipSpace(offset int) int {
	return len(j.text) - len(strings.TrimLeft(j.text[offset:], jsonSpace))
}

// endOfValue is where the brackets that open at start close, or else the end of the text.
func (j *jsonFile) endOfValue(start int) int {
	depth, inString := 0, false
	for i := start; i < len(j.text); i++ {
		switch c := j.text[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth <= 0 {
				return i + 1
			}
		}
	}
	return len(j.text)
}
