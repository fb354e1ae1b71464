package runfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// This file reads the JSON records that are each on a whole document, in the tasks whose runs may name documents.

var (
	relationListWord = newWordSet("pair relation interaction triple triplet")
	// partListWord names the lists that only cut a document's text.
	partListWord = newWordSet("sentence token passage bound")
)

// documentID returns the document that a record names, of this split or not.
func (j *jsonFile) documentID(entries []entry) (id string) {
	for _, e := range entries {
		h, value := headingOf(j.headings, e.name), cellOf(e.value)
		isNamed := h.has(documentWord) && !h.is("abstract") && h.only(documentWord, idWord)
		switch {
		case e.value.Type == gjson.JSON:
		case (isNamed || h.is("id")) && j.isDocument(value):
			return value
		case isNamed:
			id = cmp.Or(id, value)
		}
	}
	return id
}

// isDocumentKey reports whether a value stands under a document's id, and not a pair's or a row's number.
func (j *jsonFile) isDocumentKey(key string, value gjson.Result) bool {
	if !j.byDocument || key == "" || j.receiver.Has(SentenceID, key) || j.receiver.Has(PairID, key) {
		return false
	}
	if value.IsObject() {
		return j.isDocument(key) && j.documentID(entriesOf(value)) == ""
	}
	return j.isDocument(key) || j.mayBeNumberedID(key) && value.IsArray()
}

// readOfDocument reads a value of a map from the ids of documents.
func (j *jsonFile) readOfDocument(value gjson.Result, around jsonContext) {
	around.document, around.id = around.id, ""
	j.readDocumentList(j.at(value.Index), value, around)
}

func (j *jsonFile) readDocumentList(at Place, list gjson.Result, around jsonContext) {
	if !j.emit(row{at: at, document: around.document, opensDocument: true}) || list.Type == gjson.Null {
		return
	}
	inner := around.inner()
	if !list.IsArray() {
		j.readValue(list, inner)
		return
	}
	list.ForEach(func(_, item gjson.Result) bool {
		inner.isMention = !item.IsObject() || j.sentenceID(entriesOf(item)) == ""
		j.readValue(item, inner)
		return !j.stopped
	})
}

// withoutOtherLists leaves out the mentions while relations are read, and the other way round.
func (j *jsonFile) withoutOtherLists(entries []entry) []entry {
	other := mentionListWord
	if j.wantsMentions() || j.task.Kind.AsksConcepts() {
		other = relationListWord
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
		h := headingOf(j.headings, e.name)
		isList := e.value.IsArray() && (firstItem(e.value).Type == gjson.JSON || !firstItem(e.value).Exists())
		return isList && h.has(other) || h.is("concepts") && !j.task.Kind.AsksConcepts()
	})
}

func (j *jsonFile) hasOnlyIDs(entries []entry) bool {
	return !slices.ContainsFunc(entries, func(e entry) bool {
		h := headingOf(j.headings, e.name)
		return e.value.Type == gjson.JSON || !h.is("id", "sentence", "sentenceid") && !h.has(documentWord)
	})
}

// isOfOtherTurn finds, in an end-to-end run, a relation while mentions are read, and the other way round.
func (j *jsonFile) isOfOtherTurn(entries []entry) bool {
	isRelation := slices.ContainsFunc(entries, j.isArgument)
	isMention := !isRelation && slices.ContainsFunc(entries, j.isOffsetsEntry)
	if j.wantsMentions() {
		return isRelation
	}
	return isMention
}

func (j *jsonFile) isArgument(e entry) bool {
	return headingOf(j.headings, e.name).argumentPlace() == 2
}

func (j *jsonFile) isOffsetsEntry(e entry) bool {
	h := headingOf(j.headings, e.name)
	isListOfMentions := firstItem(e.value).IsObject() && j.hasLabel(entriesOf(firstItem(e.value)))
	return h.has(startWord) || h.has(offsetWord) && !isListOfMentions
}

// isPrediction finds a record that is itself one, whatever lists it has.
func (j *jsonFile) isPrediction(entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool {
		return j.isArgument(e) || j.isOffsetsEntry(e) || e.name == "type" && j.task.Kind.AsksConcepts()
	})
}

