package runfile

import (
	"encoding/json"
	"iter"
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
		_, _, isJSON := f.findJSON(file.text)
		return isJSON
	},
	read: (*parsing).readJSON,
}

// jsonStart is not misled by a title such as "[run 1]".
var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*[\]\[{"])`)

// findJSON looks under a title too, and says how many lines that has.
func (f *parsing) findJSON(text string) (found string, titleLines int, ok bool) {
	const longestTitle = 10
	rest := text
	for skipped := range longestTitle {
		if jsonStart.MatchString(rest) {
			return rest, skipped, true
		}
		title, after, _ := strings.Cut(rest, "\n")
		if len(title) > MaxLineLength || f.namesID(title) || f.isTag(title[strings.LastIndexAny(title, " \t")+1:]) {
			break
		}
		rest = after
	}
	return text, 0, false
}

// A jsonFile is JSON Lines, an array, or objects spread over several lines.
type jsonFile struct {
	*parsing
	text string
	// titleLines come before the text.
	titleLines int
	// values yields where the outermost values start and end, and count is how many there are.
	values   iter.Seq2[int, int]
	count    int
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
	text, titleLines, _ := f.findJSON(files[0].text)
	j := &jsonFile{parsing: f, text: text, keyed: newKeyedRows("key"), headings: map[string]heading{}}
	j.titleLines = titleLines
	if strings.Count(text, ",") > f.Limits.Fields {
		f.refuseFields()
		return
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if (rest != "" || strings.HasPrefix(first, "{")) && json.Valid(asBytes(first)) {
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
	return Place{Line: j.titleLines + j.line + 1}
}

func (j *jsonFile) rows(yield func(row) bool) {
	j.yield, j.stopped = yield, false
	j.line, j.counted, j.records = 0, 0, 0
	for start, end := range j.values {
		value := gjson.Parse(strings.TrimSpace(j.text[start:end]))
		value.Index = start
		// An array that is the whole file is the list of records, and never one sentence's mentions.
		if value.IsArray() && j.count == 1 {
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
