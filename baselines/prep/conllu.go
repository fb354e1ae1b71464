package prep

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Parses are dependency trees, found by the text of their sentences. Ids would
// not do: the 2011 corpus uses the same ones in train and test.
type Parses struct {
	trees map[string][]node // by the text without its white space
}

// A node is a word of a tree. Start and end count the characters of the
// sentence that are not white space.
type node struct {
	word, relation string
	head           int // index of the head, or -1 at a root
	start, end     int
}

// ReadParses reads CoNLL-U with one block for each sentence of the corpus. A
// block may have several roots, where the parser saw several sentences.
func ReadParses(r io.Reader) (*Parses, error) {
	parses := &Parses{trees: map[string][]node{}}
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, 1<<20)
	var b block
	for number, more := 1, true; more; number++ {
		more = lines.Scan()
		err := lines.Err()
		switch line := strings.TrimSpace(lines.Text()); {
		case err != nil, strings.HasPrefix(line, "#"):
		case line != "":
			err = b.add(line)
		case len(b.nodes) > 0:
			err = checkTree(b.nodes)
			parses.trees[b.text], b = b.nodes, block{}
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(parses.trees) == 0 {
		return nil, errors.New("no parsed sentence in it: want CoNLL-U")
	}
	return parses, nil
}

// A block is the sentence being read.
type block struct {
	nodes      []node
	text       string
	start, end int // of the latest surface token
	lastPart   int // id of the last word of the latest multiword token
}

func (b *block) add(line string) error {
	if !utf8.ValidString(line) {
		return errors.New("not UTF-8, which CoNLL-U must be")
	}
	fields := strings.Split(line, "\t")
	if len(fields) != 10 {
		return fmt.Errorf("CoNLL-U has 10 columns with tabs between them, and this line has %d", len(fields))
	}
	id, form := fields[0], fields[1]
	if strings.Contains(id, ".") {
		return nil // an empty node is neither in the text nor in the basic tree
	}
	id, last, multiword := strings.Cut(id, "-")
	next := len(b.nodes) + 1
	if id != strconv.Itoa(next) {
		return fmt.Errorf("want word %d, found %q: a blank line must end each sentence", next, fields[0])
	}
	if next > b.lastPart {
		surface := withoutSpace(form)
		b.text += surface
		b.start = b.end
		b.end = b.end + utf8.RuneCountInString(surface)
	}
	if multiword {
		var err error
		b.lastPart, err = strconv.Atoi(last)
		if err != nil {
			return fmt.Errorf("%q is no range of words", fields[0])
		}
		return nil
	}
	head, err := strconv.Atoi(fields[6])
	if err != nil || head < 0 {
		return fmt.Errorf("the head %q is no word number: the file needs dependency parses", fields[6])
	}
	b.nodes = append(b.nodes, node{strings.ToLower(form), fields[7], head - 1, b.start, b.end})
	return nil
}

func checkTree(nodes []node) error {
	for i := range nodes {
		for at, steps := i, 0; at >= 0; at, steps = nodes[at].head, steps+1 {
			if at >= len(nodes) || steps > len(nodes) {
				return fmt.Errorf("in the sentence that ends here, the heads of word %d lead to no root", i+1)
			}
		}
	}
	return nil
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }
