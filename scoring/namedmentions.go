package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// namedMentions are those to which a run gives ids of its own, for its relations to name.
type namedMentions map[mentionName]mentionPlace

// A mentionName is an id within a sentence, a document or, if the scope is empty, the whole run.
type mentionName struct {
	scope      string
	inSentence bool
	id         string
}

// A mentionPlace is a document, and an index among its mentions: the given ones, or else the run's.
type mentionPlace struct{ document, index int }

// noMention is the index of an id that is not that of exactly one mention.
const noMention = -1

func (n namedMentions) has(id string) bool {
	_, found := n[mentionName{id: id}]
	return found
}

// nameMention lets the id that a run gave a mention lead to a place, in every scope where no other has it.
func (r *reading) nameMention(m runfile.Mention, place mentionPlace) {
	if m.ID == "" || !r.task.Kind.AsksRelations() {
		return
	}
	names := []mentionName{{id: m.ID}, {scope: r.index.documents[place.document].ID, id: m.ID}}
	if m.Sentence != "" {
		names = append(names, mentionName{scope: m.Sentence, inSentence: true, id: m.ID})
	}
	for _, name := range names {
		if earlier, seen := r.named[name]; seen && earlier != place {
			r.named[name] = mentionPlace{index: noMention}
		} else {
			r.named[name] = place
		}
	}
}

// nameGivenMention finds which of the given mentions a run repeats. It may have numbered
// them afresh, so their offsets are trusted before their ids.
func (r *reading) nameGivenMention(position int32, m runfile.Mention) {
	doc, written := r.index.inDocument(position, sortedSpans(m.Spans))
	d := r.index.sentences[position].document
	same := slices.Clone(r.index.bySpans()[spansKey{d, formatSpans(written.Spans)}])
	byID, hasID := r.index.findOfDocument(d, m.ID)
	if len(same) > 1 {
		same = slices.DeleteFunc(same, func(other int32) bool { return r.index.mentions[other].Type != m.Type })
	}
	place := mentionPlace{d, noMention}
	switch {
	case len(same) == 1:
		place.index = int(same[0] - doc.firstMention)
	// The import may have mended the offsets of the corpus's own file.
	case hasID && meet(r.index.mentions[byID].Spans[0], written.Spans[0]):
		place.index = int(byID - doc.firstMention)
	}
	r.nameMention(m, place)
}

func meet(a, b corpus.Span) bool { return a.Start < b.End && b.Start < a.End }
