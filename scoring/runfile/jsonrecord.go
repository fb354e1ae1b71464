package runfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A jsonContext is what a JSON value takes from those around it.
type jsonContext struct {
	depth int
	// id is the key that the value stands under in a map from ids.
	id string
	// inSentence says that the value is among a sentence's mentions.
	inSentence bool
	// isMention says that it is one item of their list, and so lists nothing itself.
	isMention bool
	// document and sentence are the ids of the records that list the value, in a task whose runs name documents.
	document, sentence string
}

// inner is the context of what a value holds.
func (c jsonContext) inner() jsonContext {
	return jsonContext{depth: c.depth + 1, inSentence: c.inSentence, document: c.document, sentence: c.sentence}
}

// An entry is a key of an object, and its value.
type entry struct {
	name  string
	value gjson.Result
}

func (j *jsonFile) readList(list gjson.Result, around jsonContext) {
	inner := around.inner()
	inner.isMention = around.inSentence
	list.ForEach(func(_, item gjson.Result) bool {
		j.readValue(item, inner)
		return !j.stopped
	})
}

// readValue reads any value that should be a prediction, or hold some.
func (j *jsonFile) readValue(value gjson.Result, around jsonContext) {
	at := j.at(value.Index)
	j.records++
	switch {
	case j.records > j.Limits.Records:
		j.refuseSize("the JSON has more than %d records, which is the limit; send only the run", j.Limits.Records)
		j.stopped = true
	case around.depth > MaxNesting:
		j.emit(problemAt(at, "the records nest more than %d deep, which is the limit", MaxNesting))
	case j.isDocumentKey(around.id, value):
		j.readOfDocument(value, around)
	case value.IsObject():
		j.readObject(value, around)
	case value.IsArray():
		j.readArray(value, around)
	case around.id != "":
		j.emitPrediction(value, []entry{{"value", value}}, around)
	case around.document != "" && j.task.Kind.AsksConcepts():
		j.emitPrediction(value, []entry{{"concept", value}}, around)
	default:
		j.emit(problemAt(at, "%s is not a JSON object like %s", Quoted(value.Raw), j.exampleRecord(j.keyed.table)))
	}
}

// readArray reads a row of values, spaCy's text and annotations, or the mentions of one sentence.
func (j *jsonFile) readArray(value gjson.Result, around jsonContext) {
	first := firstItem(value)
	if first.Exists() && first.Type != gjson.JSON {
		entries := entriesOf(value)
		if len(entries) == 2 && entries[1].value.IsObject() && j.wantsMentions() {
			j.readEntries(value, append(entriesOf(entries[1].value), entry{"text", first}), around)
		} else {
			j.emitPrediction(value, entries, around)
		}
		return
	}
	if j.wantsMentions() && (around.document == "" || around.id != "") {
		j.emit(row{sentence: &Sentence{At: j.at(value.Index), ID: around.id}})
		around.inSentence = true
	} else if around.id != "" && first.IsObject() && !j.isRecord(first) {
		j.emitPrediction(value, []entry{{"value", value}}, around)
		return
	}
	j.readList(value, around)
}

func firstItem(list gjson.Result) (first gjson.Result) {
	list.ForEach(func(_, item gjson.Result) bool {
		first = item
		return false
	})
	return first
}

// entriesOf stops past MaxColumns. The items of an array are named by their positions.
func entriesOf(value gjson.Result) []entry {
	return appendEntries(nil, value)
}

func appendEntries(entries []entry, value gjson.Result) []entry {
	value.ForEach(func(key, item gjson.Result) bool {
		if key.Type == gjson.Number {
			key.Str = strconv.Itoa(len(entries) + 1)
		}
		entries = append(entries, entry{key.Str, item})
		return len(entries) <= MaxColumns
	})
	return entries
}

func (j *jsonFile) readObject(value gjson.Result, around jsonContext) {
	var few [8]entry
	entries := appendEntries(few[:0], value)
	if len(entries) == 0 || !j.isRowKey(entries[0]) {
		j.readEntries(value, entries, around)
		return
	}
	value.ForEach(func(key, item gjson.Result) bool {
		j.readValue(item, jsonContext{depth: around.depth + 1, id: key.Str, document: around.document})
		return !j.stopped
	})
}

// isRowKey finds the keys of a map from ids, and the row numbers that pandas writes.
func (j *jsonFile) isRowKey(e entry) bool {
	if _, isColumn := j.keyed.positions[e.name]; isColumn {
		return false
	}
	_, isNumber := parseNumber(e.name)
	isID := looksLikeID(e.name) || j.isID(e.name) || j.mayBeNumberedID(e.name)
	return isID || isNumber && e.value.Type == gjson.JSON
}

