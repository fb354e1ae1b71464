package scoring

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// ExampleAnswers are those of the example run that teams may download. They are rules of thumb that
// show the format: the only two mentions of a sentence are related, and a long word that ends
// like many drugs is a mention. They owe nothing to gold.
func ExampleAnswers(task corpus.Task, blind *corpus.Blind) corpus.Answers {
	var all corpus.Answers
	for _, answers := range exampleAnswers(task, slices.Values(blind.Documents())) {
		all = append(all, answers)
	}
	return all
}

// WriteExampleRun writes what WriteRun would of ExampleAnswers, from a split that comes in pieces.
// It may read them a few times over, and keeps none.
func WriteExampleRun(w io.Writer, task corpus.Task, pieces iter.Seq2[*corpus.Blind, error]) error {
	var unread error
	documents := func(yield func(corpus.Document) bool) {
		for piece, err := range pieces {
			if err != nil {
				unread = err
				return
			}
			for _, doc := range piece.Documents() {
				if !yield(doc) {
					return
				}
			}
		}
	}
	err := writeAnswers(w, task, exampleAnswers(task, documents))
	return cmp.Or(unread, err)
}

func exampleAnswers(task corpus.Task, documents iter.Seq[corpus.Document]) answered {
	// Where any pair may be related, a run has lines only for its relations.
	needsPair := task.Kind.GivesMentions() && task.AnyPair && !hasLikelyPair(documents)
	return func(yield func(*corpus.Document, corpus.Annotations) bool) {
		g := guesser{task: task, needsPair: needsPair, needsMention: true}
		for doc := range documents {
			if !yield(&doc, g.answer(&doc)) {
				return
			}
		}
	}
}

// A guesser answers documents in turn.
type guesser struct {
	task corpus.Task
	// A run with no lines would be refused, so the first pair or word is taken while one of these is set.
	needsPair, needsMention bool
}

func (g *guesser) answer(doc *corpus.Document) corpus.Annotations {
	switch kind := g.task.Kind; {
	case kind.AsksConcepts():
		return g.concepts(doc)
	case kind.RelatesConcepts():
		return g.conceptRelations(doc)
	case !kind.AsksRelations():
		return corpus.Annotations{Mentions: g.mentions(doc, firstOr(g.task.Types, ""))}
	case kind.AsksMentions():
		return g.endToEnd(doc)
	}
	return g.pairs(doc)
}

func firstOr(names []string, otherwise string) string {
	if len(names) == 0 {
		return otherwise
	}
	return names[0]
}

func exampleLabel(task corpus.Task) corpus.Label {
	return corpus.Label(firstOr(task.Types, string(corpus.Untyped)))
}

func isLikelyPair(c corpus.Candidate) bool {
	e1, e2 := c.Mentions()
	return len(c.Sentence.Mentions) == 2 && !strings.EqualFold(e1.Text, e2.Text)
}

func hasLikelyPair(documents iter.Seq[corpus.Document]) bool {
	for doc := range documents {
		if slices.ContainsFunc(corpus.Candidates([]corpus.Document{doc}), isLikelyPair) {
			return true
		}
	}
	return false
}

func (g *guesser) pairs(doc *corpus.Document) corpus.Annotations {
	answers := corpus.Annotations{Mentions: doc.Mentions}
	for pair, c := range corpus.Candidates([]corpus.Document{*doc}) {
		if !g.needsPair && !isLikelyPair(c) {
			continue
		}
		g.needsPair = false
		r := doc.Relate(pair, exampleLabel(g.task))
		head, tail := doc.Mentions[r.Head.Mention].Type, doc.Mentions[r.Tail.Mention].Type
		if g.task.Directed && !slices.Contains(g.task.ArgumentTypes, [2]string{head, tail}) &&
			slices.Contains(g.task.ArgumentTypes, [2]string{tail, head}) {
			r.Head, r.Tail = r.Tail, r.Head
		}
		answers.Relations = append(answers.Relations, r)
	}
	return answers
}

func (g *guesser) mentions(doc *corpus.Document, mentionType string) []corpus.Mention {
	var mentions []corpus.Mention
	for s, text := range doc.SentenceTexts() {
		start, marked := 0, 0
		for word := range strings.SplitSeq(text, " ") {
			name := strings.TrimRight(word, ".,;:")
			length := utf8.RuneCountInString(name)
			if (looksLikeDrug(name) || g.needsMention && length > 0) && marked < runfile.MaxMentions {
				spans := []corpus.Span{{Start: start, End: start + length}}
				mention := corpus.Mention{Spans: spans, Text: name, Type: mentionType}
				mentions = append(mentions, doc.InDocument(s, mention))
				g.needsMention = false
				marked++
			}
			start += utf8.RuneCountInString(word) + 1
		}
	}
	return mentions
}

func looksLikeDrug(word string) bool {
	endsSo := strings.HasSuffix(word, "in") || strings.HasSuffix(word, "ine") || strings.HasSuffix(word, "ol")
	return endsSo && utf8.RuneCountInString(word) > 6
}

// endToEnd relates a document's first two mentions. One with fewer is given its first two words.
func (g *guesser) endToEnd(doc *corpus.Document) corpus.Annotations {
	task := g.task
	types := [2]string{firstOr(task.MentionTypes, ""), firstOr(task.MentionTypes, "")}
	if len(task.ArgumentTypes) > 0 {
		types = task.ArgumentTypes[0]
	}
	a := corpus.Annotations{Mentions: g.mentions(doc, types[0])}
	if len(a.Mentions) < 2 {
		a.Mentions = firstWords(doc, 2, types[0])
	}
	if len(a.Mentions) >= 2 {
		a.Mentions[1].Type = types[1]
		a.Relations = []corpus.Relation{corpus.PairIndex{}.Relate(0, 1, exampleLabel(task), task.Directed)}
	}
	return a
}

// firstWords makes mentions of as many as the document's first sentence has, up to n.
func firstWords(doc *corpus.Document, n int, mentionType string) (mentions []corpus.Mention) {
	if len(doc.Bounds) == 0 {
		return nil
	}
	text := doc.SentenceTexts()[0]
	words := wordSpans(text)
	for _, span := range words[:min(n, len(words))] {
		word := corpus.Mention{Spans: []corpus.Span{span}, Text: spanText(text, span), Type: mentionType}
		mentions = append(mentions, doc.InDocument(0, word))
	}
	return mentions
}

// exampleConceptIDs stand in for a database, which a blind split does not name.
var exampleConceptIDs = []string{"D000001", "D000002"}

// concepts takes a document's first word for a mention of one concept.
func (g *guesser) concepts(doc *corpus.Document) corpus.Annotations {
	mentions := firstWords(doc, 1, firstOr(g.task.Types, ""))
	for i := range mentions {
		mentions[i].Concepts = exampleConceptIDs[:1]
	}
	return corpus.Annotations{Mentions: mentions, Concepts: corpus.ConceptsOf(mentions)}
}

// conceptRelations relates a document's first two concepts, where the task gives them.
func (g *guesser) conceptRelations(doc *corpus.Document) corpus.Annotations {
	var ids []string
	for _, concept := range corpus.ConceptsOf(doc.Mentions) {
		ids = append(ids, concept.ID)
	}
	ids = append(ids, exampleConceptIDs...)
	relation := corpus.RelateConcepts(ids[0], ids[1], exampleLabel(g.task), g.task.Directed)
	return corpus.Annotations{Mentions: doc.Mentions, Relations: []corpus.Relation{relation}}
}
