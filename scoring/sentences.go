package scoring

import "github.com/ddiboard/ddiboard/scoring/runfile"

// listedSentences follows a run whose records each list the mentions of a sentence.
type listedSentences struct {
	begun bool
	// current is the position of the sentence that began last, if the split has it.
	current int32
	found   bool
	// unnamed counts the records that are known only by their order.
	unnamed int
	// repeats counts the records with each text, which a split may have several times.
	repeats map[string]int
}

func (r *reading) BeginSentence(s runfile.Sentence) {
	listed := &r.listed
	listed.begun = true
	switch {
	case s.ID != "":
		listed.current, listed.found = r.index.sentenceIDs.find(s.ID)
		if !listed.found {
			r.Unknown(s.At, "sentence", s.ID)
		}
	case s.Text != "":
		listed.current, listed.found = r.findByText(s)
	default:
		listed.current = int32(listed.unnamed)
		listed.found = listed.unnamed < len(r.index.sentences)
		listed.unnamed++
	}
	if listed.found {
		r.lines++ // that a sentence has no mentions is a prediction too
		r.covered[r.index.sentences[listed.current].document] = true
	}
}

func (r *reading) findByText(s runfile.Sentence) (int32, bool) {
	text := withoutSpaces(s.Text)
	positions := r.index.byText()[text]
	if len(positions) == 0 {
		r.Add(s.At, "the record has no id, and no sentence of the %s split has its text, %s; add the sentence's id",
			r.blind.Name(), runfile.Quoted(s.Text))
		return 0, false
	}
	if r.listed.repeats == nil {
		r.listed.repeats = map[string]int{}
	}
	earlier := r.listed.repeats[text]
	r.listed.repeats[text]++
	return positions[earlier%len(positions)], true
}

func (r *reading) findSentence(m runfile.Mention) (int32, bool) {
	if m.Sentence == "" {
		return r.listed.current, r.listed.found
	}
	position, ok := r.index.sentenceIDs.find(m.Sentence)
	if !ok {
		r.Unknown(m.At, "sentence", m.Sentence)
	}
	return position, ok
}

// checkSentenceCount refuses lists that are known by their order, unless there is one for each sentence.
func (r *reading) checkSentenceCount() {
	if n := r.listed.unnamed; n > 0 && n != len(r.index.sentences) {
		r.Add(runfile.Place{}, "the file has %s of mentions with no id, but the %s split has %s; "+
			`write a list for each sentence in order, or {"id": SENTENCE, "entities": LIST}`,
			runfile.Plural(n, "list"), r.blind.Name(), runfile.Plural(len(r.index.sentences), "sentence"))
	}
}
