package runfile

import "slices"

var (
	startWord  = newWordSet("start begin")
	endWord    = newWordSet("end stop")
	offsetWord = newWordSet("offset span charoffset")
	unitWord   = newWordSet("char character pos position idx index entity ent mention")
	charWord   = newWordSet("char character")
	textWord   = newWordSet("text word token form surface mention name entity span drug")
)

// takeOffsets returns the columns whose heading has this word, and else only words that go with offsets.
func (f *tableReader) takeOffsets(word *wordSet) []*column {
	return f.take(func(c *column) bool {
		return c.has(word) && c.only(word, offsetWord, unitWord, predictedWord)
	})
}

func (f *tableReader) assignMentionColumns() bool {
	f.sentence = f.idColumns(SentenceID, "id", "sentence", "sentenceid")
	if f.endToEnd {
		f.mentionID = f.take(func(c *column) bool {
			return c.is("id", "mentionid", "entityid") && !c.holdsIDs(SentenceID)
		})
	}
	if len(f.mentionID)+len(f.document) > 0 {
		f.sentence = where(f.sentence, func(c *column) bool { return c.holdsIDs(SentenceID) || !c.is("id") })
	}
	f.takeIDs(f.sentence)
	// spaCy's start counts tokens, and its start_char characters.
	inCharacters := func(c *column) bool { return c.has(charWord) }
	f.start = preferring(preferring(f.takeOffsets(startWord), (*column).isPredicted), inCharacters)
	f.end = preferring(preferring(f.takeOffsets(endWord), (*column).isPredicted), inCharacters)
	named := f.takeOffsets(offsetWord)
	// Beside a start and an end, a span may be the mention's text.
	f.offsets = where(named, func(c *column) bool {
		return c.holdsOffsets() || !c.holdsWholeNumbers() && len(f.end) == 0
	})
	unnamed := f.take((*column).holdsOffsets)
	if len(f.offsets)+len(f.end) == 0 || slices.ContainsFunc(unnamed, (*column).isPredicted) {
		f.offsets = unnamed
	}
	if slices.ContainsFunc(slices.Concat(f.offsets, f.end), (*column).isPredicted) {
		f.offsets = where(f.offsets, (*column).isPredicted)
		f.end = where(f.end, (*column).isPredicted)
	}
	if len(f.offsets)+len(f.start) == 0 {
		f.start = where(named, (*column).holdsWholeNumbers)
		f.findUnnamedOffsets()
	}
	f.findText()
	if !f.findPrediction() {
		return false
	}
	f.areTokens = slices.ContainsFunc(f.prediction.labels, (*column).holdsTags)
	return f.checkMentionColumns()
}

// findUnnamedOffsets takes one column of whole numbers for a token's start, and two for start and end.
func (f *tableReader) findUnnamedOffsets() {
	numbers := where(f.unassigned, func(c *column) bool { return c.role == unnamed && c.holdsWholeNumbers() })
	if len(numbers)%2 == 1 && numbers[0].isIndex() {
		numbers = numbers[1:]
	}
	switch {
	case len(numbers) == 1 && len(f.start) == 0:
		f.start = numbers
	case len(numbers) == 2 && numbers[0].position+1 == numbers[1].position:
		f.start, f.end = numbers[:1], numbers[1:]
	default:
		return
	}
	f.take(func(c *column) bool { return slices.Contains(numbers, c) })
}

func (f *tableReader) findText() {
	texts := f.take(func(c *column) bool {
		if c.role == unnamed && c.position == f.table.textColumn {
			return true
		}
		mayBeLabel := c.namesAnswer() && !c.is("predtext", "predictedtext") && (c.holdsLabels() || !c.is("entity"))
		return !mayBeLabel && c.has(textWord) && c.only(textWord, predictedWord)
	})
	// Beside a mention's word or name, the text is its sentence's.
	texts = preferring(preferring(texts, (*column).isPredicted), func(c *column) bool { return !c.is("text") })
	if len(texts) > 0 {
		f.text = texts[0]
	}
}

func (f *tableReader) checkMentionColumns() bool {
	if f.areTokens && len(f.offsets)+len(f.end) == 0 {
		// A token comes before what taggers say of it.
		tokens := where(f.unassigned, func(c *column) bool {
			return c.texts > 0 && !slices.Contains(f.prediction.labels, c)
		})
		if len(tokens) > 0 && (f.text == nil || f.text.role == unnamed && tokens[0].position < f.text.position) {
			f.text = tokens[0]
		}
		if f.text == nil {
			f.Add(Place{}, "the tags have no tokens beside them; write a token and its tag on each line")
		}
		return f.text != nil
	}
	if f.table.keyed {
		return true
	}
	if len(f.sentence)+len(f.document) == 0 || len(f.offsets) == 0 && min(len(f.start), len(f.end)) == 0 {
		f.Add(Place{}, "%s asks for mentions, but the lines do not have a sentence id with offsets, "+
			"as START-END or in columns headed start and end; a line should look like %s", f.task.Name, f.example)
		return false
	}
	if len(f.offsets) == 0 && !f.table.endsExcluded {
		f.endsIncluded = f.receiver.EndsIncluded(f.firstMentions())
	}
	return true
}