// readEntries reads an object that is one prediction, a data frame, or a sentence or file that lists predictions.
func (j *jsonFile) readEntries(value gjson.Result, entries []entry, around jsonContext) {
	if around.isMention {
		j.emitPrediction(value, entries, around)
		return
	}
	if j.byDocument {
		all := len(entries)
		entries = j.withoutOtherLists(entries)
		if len(entries) < all && j.hasOnlyIDs(entries) || j.readDocument(value, entries, around) {
			return
		}
	}
	nests := slices.ContainsFunc(entries, func(e entry) bool { return e.value.Type == gjson.JSON })
	if nests && !j.namesPair(entries, around) {
		if j.readFrame(value, entries, around) {
			return
		}
		if lists := j.candidateLists(entries); len(lists) > 0 {
			j.readLists(j.at(value.Index), entries, lists, around)
			return
		}
	}
	if !j.isBareSentence(entries) {
		j.emitPrediction(value, entries, around)
	}
}

// isBareSentence finds a line of a download that has nothing filled in, or nothing to fill in.
func (j *jsonFile) isBareSentence(entries []entry) bool {
	isSentence := false
	for _, e := range entries {
		switch h := headingOf(j.headings, e.name); {
		case h.namesAnswer() && e.value.Type != gjson.Null || h.name == "start" || h.name == "e1":
			return false
		case e.value.IsArray() || h.name == "text":
			isSentence = true
		}
	}
	return isSentence && j.sentenceID(entries) != "" && !j.namesPair(entries, jsonContext{})
}

func (j *jsonFile) sentenceID(entries []entry) (id string) {
	for _, e := range entries {
		isNamed := headingOf(j.headings, e.name).has(idWord)
		mayBeID := isNamed && e.value.Type != gjson.JSON || id == "" && e.value.Type == gjson.String
		if mayBeID && j.receiver.Has(SentenceID, cellOf(e.value)) {
			id = cellOf(e.value)
		}
	}
	return id
}

// emitPrediction makes a row of one prediction.
func (j *jsonFile) emitPrediction(value gjson.Result, entries []entry, around jsonContext) {
	at := j.at(value.Index)
	if len(value.Raw) > MaxLineLength {
		j.emit(problemAt(at, "%s", tooLong("record")))
		return
	}
	if j.endToEnd && j.isOfOtherTurn(entries) {
		return
	}
	j.fields = j.fields[:0]
	if around.id != "" {
		j.fields = append(j.fields, field{"index", around.id})
	}
	for _, e := range entries {
		j.addField(e.name, e.value, 0)
	}
	j.emitFields(at, around)
}

func (j *jsonFile) emitFields(at Place, around jsonContext) bool {
	r := j.keyed.row(at, j.fields)
	r.nested, r.document, r.inSentence = around.inSentence, around.document, around.sentence
	return j.emit(r)
}

// addField names what an inner object holds as pandas does, such as prediction.label.
func (j *jsonFile) addField(name string, value gjson.Result, depth int) {
	const deepest = 2
	if value.IsArray() && j.wantsMentions() && headingOf(j.headings, name).has(offsetWord) {
		j.fields = append(j.fields, field{name, offsetsOf(value)})
		return
	}
	if value.IsArray() && j.wantsConcepts() && firstItem(value).Type != gjson.JSON {
		j.fields = append(j.fields, field{name, joinedItems(value)})
		return
	}
	if value.IsArray() && depth < deepest {
		if only := firstItem(value); only.Exists() && strings.TrimSpace(value.Raw[1:len(value.Raw)-1]) == only.Raw {
			value = only
		}
	}
	if !value.IsObject() || depth == deepest {
		j.fields = append(j.fields, field{name, cellOf(value)})
		return
	}
	for _, inner := range entriesOf(value) {
		j.addField(name+"."+inner.name, inner.value, depth+1)
	}
}

// cellOf is the text that a spreadsheet's cell would hold.
func cellOf(value gjson.Result) string {
	switch value.Type {
	case gjson.String:
		return strings.TrimSpace(value.Str)
	case gjson.Null:
		return ""
	}
	return value.Raw
}

// offsetsOf writes a list of spans, or one span, as START-END with the ends included.
// It keeps what is neither as it is.
func offsetsOf(list gjson.Result) string {
	spans := entriesOf(list)
	if len(spans) > 0 && spans[0].value.Type == gjson.Number {
		spans = []entry{{value: list}}
	}
	var parts []string
	for _, e := range spans {
		start, end := e.value.Get("start"), e.value.Get("end")
		if e.value.IsArray() {
			start, end = e.value.Get("0"), e.value.Get("1")
		}
		span, ok := parseSpan(cellOf(start), cellOf(end), false)
		if !ok {
			return list.Raw
		}
		parts = append(parts, strconv.Itoa(span.Start)+"-"+strconv.Itoa(span.End-1))
	}
	return strings.Join(parts, ";")
}
