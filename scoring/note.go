package scoring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// hasNotes reports whether a relation can be wrong in a way that its labels do not show.
func hasNotes(task corpus.Task) bool {
	return task.Kind.AsksRelations() && (task.Directed || task.Novelty || task.Kind.AsksMentions())
}

// note says what is wrong with a relation beside its label, given the names of its head and tail.
func (it item) note(head, tail string) string {
	var sentences []string
	if it.reversed {
		sentences = append(sentences,
			fmt.Sprintf("In the gold it goes from “%s” to “%s”; the run has it the other way.", head, tail))
	}
	r, mentions := it.relation()
	if it.otherNovelty && r.Novel {
		sentences = append(sentences, "It is novel in the gold, but not in the run.")
	} else if it.otherNovelty {
		sentences = append(sentences, "It is novel in the run, but not in the gold.")
	}
	if it.task.Kind.AsksMentions() {
		sentences = append(sentences, it.noteOnArgument(mentions[r.Head.Mention], head)...)
		sentences = append(sentences, it.noteOnArgument(mentions[r.Tail.Mention], tail)...)
	}
	return strings.Join(sentences, " ")
}

// noteOnArgument says so if the side that lacks a relation also lacks this mention of it.
func (it item) noteOnArgument(m corpus.Mention, name string) []string {
	side, mentions := "run", it.run.mentions
	if it.gold == none {
		side, mentions = "gold", it.document.gold.mentions
	}
	at, found := slices.BinarySearchFunc(mentions, m, compareMention)
	if found {
		return nil
	}
	// One with the same spans and another type sorts just before or after it.
	for _, near := range mentions[max(0, at-1):min(at+1, len(mentions))] {
		if placeName(near) == placeName(m) {
			return []string{fmt.Sprintf("The %s gives “%s” %s, not %s.", side, name, typeWords(near), typeWords(m))}
		}
	}
	return []string{fmt.Sprintf("The %s has no mention with the span of “%s”.", side, name)}
}

func typeWords(m corpus.Mention) string {
	if m.Type == "" {
		return "an empty type"
	}
	return "the type " + m.Type
}
