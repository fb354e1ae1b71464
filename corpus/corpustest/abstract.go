package corpustest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

const (
	chemical, gene      = "Chemical", "Gene"
	activates, inhibits = "activates", "inhibits"
)

// A name has the ids of its concepts, with spaces between them.
type name struct{ text, concepts string }

var (
	chemicals = []name{
		{"Velmarin", "D900001"}, {"Torquazole", "D900002"}, {"β-Lumetrin", "D900003"}, {"Ostrel acid", "D900004"},
		{"VLM", "D900001"}, {"Pexadine", "D900005"}, {"Quorafen", "D900006"},
	}
	genes = []name{
		{"KRX1", "7001"}, {"Dorvase", "7002"}, {"MELT4", "7003"}, {"Nuvin kinase", "7004"}, {"ZAB2", "7005"},
	}
	// sideNames are in no relation.
	sideNames = []name{{"Pexadine-Quorafen", "D900005 D900006"}, {"Buffer salt", ""}, {"Harnitol", "D900007"}}
)

// A pattern has a chemical for <C>, and a gene for <G>, which the labels relate. It has another gene for <X>.
type pattern struct {
	text   string
	labels []corpus.Label
}

// titles are all of one sentence.
var titles = []pattern{
	{"<C> inhibits <G> in trial <N>.", []corpus.Label{inhibits}},
	{"<G> is activated by <C> in trial <N>.", []corpus.Label{activates}},
	{"Levels of <C> and <G> in trial <N>.", nil},
	{"<C> activates <G> but not <X> in trial <N>.", []corpus.Label{activates}},
	{"<G> is inhibited by <C> in trial <N>.", []corpus.Label{inhibits}},
}

var findings = []pattern{
	{"In group <N>, <C> first activates and then inhibits <G>.", []corpus.Label{activates, inhibits}},
	{"Group <N> was given <C>. This blocked <G> within <N> hours.", []corpus.Label{inhibits}},
	{"In group <N>, <G> is activated by <C>.", []corpus.Label{activates}},
	{"In group <N>, <C> inhibits <G> but not <X>.", []corpus.Label{inhibits}},
}

// An abstract has a title on its first line, and mentions with their concepts.
type abstract struct {
	corpus.Document
	// stated are the relations of its mentions, without their pairs.
	stated []corpus.Relation
}

func newAbstract(n int) abstract {
	id := fmt.Sprint(1001 + n)
	a := abstract{Document: corpus.Document{ID: id, Name: id}}
	a.write(titles[n%len(titles)], chemicals[n%len(chemicals)], n/2, true)
	a.Text += "\n"
	a.write(findings[n%len(findings)], chemicals[(n+2)%len(chemicals)], n/2+2, false)
	a.Text += " "
	a.write(pattern{text: "We measured <G> in <N> samples kept in <C>."}, sideNames[n%len(sideNames)], n, false)
	for s, span := range corpus.SplitSentences(a.Text) {
		a.Bounds = append(a.Bounds, corpus.SentenceBounds{ID: fmt.Sprintf("%s.s%d", id, s), Span: span})
	}
	for i := range a.Mentions {
		a.Mentions[i].Sentence = a.SentenceAt(a.Mentions[i].Spans[0].Start)
	}
	return a
}

func (a *abstract) write(p pattern, substance name, geneNumber int, novel bool) {
	var head, tail corpus.Argument
	for part := range strings.FieldsFuncSeq(p.text, func(r rune) bool { return r == '<' || r == '>' }) {
		switch part {
		case "C":
			head = a.mention(substance, chemical)
		case "G":
			tail = a.mention(genes[geneNumber%len(genes)], gene)
		case "X":
			a.mention(genes[(geneNumber+1)%len(genes)], gene)
		case "N":
			a.Text += a.ID
		default:
			a.Text += part
		}
	}
	for _, label := range p.labels {
		a.stated = append(a.stated, corpus.Relation{Head: head, Tail: tail, Label: label, Novel: novel})
	}
}

func (a *abstract) mention(n name, mentionType string) corpus.Argument {
	start := utf8.RuneCountInString(a.Text)
	a.Text += n.text
	a.Mentions = append(a.Mentions, corpus.Mention{
		ID:       fmt.Sprintf("%s.T%d", a.ID, len(a.Mentions)+1),
		Spans:    Spans(start, utf8.RuneCountInString(a.Text)),
		Text:     n.text,
		Type:     mentionType,
		Concepts: slices.Collect(strings.FieldsSeq(n.concepts)),
	})
	return corpus.Argument{Mention: len(a.Mentions) - 1}
}

func (a abstract) ofMentions() (corpus.Document, []corpus.Relation) {
	for i, first := range a.Mentions {
		a.Mentions[i].Concepts = nil
		for j, second := range a.Mentions {
			if i < j && first.Sentence == second.Sentence && first.Type != second.Type {
				a.Pairs = append(a.Pairs, corpus.Pair{ID: fmt.Sprintf("%s-T%d", first.ID, j+1), E1: i, E2: j})
			}
		}
	}
	pairs := a.IndexPairs()
	var gold []corpus.Relation
	for _, r := range a.stated {
		gold = append(gold, pairs.Relate(r.Head.Mention, r.Tail.Mention, r.Label, true))
	}
	slices.SortFunc(gold, corpus.Relation.Compare)
	return a.Document, gold
}

func (a abstract) ofConcepts() (corpus.Document, []corpus.Relation) {
	var gold []corpus.Relation
	for _, r := range a.stated {
		head, tail := a.Mentions[r.Head.Mention], a.Mentions[r.Tail.Mention]
		relation := corpus.RelateConcepts(head.Concepts[0], tail.Concepts[0], r.Label, false)
		relation.Novel = r.Novel
		gold = append(gold, relation)
	}
	slices.SortFunc(gold, corpus.Relation.Compare)
	return a.Document, gold
}
