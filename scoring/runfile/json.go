package runfile

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ddiboard/ddiboard/corpus"
)

// JSON is JSON or JSON Lines, in any of the shapes that jsonrecord.go, jsonlist.go and jsonframe.go know.
const JSON Layout = "json"

var jsonLayout = &layoutReader{
	name:     JSON,
	describe: func(corpus.Task) string { return "JSON or JSON Lines" },
	recognises: func(f *parsing, file member) bool {
		_, isJSON := f.findJSON(file.text)
		return isJSON
	},
	read: (*parsing).readJSON,
}

// jsonStart is not misled by a title such as "[run 1]".
var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*[\]\[{"])`)

// findJSON looks under a title too. It blanks the title, so that lines keep their numbers.
func (f *parsing) findJSON(text string) (string, bool) {
	const longestTitle = 10
	rest := text
	for skipped := range longestTitle {
		if jsonStart.MatchString(rest) {
			return strings.Repeat("\n", skipped) + rest, true
		}
		title, after, _ := strings.Cut(rest, "\n")
		if len(title) > MaxLineLength || f.namesID(title) || f.isTag(title[strings.LastIndexAny(title, " \t")+1:]) {
			break
		}
		rest = after
	}
	return text, false
}

// A jsonFile is JSON Lines, an array, or objects spread over several lines.
type jsonFile struct {
	*parsing
	text string
	// values are where the outermost values start and end.
	values   [][2]int32
	keyed    *keyedRows
	headings map[string]heading
	// line is the number of the line that the offset counted is on.
	line, counted int
	records       int
	fields        []field
	yield         func(row) bool
	stopped       bool
	// namedList is a key that held records and is named as the prediction, and otherList one that is not so named.
	namedList, otherList string
}

func (f *parsing) readJSON(files []member) {
	text, _ := f.findJSON(files[0].text)
	j := &jsonFile{parsing: f, text: text, keyed: newKeyedRows("key"), headings: map[string]heading{}}
	if strings.Count(text, ",") > MaxFields {
		f.refuseFields()
		return
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if (rest != "" || strings.HasPrefix(first, "{")) && json.Valid([]byte(first)) {
		f.description.Layout = "JSON Lines"
		j.checkLines()
	} else {
		f.description.Layout = "JSON"
		j.checkStream()
	}
	if !f.Failed() {
		f.inTurn(j.readTable)
	}
}

func (j *jsonFile) readTable() {
	j.keyed = newKeyedRows("key")
	j.namedList, j.otherList = "", ""
	t := j.keyed.table
	t.rows, t.endsExcluded = j.rows, true
	t.noLabelProblem = "the record lacks its pair or its label; write " + j.exampleRecord(t)
	j.newTableReader(t).readRows()
	list := j.namedList + j.otherList
	if (j.wantsMentions() || j.wantsConcepts()) && list != "" && j.description.Prediction != "" {
		j.description.Prediction += Printable(" in " + Quoted(list).String())
	}
}

func (f *parsing) exampleRecord(t *table) string {
	switch {
	case t.noun != "key":
		return f.example
	case f.task.Kind.AsksConcepts():
		return `{"document": ID, "concepts": [CONCEPT, CONCEPT]}`
	case f.task.Kind.RelatesConcepts():
		return `{"document": ID, "head": CONCEPT, "tail": CONCEPT, "label": LABEL}`
	case f.wantsMentions() && f.byDocument:
		return `{"document": ID, "start": 0, "end": 7, "type": TYPE}`
	case f.wantsMentions():
		return `{"sentence": ID, "start": 0, "end": 7, "type": TYPE}`
	case f.endToEnd:
		return `{"head": ID, "tail": ID, "label": LABEL}, with the ids of the run's mentions`
	}
	return `{"id": PAIR, "label": LABEL} or {"e1": ID, "e2": ID, "label": LABEL}`
}

// at returns the place of an offset. It only goes forward, so each line is counted once.
func (j *jsonFile) at(offset int) Place {
	if offset > j.counted {
		j.line += strings.Count(j.text[j.counted:offset], "\n")
		j.counted = offset
	}
	return Place{Line: j.line + 1}
}

// checkLines and checkStream leave the syntax to encoding/json, since gjson takes it on trust.
func (j *jsonFile) checkLines() {
	var buffer []byte
	end := 0
	for line := range strings.Lines(j.text) {
		end += len(line)
		line = strings.TrimLeft(line, " \t\r\n"+byteOrderMark)
		if line == "" {
			continue
		}
		buffer = append(buffer[:0], line...)
		if json.Valid(buffer) {
			j.values = append(j.values, [2]int32{int32(end - len(line)), int32(end)})
			continue
		}
		err := json.Unmarshal(buffer, new(json.RawMessage))
		j.Add(j.at(end-len(line)), "%s is not a JSON object like %s: %v",
			Quoted(strings.TrimSpace(line)), j.exampleRecord(j.keyed.table), err)
	}
}

func (j *jsonFile) checkStream() {
	decoder := json.NewDecoder(strings.NewReader(j.text))
	var raw json.RawMessage
	for {
		err := decoder.Decode(&raw)
		end := int(decoder.InputOffset())
		syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
		switch {
		case errors.Is(err, io.EOF):
			return
		case len(j.values) > 0 && j.text[j.values[0][0]] != '{':
			j.Add(j.at(end), "text follows the end of the JSON; write one array, or one object on each line")
			return
		case isSyntax:
			j.Add(j.at(min(int(syntax.Offset), len(j.text))), "the JSON is not well formed: %v", err)
			return
		case err != nil:
			j.Add(j.at(len(strings.TrimSpace(j.text))), "the JSON is cut short")
			return
		}
		j.values = append(j.values, [2]int32{int32(end - len(raw)), int32(end)})
	}
}

func (j *jsonFile) rows(yield func(row) bool) {
	j.yield, j.stopped = yield, false
	j.line, j.counted, j.records = 0, 0, 0
	for _, bounds := range j.values {
		value := gjson.Parse(strings.TrimSpace(j.text[bounds[0]:bounds[1]]))
		value.Index = int(bounds[0])
		// An array that is the whole file is the list of records, and never one sentence's mentions.
		if value.IsArray() && len(j.values) == 1 {
			j.readList(value, jsonContext{})
		} else {
			j.readValue(value, jsonContext{})
		}
		if j.stopped {
			return
		}
	}
	if j.namedList != "" && j.otherList != "" {
		j.emit(problemAt(Place{}, "some records have the key %s and others only %s, "+
			"and both could be the prediction; keep only one", Quoted(j.namedList), Quoted(j.otherList)))
	}
}

// emit reports whether to go on.
func (j *jsonFile) emit(r row) bool {
	j.stopped = j.stopped || !j.yield(r)
	return !j.stopped
}
