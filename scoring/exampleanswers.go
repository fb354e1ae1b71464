package scoring

import (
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
	switch kind := task.Kind; {
	case kind.AsksConcepts():
		return exampleConcepts(task, blind)
	case kind.RelatesConcepts():
		return exampleConceptRelations(task, blind)
	case !kind.AsksRelations():
		return exampleMentions(blind, firstOr(task.Types, ""))
	case kind.AsksMentions():
		return exampleEndToEnd(task, blind)
	}
	return examplePairs(task, blind)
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

func examplePairs(task corpus.Task, blind *corpus.Blind) corpus.Answers {
	labels := make([]corpus.Label, 0, corpus.CountPairs(blind.Documents()))
	for one := range slices.Chunk(blind.Documents(), 1) {
		for _, c := range corpus.Candidates(one) {
			e1, e2 := c.Mentions()
			if len(c.Sentence.Mentions) == 2 && !strings.EqualFold(e1.Text, e2.Text) {
				labels = append(labels, exampleLabel(task))
			} else {
				labels = append(labels, corpus.None)
			}
		}
	}
	isRelated := func(label corpus.Label) bool { return label != corpus.None }
	if task.AnyPair && len(labels) > 0 && !slices.ContainsFunc(labels, isRelated) {
		labels[0] = exampleLabel(task) // such a run has lines only for its relations
	}
	answers := corpus.AnswerPairs(blind.Documents(), labels)
	for _, annotations := range answers {
		for i, r := range annotations.Relations {
			head, tail := annotations.Mentions[r.Head.Mention].Type, annotations.Mentions[r.Tail.Mention].Type
			if task.Directed && !slices.Contains(task.ArgumentTypes, [2]string{head, tail}) &&
				slices.Contains(task.ArgumentTypes, [2]string{tail, head}) {
				annotations.Relations[i].Head, annotations.Relations[i].Tail = r.Tail, r.Head
			}
		}
	}
	return answers
}

func exampleMentions(blind *corpus.Blind, mentionType string) corpus.Answers {
	answers := make(corpus.Answers, len(blind.Documents()))
	found := false
	for d, doc := range blind.Documents() {
		for s, text := range doc.SentenceTexts() {
			start, marked := 0, 0
			for word := range strings.SplitSeq(text, " ") {
				name := strings.TrimRight(word, ".,;:")
				length := utf8.RuneCountInString(name)
				// The first word is marked too: a run with no lines would be refused.
				if (looksLikeDrug(name) || !found && length > 0) && marked < runfile.MaxMentions {
					spans := []corpus.Span{{Start: start, End: start + length}}
					mention := corpus.Mention{Spans: spans, Text: name, Type: mentionType}
					answers[d].Mentions = append(answers[d].Mentions, doc.InDocument(s, mention))
					found = true
					marked++
				}
				start += utf8.RuneCountInString(word) + 1
			}
		}
	}
	return answers
}

func looksLikeDrug(word string) bool {
	endsSo := strings.HasSuffix(word, "in") || strings.HasSuffix(word, "ine") || strings.HasSuffix(word, "ol")
	return endsSo && utf8.RuneCountInString(word) > 6
}

// exampleEndToEnd relates the first two mentions of each document. A document with fewer is given its first two words.
func exampleEndToEnd(task corpus.Task, blind *corpus.Blind) corpus.Answers {
	types := [2]string{firstOr(task.MentionTypes, ""), firstOr(task.MentionTypes, "")}
	if len(task.ArgumentTypes) > 0 {
		types = task.ArgumentTypes[0]
	}
	answers := exampleMentions(blind, types[0])
	for d := range answers {
		a := &answers[d]
		if len(a.Mentions) < 2 {
			a.Mentions = firstWords(&blind.Documents()[d], 2, types[0])
		}
		if len(a.Mentions) >= 2 {
			a.Mentions[1].Type = types[1]
			a.Relations = []corpus.Relation{corpus.PairIndex{}.Relate(0, 1, exampleLabel(task), task.Directed)}
		}
	}
	return answers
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

// exampleConcepts takes each document's first word for a mention of one concept.
func exampleConcepts(task corpus.Task, blind *corpus.Blind) corpus.Answers {
	answers := blind.NoAnswers()
	for d := range answers {
		mentions := firstWords(&blind.Documents()[d], 1, firstOr(task.Types, ""))
		for i := range mentions {
			mentions[i].Concepts = exampleConceptIDs[:1]
		}
		answers[d] = corpus.Annotations{Mentions: mentions, Concepts: corpus.ConceptsOf(mentions)}
	}
	return answers
}

// exampleConceptRelations relates the first two concepts of each document, where the task gives them.
func exampleConceptRelations(task corpus.Task, blind *corpus.Blind) corpus.Answers {
	answers := blind.NoAnswers()
	for d := range answers {
		var ids []string
		for _, concept := range corpus.ConceptsOf(answers[d].Mentions) {
			ids = append(ids, concept.ID)
		}
		ids = append(ids, exampleConceptIDs...)
		relation := corpus.RelateConcepts(ids[0], ids[1], exampleLabel(task), task.Directed)
		answers[d].Relations = []corpus.Relation{relation}
	}
	return answers
}
