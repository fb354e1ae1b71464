package prep

import (
	"fmt"
	"slices"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Step is one edge of a dependency path, and the word that it leads to.
type Step struct {
	Relation string
	// Up is true from a dependent to its head.
	Up bool
	// Word is in lower case, or Drug within a mention.
	Word string
}

// A parsedSentence is a tree whose words are matched with the mentions.
type parsedSentence struct {
	nodes []node
	heads []int // for each mention, its word nearest the root, or -1
}

// align finds the tree of a sentence. With no parses at all it returns nil.
func (p *Parses) align(source *corpus.Sentence, sentence *Sentence) (*parsedSentence, error) {
	if p == nil {
		return nil, nil
	}
	nodes, ok := p.trees[withoutSpace(source.Text)]
	if !ok {
		return nil, fmt.Errorf(
			"the parses lack sentence %s (%.60q): parse every split of this task, a block for each sentence",
			source.ID, source.Text)
	}
	solid := []int{0} // for each offset, how many characters before it are not white space
	for _, r := range source.Text {
		count := solid[len(solid)-1]
		if !unicode.IsSpace(r) {
			count++
		}
		solid = append(solid, count)
	}
	parsed := &parsedSentence{nodes: slices.Clone(nodes)}
	for _, at := range sentence.At {
		token := sentence.Tokens[at]
		span := corpus.Span{Start: solid[token.Start], End: solid[token.End]}
		head := -1
		for i, n := range nodes {
			if overlap(span, corpus.Span{Start: n.start, End: n.end}) {
				parsed.nodes[i].word = Drug
				if head < 0 || len(parsed.ancestry(i)) <= len(parsed.ancestry(head)) {
					head = i
				}
			}
		}
		parsed.heads = append(parsed.heads, head)
	}
	return parsed, nil
}

// ancestry lists a word and its heads, up to the root.
func (p *parsedSentence) ancestry(word int) []int {
	var line []int
	for ; word >= 0; word = p.nodes[word].head {
		line = append(line, word)
	}
	return line
}

// path is nil if the mentions are in different trees, and empty if they are in one word.
func (p *parsedSentence) path(m1, m2 int) []Step {
	up := p.ancestry(p.heads[m1])
	down := p.ancestry(p.heads[m2])
	steps := []Step{}
	for _, word := range up {
		if top := slices.Index(down, word); top >= 0 {
			for _, below := range slices.Backward(down[:top]) {
				steps = append(steps, Step{p.nodes[below].relation, false, p.nodes[below].word})
			}
			return steps
		}
		if n := p.nodes[word]; n.head >= 0 {
			steps = append(steps, Step{n.relation, true, p.nodes[n.head].word})
		}
	}
	return nil
}
