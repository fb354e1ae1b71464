package runfile

import (
	"slices"

	"github.com/tidwall/gjson"
)

// readFrame reports whether this is a data frame that pandas wrote with orient "split", "list" or "columns",
// and reads it if so.
func (j *jsonFile) readFrame(value gjson.Result, entries []entry, around jsonContext) bool {
	find := func(name string) gjson.Result {
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.name == name }); i >= 0 {
			return entries[i].value
		}
		return gjson.Result{}
	}
	around.depth++
	if names, data := find("columns"), find("data"); names.IsArray() && data.IsArray() {
		j.readSplitFrame(entriesOf(names), itemsOf(find("index")), data, around)
		return true
	}
	if start := find("start"); start.IsArray() {
		j.readParallelLists(j.at(value.Index), entries, start, around)
		return true
	}
	if slices.ContainsFunc(entries, func(e entry) bool { return !j.isFrameColumn(e.value) }) {
		return false
	}
	j.readColumnsFrame(j.at(value.Index), entries, around)
	return true
}

// isFrameColumn finds an object whose keys are row numbers or ids.
func (j *jsonFile) isFrameColumn(value gjson.Result) bool {
	if !value.IsObject() {
		return false
	}
	key := ""
	value.ForEach(func(first, _ gjson.Result) bool {
		key = first.Str
		return false
	})
	_, isNumber := parseNumber(key)
	return isNumber || looksLikeID(key) || j.isID(key)
}

// itemsOf keeps each item as its text, which takes a fifth of the memory.
func itemsOf(list gjson.Result) (items []string) {
	list.ForEach(func(_, item gjson.Result) bool {
		items = append(items, item.Raw)
		return len(items) <= MaxFrameValues
	})
	return items
}

// readFrameRow reads a row as if it had been written as a record.
func (j *jsonFile) readFrameRow(at gjson.Result, entries []entry, around jsonContext) bool {
	if around.depth > MaxNesting {
		return j.emit(problemAt(j.at(at.Index), "the records nest more than %d deep, which is the limit", MaxNesting))
	}
	j.readEntries(gjson.Result{Index: at.Index}, entries, around)
	return !j.stopped
}

func (j *jsonFile) readSplitFrame(names []entry, index []string, data gjson.Result, around jsonContext) {
	data.ForEach(func(position, values gjson.Result) bool {
		entries := entriesOf(values)
		if len(entries) != len(names) {
			at := j.at(values.Index)
			return j.emit(problemAt(at, "the row has %d values for %d columns", len(entries), len(names)))
		}
		for i := range entries {
			entries[i].name = cellOf(names[i].value)
		}
		around.id = ""
		if int(position.Num) < len(index) {
			around.id = cellOf(gjson.Parse(index[int(position.Num)]))
		}
		return j.readFrameRow(values, entries, around)
	})
}

// tooManyValues refuses columns that would take too much memory.
func (j *jsonFile) tooManyValues(at Place, values int) bool {
	if values > MaxFrameValues {
		j.emit(problemAt(at, "the columns have more than %d values, which is the limit; "+
			"write a record on each line", MaxFrameValues))
	}
	return values > MaxFrameValues
}

// readColumnsFrame joins the columns by their rows' keys.
func (j *jsonFile) readColumnsFrame(at Place, columns []entry, around jsonContext) {
	var keys []string
	rows, values := map[string][]field{}, 0
	for _, column := range columns {
		column.value.ForEach(func(key, value gjson.Result) bool {
			if rows[key.Str] == nil {
				keys = append(keys, key.Str)
			}
			// A key that a column repeats makes a row longer than the frame is wide, and once is enough to refuse it.
			if len(rows[key.Str]) <= len(columns) {
				rows[key.Str] = append(rows[key.Str], field{column.name, value.Raw})
			}
			values++
			return values <= MaxFrameValues
		})
	}
	if j.tooManyValues(at, values) {
		return
	}
	for _, key := range keys {
		var entries []entry
		for _, cell := range rows[key] {
			entries = append(entries, entry{cell.name, gjson.Parse(cell.value)})
		}
		around.id = key
		if !j.readFrameRow(gjson.Result{}, entries, around) {
			return
		}
	}
}

// readParallelLists reads lists that each have a value for every token or pair, as many as the labels have.
func (j *jsonFile) readParallelLists(at Place, entries []entry, labels gjson.Result, around jsonContext) {
	length := len(itemsOf(labels))
	var names []string
	var lists [][]string
	for _, e := range entries {
		if items := itemsOf(e.value); e.value.IsArray() && len(items) == length {
			names = append(names, e.name)
			lists = append(lists, items)
		}
		if j.tooManyValues(at, len(lists)*length) {
			return
		}
	}
	for i := range length {
		j.fields = j.fields[:0]
		for column, name := range names {
			j.addField(name, gjson.Parse(lists[column][i]), 0)
		}
		if !j.emitFields(at, around) {
			return
		}
	}
}
