package runfile

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"
)

var (
	// containerWord names a list of records that each list their own predictions.
	containerWord   = newWordSet("sentences documents docs data records results rows items")
	pairListWord    = newWordSet("pairs relations interactions")
	mentionListWord = newWordSet("mentions entities ents ner annotations")
)

// candidateLists returns the entries of a record that could hold its predictions. The rule
// for fields holds for them too: never the gold, and first what is named as the prediction.
func (j *jsonFile) candidateLists(entries []entry) (lists []entry) {
	var named, outputs []entry
	for _, e := range entries {
		switch h := headingOf(j.headings, e.name); {
		case h.role == gold:
		case h.isPlainlyPredicted() && e.value.Type != gjson.True,
			h.role == predicted && j.holdsPredictions(h, e.value, 0):
			named = append(named, e)
		case j.holdsPredictions(h, e.value, 0):
			lists = append(lists, e)
		case h.role == output && (e.value.Str != "" || e.value.IsArray()):
			outputs = append(outputs, e)
		}
	}
	if len(lists) > 0 && len(named) == 0 && len(outputs) > 0 && j.sentenceID(entries) != "" {
		return append(lists, outputs...) // what a model wrote beside a sentence's list may be the prediction
	}
	isList := func(e entry) bool { return j.holdsPredictions(headingOf(j.headings, e.name), e.value, 0) }
	if len(named) > 0 && (len(lists) > 0 || slices.ContainsFunc(named, isList)) {
		return named
	}
	// The pairs of a blind download wait for their labels, so a list that has some comes first.
	if len(lists) < 2 {
		return lists
	}
	filled := slices.DeleteFunc(slices.Clone(lists), func(e entry) bool {
		first := firstItem(e.value)
		return first.IsObject() && !j.hasLabel(entriesOf(first))
	})
	if len(filled) > 0 {
		return filled
	}
	return lists
}

// holdsPredictions goes by a list's name, or else by its first item.
func (j *jsonFile) holdsPredictions(h heading, value gjson.Result, depth int) bool {
	const deepest = 2
	if value.Type != gjson.JSON && value.Type != gjson.Null {
		return false
	}
	isNamed := h.only(pairListWord)
	if j.wantsMentions() {
		isNamed = h.only(mentionListWord)
	} else if h.only(mentionListWord) && h.role != answer {
		return false
	}
	isNamed = isNamed || h.only(containerWord)
	first := firstItem(value)
	switch {
	case value.Type == gjson.Null:
		return isNamed
	case value.IsObject():
		return depth < deepest && slices.ContainsFunc(entriesOf(value), func(e entry) bool {
			return looksLikeID(e.name) || j.holdsPredictions(headingOf(j.headings, e.name), e.value, depth+1)
		})
	case !first.Exists():
		return isNamed || h.role == predicted
	case first.Type != gjson.JSON:
		// A field for each token or pair.
		if j.wantsMentions() {
			return j.isTag(first.Str)
		}
		isLabel := first.Str != "" && j.labels.find(first.Str).known
		return h.role != metadata && (isLabel || h.namesAnswer() && !h.is("tags"))
	case h.is("tokens"):
		return false
	case isNamed && !h.is("sentences"), h.role == predicted, j.isRecord(first):
		return true
	case h.is("spans") && j.hasLabel(entriesOf(first)):
		return true
	case depth >= deepest || !first.IsObject():
		return false
	}
	return j.sentenceID(entriesOf(first)) != "" || j.holdsPredictions(h, first, depth+1)
}

// isRecord reports whether a value is one pair, or one mention with a label.
func (j *jsonFile) isRecord(value gjson.Result) bool {
	entries := entriesOf(value)
	if !j.wantsMentions() {
		return j.namesPair(entries, jsonContext{})
	}
	hasLabel := slices.ContainsFunc(entries, func(e entry) bool {
		return e.value.Str != "" && j.labels.find(e.value.Str).known
	})
	return hasLabel && slices.ContainsFunc(entries, func(e entry) bool {
		h := headingOf(j.headings, e.name)
		return h.has(startWord) || h.has(offsetWord) || value.IsArray() && e.value.Type == gjson.Number
	})
}

func (j *jsonFile) hasLabel(entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool {
		value := cellOf(e.value)
		if headingOf(j.headings, e.name).namesAnswer() && value != "?" {
			return true
		}
		return e.value.Str != "" && j.labels.find(value).known
	})
}

// namesPair reports whether a record is on one pair.
func (j *jsonFile) namesPair(entries []entry, around jsonContext) bool {
	if j.wantsMentions() {
		return false
	}
	if j.wantsConcepts() {
		return j.documentID(entries) != ""
	}
	// A sentence with one pair may share that pair's id.
	if slices.ContainsFunc(entries, func(e entry) bool { return e.name == "pairs" && e.value.IsArray() }) {
		return false
	}
	mentions := 0
	for _, e := range entries {
		value := cellOf(e.value)
		if e.name == "e1" && !e.value.IsArray() && !j.isFrameColumn(e.value) || j.receiver.Has(PairID, value) {
			return true
		}
		mentions += oneIf(j.receiver.Has(MentionID, value))
	}
	return mentions >= 2 || j.receiver.Has(PairID, around.id)
}

