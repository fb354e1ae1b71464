package scoring

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// readJSON reads JSON Lines, an array, or objects spread over several lines.
func (g *reading) readJSON(text string) {
	for _, first := range numberedLines(text) {
		if !strings.HasPrefix(strings.TrimSpace(first), "{") || !json.Valid([]byte(first)) {
			g.readJSONStream(text)
			return
		}
		break
	}
	g.layout = "JSON Lines"
	for number, line := range numberedLines(text) {
		g.readJSONRecord(place{line: number}, []byte(strings.TrimPrefix(line, "\ufeff")))
	}
}

func (g *reading) readJSONStream(text string) {
	g.layout = "JSON"
	decoder := json.NewDecoder(strings.NewReader(text))
	line, counted := 1, 0
	next := func() place {
		start := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], ", \t\r\n"))
		line, counted = line+strings.Count(text[counted:max(counted, start)], "\n"), max(counted, start)
		return place{line: line}
	}
	isArray := strings.HasPrefix(strings.TrimSpace(text), "[")
	var err error
	if isArray {
		_, err = decoder.Token()
	}
	var raw json.RawMessage
	for records := 1; err == nil && decoder.More(); records++ {
		if records > MaxRecords {
			g.refuseSize("the JSON has more than %d records, which is the limit; send only the run", MaxRecords)
			return
		}
		at := next()
		if err = decoder.Decode(&raw); err == nil {
			g.readJSONRecord(at, raw)
		}
	}
	if err == nil && isArray {
		_, err = decoder.Token()
	}
	if err != nil {
		g.add(next(), "the JSON is not well formed, or is cut short: %v", err)
	} else if strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		g.add(next(), "text follows the end of the JSON; write one array, or one object on each line")
	}
}

func (g *reading) readJSONRecord(at place, data []byte) {
	if len(data) > MaxLineLength {
		g.refuseLength(at, "record")
		return
	}
	if depth, values := jsonShape(data); depth > MaxNesting || values > MaxJSONValues {
		g.add(at, "the record nests more than %d deep or has more than %d values, which are the limits", MaxNesting, MaxJSONValues)
		return
	}
	var r jsonRecord
	switch err := json.Unmarshal(data, &r); {
	case err != nil || !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		g.add(at, "%s is not a JSON object like %s%s", quoted(data), g.exampleJSON(), syntaxCause(err))
	case g.task.Kind == corpus.Entities:
		g.addJSONMentions(at, "", &r)
	default:
		g.addJSONPairs(at, &r)
	}
}

// syntaxCause leaves out other errors, which speak of Go's types.
func syntaxCause(err error) string {
	var syntax *json.SyntaxError
	if errors.As(err, &syntax) {
		return ": " + syntax.Error()
	}
	return ""
}

// jsonShape measures a record before it is decoded, since each of its values can cost a struct.
func jsonShape(data []byte) (deepest, values int) {
	depth, inString := 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth--
		case c == ',':
			values++
		}
	}
	return deepest, values + 1
}