// readDocument reports whether a record is a document, with or without a list of predictions, and reads it if so.
func (j *jsonFile) readDocument(value gjson.Result, entries []entry, around jsonContext) bool {
	sentence := j.sentenceID(entries)
	if j.isPrediction(entries) || sentence != "" && !j.wantsConcepts() && !j.isDocument(sentence) {
		return false
	}
	lists := j.documentLists(entries)
	around.document = cmp.Or(j.documentID(entries), around.document)
	if around.document == "" && len(lists) > 0 {
		around.document = ownID(entries) // so that one of another split is refused as that
	}
	if around.document == "" {
		return false
	}
	if len(lists) == 0 {
		return j.isBareDocument(entries)
	}
	at, list := j.at(value.Index), lists[0]
	if i := slices.IndexFunc(lists, func(e entry) bool { return e.value.Raw != list.value.Raw }); i >= 0 {
		j.refuseLists(at, list, lists[i])
		return true
	}
	if headingOf(j.headings, list.name).role == predicted {
		j.namedList = list.name
	} else if !list.value.IsObject() && around.depth <= 1 {
		j.otherList = list.name
	}
	j.readDocumentList(at, list.value, around)
	return true
}

func ownID(entries []entry) string {
	for _, e := range entries {
		if e.name == "id" && e.value.Type != gjson.JSON {
			return cellOf(e.value)
		}
	}
	return ""
}

// isBareDocument finds a line of a download that has nothing filled in.
func (j *jsonFile) isBareDocument(entries []entry) bool {
	hasText := slices.ContainsFunc(entries, func(e entry) bool { return e.name == "text" })
	return hasText && !slices.ContainsFunc(entries, func(e entry) bool {
		h := headingOf(j.headings, e.name)
		return h.namesAnswer() || h.has(conceptWord) || e.name == "sentences" && j.nestsLists(e.value)
	})
}

// documentLists returns the entries that could hold a document's predictions. The rule
// for fields holds for them too: never the gold, and first what is named as the prediction.
func (j *jsonFile) documentLists(entries []entry) []entry {
	var named, lists, outputs, mentions, offered []entry
	for _, e := range entries {
		switch h := headingOf(j.headings, e.name); {
		case h.role == gold || h.role == metadata:
		case h.role == predicted && (e.value.Type == gjson.JSON || h.isPlainlyPredicted()):
			named = append(named, e)
		case h.role == output && (e.value.Str != "" || e.value.IsArray()):
			outputs = append(outputs, e)
		case !e.value.IsArray() || h.only(partListWord) && !j.nestsLists(e.value):
		case j.task.Kind.AsksConcepts() && h.only(mentionListWord):
			mentions = append(mentions, e)
		case h.is("pairs") && j.awaitsLabels(e.value):
			offered = append(offered, e)
		case j.isDocumentList(h, e.value):
			lists = append(lists, e)
		}
	}
	// Pairs that were given their labels come before an empty list of relations.
	if slices.ContainsFunc(lists, func(e entry) bool { return e.name == "pairs" }) {
		lists = slices.DeleteFunc(lists, func(e entry) bool { return !firstItem(e.value).Exists() })
	}
	if len(lists) == 0 {
		lists = slices.Concat(mentions, offered)
	}
	switch {
	case len(named) > 0 && (len(lists) > 0 || named[0].value.Type == gjson.JSON):
		return named
	case len(lists) > 0:
		return append(lists, outputs...)
	}
	return slices.DeleteFunc(outputs, func(e entry) bool { return !e.value.IsArray() })
}

// awaitsLabels finds the pairs of a download, none of which has been given a label.
func (j *jsonFile) awaitsLabels(pairs gjson.Result) bool {
	awaits := true
	pairs.ForEach(func(_, pair gjson.Result) bool {
		awaits = pair.IsObject() && !j.hasLabel(entriesOf(pair))
		return awaits
	})
	return awaits
}

// nestsLists finds sentences that each list their own predictions.
func (j *jsonFile) nestsLists(sentences gjson.Result) bool {
	first := firstItem(sentences)
	return first.IsObject() && len(j.candidateLists(entriesOf(first))) > 0
}

// isDocumentList goes by a list's name, or else by its first item.
func (j *jsonFile) isDocumentList(h heading, list gjson.Result) bool {
	first := firstItem(list)
	switch {
	case j.task.Kind.AsksConcepts():
		isNamed := h.only(conceptWord, conceptTypeWord, argumentWord) || h.role == answer
		return isNamed || first.Type == gjson.String && looksLikeConcept(first.Str)
	case j.wantsMentions():
		return j.holdsPredictions(h, list, 0)
	}
	return h.only(relationListWord) || slices.ContainsFunc(entriesOf(first), j.isArgument) ||
		!j.wantsConcepts() && j.holdsPredictions(h, list, 0)
}

// joinedItems writes a list of plain values with commas between them.
func joinedItems(list gjson.Result) string {
	var items []string
	list.ForEach(func(_, item gjson.Result) bool {
		items = append(items, cellOf(item))
		return true
	})
	return strings.Join(items, ",")
}