// isColumn finds a list of plain values, such as a label for each pair or a tag for each token.
func isColumn(e entry) bool {
	first := firstItem(e.value)
	return e.value.IsArray() && first.Exists() && first.Type != gjson.JSON
}

// readLists reads the one list among a record's candidates that is its prediction, or the two that together are.
func (j *jsonFile) readLists(at Place, entries, lists []entry, around jsonContext) {
	if !j.areComplementary(lists) {
		if !j.listsAgree(at, lists) {
			return
		}
		lists = lists[:1]
	}
	for _, list := range lists {
		j.readChosenList(at, entries, list, around)
	}
}

// areComplementary finds a download's "pairs" with the "relations" that are on none of them.
// Two lists that answer for the same mentions may be the gold and the prediction.
func (j *jsonFile) areComplementary(lists []entry) bool {
	if !j.task.AnyPair || len(lists) != 2 || lists[0].name != "pairs" || lists[1].name != "relations" {
		return false
	}
	mentionsOf := func(record gjson.Result) [2]string {
		a := cmp.Or(record.Get("e1").Str, record.Get("head").Str)
		b := cmp.Or(record.Get("e2").Str, record.Get("tail").Str)
		return [2]string{min(a, b), max(a, b)}
	}
	paired, overlaps := map[[2]string]bool{}, false
	lists[0].value.ForEach(func(_, pair gjson.Result) bool {
		paired[mentionsOf(pair)] = true
		return true
	})
	lists[1].value.ForEach(func(_, relation gjson.Result) bool {
		overlaps = paired[mentionsOf(relation)]
		return !overlaps
	})
	return !overlaps
}

// listsAgree refuses a record with two lists that could be the prediction and differ.
// Columns of one length become fields of the same rows, and are compared there.
func (j *jsonFile) listsAgree(at Place, lists []entry) bool {
	list := lists[0]
	for _, other := range lists[1:] {
		areParallel := isColumn(list) && isColumn(other) && len(itemsOf(list.value)) == len(itemsOf(other.value))
		if other.value.Raw != list.value.Raw && !areParallel {
			j.refuseLists(at, list, other)
			return false
		}
	}
	return true
}

func (j *jsonFile) refuseLists(at Place, list, other entry) {
	advice := adviceToKeepOne(headingOf(j.headings, list.name).role == predicted)
	j.emit(problemAt(at, "key %s and key %s could both be the prediction, and they differ here; %s",
		Quoted(list.name), Quoted(other.name), advice))
}

// sentenceOf returns the id and the text that a record gives, either of which may be empty.
func (j *jsonFile) sentenceOf(at Place, entries []entry, around jsonContext) Sentence {
	sentence := Sentence{At: at, ID: j.sentenceID(entries)}
	for _, e := range entries {
		key, value := headingOf(j.headings, e.name), e.value.Str
		switch {
		case key.is("text", "sentence") && !looksLikeID(value):
			sentence.Text = value
		case sentence.ID != "" || !key.is("id", "sentence", "sentenceid"):
		case looksLikeID(value) || j.receiver.Excused(value):
			sentence.ID = value
		}
	}
	if sentence.ID == "" && (looksLikeID(around.id) || j.receiver.Has(SentenceID, around.id)) {
		sentence.ID = around.id
	}
	return sentence
}

// readChosenList reads the list of a record that is its prediction.
func (j *jsonFile) readChosenList(at Place, entries []entry, list entry, around jsonContext) {
	h := headingOf(j.headings, list.name)
	sentence := j.sentenceOf(at, entries, around)
	isSentence := sentence.ID+sentence.Text != "" && !h.only(containerWord)
	if isSentence && h.role == predicted {
		j.namedList = list.name
	} else if isSentence {
		j.otherList = list.name
	}
	if isSentence && j.wantsMentions() {
		j.emit(row{sentence: &sentence})
		around.inSentence = true
	}
	if j.byDocument {
		around.document = cmp.Or(j.documentID(entries), around.document)
		around.sentence = cmp.Or(sentence.ID, around.sentence)
	}
	inner := around.inner()
	switch {
	case isColumn(list):
		j.readParallelLists(at, entries, list.value, inner)
	case list.value.IsArray():
		j.readList(list.value, around)
	case list.value.IsObject():
		j.readValue(list.value, inner)
	case list.value.Type != gjson.Null:
		j.emit(problemAt(at, "key %s is named as the prediction, but %s is not a list of records",
			Quoted(list.name), Quoted(cellOf(list.value))))
	}
}
