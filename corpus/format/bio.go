package format

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// BIO has a token and its tag on each line, and a blank line after each sentence. The
// tags may be BIO, IOB1 or BIOES. A sentence's text is its tokens with a space between them.
const BIO Name = "bio"

var bioFormat = definition{
	name:   BIO,
	detect: isBIO,
	reader: &Reader{Title: "BIO", Recognises: isBIOCorpus, Read: readBIOFiles},
	writer: bioWriter,
}

// isBIOCorpus passes over a file that was made from the one of the same name beside it, as brat's tools do.
func isBIOCorpus(file File, present map[string]bool) bool {
	stem := strings.TrimSuffix(file.Name, path.Ext(file.Name))
	for _, extension := range []string{".ann", ".a1", ".xml", ".jsonl"} {
		if stem+extension != file.Name && present[stem+extension] {
			return false
		}
	}
	return isBIO(file.Text)
}

func isBIO(text string) bool {
	return mostLines(text, func(line string) bool {
		cells := tokenColumns(line)
		tag, _ := ParseTag(cells[len(cells)-1])
		return len(cells) > 1 && tag != NoTag || cells[0] == DocumentStart
	})
}

// tokenColumns cuts a line that is not blank at its tabs or, if it has none, at its spaces.
func tokenColumns(line string) []string {
	line = strings.TrimRight(line, " \t")
	if strings.Contains(line, "\t") {
		return columns(line)
	}
	var cells []string
	for cell := range strings.FieldsSeq(line) {
		cells = append(cells[:min(len(cells), maxColumns-1)], cell)
	}
	return cells
}

func readBIOFiles(files []File, take func(*Document)) error {
	stems := names.Unique{}
	return readEach(BIO, files, take, func(file File, take func(*Document)) error {
		if err := checkUTF8(file.Text); err != nil {
			return err
		}
		return parseBIO(file.Text, stems.Claim(names.ToID(names.Stem(file.Name))), take)
	})
}

// parseBIO numbers the documents after stem, since the file has no ids.
func parseBIO(text, stem string, take func(*Document)) error {
	p := bioParser{stem: stem, take: take}
	last := 0
	for number, line := range anyLines(text) {
		if number > last+1 {
			p.endSentence()
		}
		last = number
		if err := p.addLine(line); err != nil {
			return &LineError{number, err.Error()}
		}
	}
	p.endSentence()
	p.endDocument()
	return nil
}

type bioParser struct {
	stem      string
	take      func(*Document)
	documents int
	// inDocument says that a -DOCSTART- has come. Until then each sentence is a document.
	inDocument bool
	// current takes the next sentence. It is nil if that starts a document.
	current *Document

	// The rest is of the sentence that is being read.
	text     []rune
	mentions []corpus.Mention
	lastTag  Tag
	// hasOtherColumns says that something stands between a token and its tag.
	hasOtherColumns bool
}

func (p *bioParser) addLine(line string) error {
	cells := tokenColumns(line)
	token, word := cells[0], cells[len(cells)-1]
	tag, mentionType := ParseTag(word)
	switch {
	case token == DocumentStart:
		p.endSentence()
		p.inDocument = true
		p.endDocument()
		return nil
	case isBIOComment(line, cells, tag):
		return nil
	case len(cells) < 2 || token == "":
		return fmt.Errorf("a line needs a token and its tag, and this has only %.40q", word)
	case tag == NoTag:
		return fmt.Errorf("%.40q is not a tag such as O, B-Disease or I-Disease", word)
	case len(p.text)+1+utf8.RuneCountInString(token) > corpus.MaxSentenceLength:
		return fmt.Errorf("the sentence is longer than the limit of %d characters: put a blank line after each",
			corpus.MaxSentenceLength)
	}
	p.hasOtherColumns = p.hasOtherColumns || len(cells) > 2
	p.addToken(token, tag, cmp.Or(mentionType, untypedMention))
	return nil
}

// isBIOComment tells "# text = Plan B" from the token # with its columns.
func isBIOComment(line string, cells []string, tag Tag) bool {
	if !strings.HasPrefix(line, "#") || strings.Contains(line, "\t") {
		return false
	}
	return tag == NoTag || len(cells) > 2 && cells[2] == "="
}

func (p *bioParser) addToken(token string, tag Tag, mentionType string) {
	if len(p.text) > 0 {
		p.text = append(p.text, ' ')
	}
	start := len(p.text)
	p.text = append(p.text, []rune(token)...)
	last := len(p.mentions) - 1
	if p.lastTag.Continues(tag) && p.mentions[last].Type == mentionType {
		p.mentions[last].Spans[0].End = len(p.text)
	} else if tag != Outside {
		spans := []corpus.Span{{Start: start, End: len(p.text)}}
		p.mentions = append(p.mentions, corpus.Mention{Spans: spans, Type: mentionType})
	}
	p.lastTag = tag
}

func (p *bioParser) endSentence() {
	if len(p.text) == 0 {
		return
	}
	if p.current == nil || !p.inDocument {
		p.endDocument()
		p.documents++
		p.current = &Document{}
		p.current.ID = fmt.Sprintf("%s.d%d", p.stem, p.documents)
		p.current.Name = p.current.ID
	}
	d := p.current
	for i := range p.mentions {
		p.mentions[i].Text = corpus.TextUnder(p.text, p.mentions[i].Spans)
	}
	id := d.qualify(fmt.Sprintf("s%d", len(d.Sentences)))
	d.Sentences = append(d.Sentences, corpus.Sentence{ID: id, Text: string(p.text), Mentions: p.mentions})
	if p.hasOtherColumns {
		d.noteUnread("the columns between a token and its tag")
	}
	p.text, p.mentions, p.lastTag, p.hasOtherColumns = p.text[:0], nil, NoTag, false
}

func (p *bioParser) endDocument() {
	if p.current != nil {
		p.take(p.current)
	}
	p.current = nil
}
