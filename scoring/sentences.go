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

func (g *reading) BeginSentence(s runfile.Sentence) {
	listed := &g.listed
	listed.begun = true
	switch {
	case s.ID != "":
		if listed.current, listed.found = g.index.sentenceIDs.find(s.ID); !listed.found {
			g.Unknown(s.At, "sentence", s.ID)
		}
	case s.Text != "":
		listed.current, listed.found = g.findByText(s)
	default:
		listed.current, listed.found = int32(listed.unnamed), listed.unnamed < len(g.index.sentences)
		listed.unnamed++
	}
	if listed.found {
		g.lines++ // that a sentence has no mentions is a prediction too
	}
}

func (g *reading) findByText(s runfile.Sentence) (int32, bool) {
	text := withoutSpaces(s.Text)
	positions := g.index.byText()[text]
	if len(positions) == 0 {
		g.Add(s.At, "the record has no id, and no sentence of the %s split has its text, %s; add the sentence's id", g.blind.Name(), runfile.Quoted(s.Text))
		return 0, false
	}
	if g.listed.repeats == nil {
		g.listed.repeats = map[string]int{}
	}
	earlier := g.listed.repeats[text]
	g.listed.repeats[text]++
	return positions[earlier%len(positions)], true
}

func (g *reading) findSentence(m runfile.Mention) (int32, bool) {
	if m.Sentence == "" {
		return g.listed.current, g.listed.found
	}
	position, ok := g.index.sentenceIDs.find(m.Sentence)
	if !ok {
		g.Unknown(m.At, "sentence", m.Sentence)
	}
	return position, ok
}

// checkSentenceCount refuses lists that are known by their order, unless there is one for each sentence.
func (g *reading) checkSentenceCount() {
	if n := g.listed.unnamed; n > 0 && n != len(g.index.sentences) {
		g.Add(runfile.Place{}, "the file has %s of mentions with no id, but the %s split has %s; "+
			`write a list for each sentence in order, or {"id": SENTENCE, "entities": LIST}`,
			runfile.Plural(n, "list"), g.blind.Name(), runfile.Plural(len(g.index.sentences), "sentence"))
	}
}
