package format

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// SemEval2010 is that of SemEval-2010 task 8: a numbered sentence that marks one pair, its label, and a comment.
const SemEval2010 Name = "semeval2010"

var semEvalFormat = definition{
	name:    SemEval2010,
	detect:  isSemEval,
	records: semEvalRecords,
	reader:  &Reader{Title: "SemEval-2010 task 8", Recognises: byContent(hasSemEvalText), Read: readSemEvalFiles},
	writer:  semEvalWriter,
}

const (
	// semEvalNone is the label of a pair that is not related.
	semEvalNone = "Other"
	// untypedMention is the type of a mention in a file that gives none.
	untypedMention = "entity"
)

var (
	semEvalSentence  = regexp.MustCompile(`^\s*\w[\w.-]*\s.*<e[12]>`)
	semEvalTag       = regexp.MustCompile(`</?e[12]>`)
	semEvalDirection = regexp.MustCompile(`\s*\(\s*([eE][12])\s*,\s*([eE][12])\s*\)$`)
	semEvalAnswer    = regexp.MustCompile(`^\s*\d+\s+[^\t]+\(e[12], ?e[12]\)\s*$`)

	errSemEvalTags   = errors.New("a sentence needs <e1>, </e1>, <e2> and </e2>, each once and around some text")
	errSemEvalColumn = errors.New("a column follows the sentence: put its label and its comment on the next lines")
	errSemEvalLine   = errors.New("a line must be a number, a tab and a label, such as 8001 TAB Cause-Effect(e2,e1), " +
		"or a number, a tab and a sentence with <e1> and <e2>")
)

func hasSemEvalText(text string) bool {
	lines := firstLines(text)
	return len(lines) > 0 && semEvalSentence.MatchString(lines[0])
}

func isSemEval(text string) bool {
	return hasSemEvalText(text) || slices.ContainsFunc(firstLines(text), semEvalAnswer.MatchString)
}

// CutDirection takes the (e1,e2) or (e2,e1) off a label. Reversed says that the second mention is the head.
func CutDirection(label string) (bare string, reversed, directed bool) {
	label = strings.TrimSpace(label)
	if !strings.HasSuffix(label, ")") {
		return label, false, false
	}
	match := semEvalDirection.FindStringSubmatch(label)
	if match == nil || strings.EqualFold(match[1], match[2]) {
		return label, false, false
	}
	return strings.TrimSuffix(label, match[0]), strings.EqualFold(match[1], "e2"), true
}

func semEvalRecords(text string) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		// sentence is the number of the last one, and labelled says that its label has come.
		sentence, labelled, inComment := "", false, false
		parse := func(line string) []Record {
			id, rest := cutField(line)
			switch {
			case strings.HasPrefix(id, "Comment"):
				inComment = true
				return []Record{{Kind: Note, Document: sentence}}
			case semEvalSentence.MatchString(line):
				sentence, labelled, inComment = id, false, false
				return semEvalSentenceRecords(id, rest)
			case sentence != "" && isNumber(id) && rest != "" && strings.Contains(rest, `"`):
				return []Record{{Document: id, Err: errSemEvalTags}}
			case inComment:
				return []Record{{Kind: Note, Document: sentence}}
			case sentence != "" && !labelled:
				labelled = true
				return []Record{semEvalRelation(sentence, line)}
			case sentence != "" || rest == "":
				return []Record{{Err: errSemEvalLine}}
			}
			// A confidence may follow.
			return []Record{semEvalRelation(id, columns(strings.TrimSpace(rest))[0])}
		}
		recordsByLine(text, parse)(yield)
	}
}

func semEvalRelation(sentence, label string) Record {
	bare, reversed, directed := CutDirection(label)
	r := Record{Kind: Relation, Document: sentence, Type: bare, Head: "e1", Tail: "e2", Directed: directed}
	if reversed {
		r.Head, r.Tail = r.Tail, r.Head
	}
	if bare == "" || strings.Contains(bare, "(e") {
		r.Err = fmt.Errorf("%.60q is not a label such as Cause-Effect(e1,e2) or Cause-Effect(e2,e1)", label)
	}
	return r
}

// semEvalSentenceRecords returns the text without its quotation marks and tags, then e1 and e2.
func semEvalSentenceRecords(id, marked string) []Record {
	marked = strings.TrimSpace(marked)
	if strings.Contains(marked, "\"\t") {
		return []Record{{Document: id, Err: errSemEvalColumn}}
	}
	if len(marked) >= 2 && marked[0] == '"' && marked[len(marked)-1] == '"' {
		marked = marked[1 : len(marked)-1]
	}
	const tags = 4
	found := semEvalTag.FindAllStringIndex(marked, tags+1)
	// at has the byte of the bare text at which each tag stood.
	at := map[string]int{}
	removed := 0
	for _, tag := range found {
		at[marked[tag[0]:tag[1]]] = tag[0] - removed
		removed += tag[1] - tag[0]
	}
	if len(found) != tags || len(at) != tags {
		return []Record{{Document: id, Err: errSemEvalTags}}
	}
	text := semEvalTag.ReplaceAllString(marked, "")
	records := []Record{{Kind: Passage, Document: id, Text: text, IsSentence: true}}
	for _, name := range []string{"e1", "e2"} {
		start, end := at["<"+name+">"], at["</"+name+">"]
		under := text[start:max(start, end)]
		words := strings.TrimSpace(under)
		if words == "" {
			return []Record{{Document: id, Err: errSemEvalTags}}
		}
		first := utf8.RuneCountInString(text[:start+strings.Index(under, words)])
		spans := []corpus.Span{{Start: first, End: first + utf8.RuneCountInString(words)}}
		records = append(records, Record{
			Kind: Mention, Document: id, ID: name, Type: untypedMention, Spans: spans, Text: words,
		})
	}
	return records
}

func readSemEvalFiles(files []File, take func(*Document)) error {
	return readEach(SemEval2010, files, take, func(file File, take func(*Document)) error {
		if err := checkUTF8(file.Text); err != nil {
			return err
		}
		return parseSemEval(file.Text, take)
	})
}

func parseSemEval(text string, take func(*Document)) error {
	var d *Document
	endDocument := func() {
		if d != nil {
			d.numberInTextOrder()
			take(d)
		}
	}
	for record := range semEvalRecords(text) {
		switch {
		case record.Err != nil:
			return &LineError{record.Line, record.Err.Error()}
		case record.Kind == Passage:
			endDocument()
			d = newSemEvalDocument(record)
		case d == nil:
			return &LineError{record.Line, errSemEvalTags.Error()}
		case record.Kind == Mention:
			id := d.qualify(record.ID)
			mention := corpus.Mention{ID: id, Spans: record.Spans, Text: record.Text, Type: record.Type}
			d.Sentences[0].Mentions = append(d.Sentences[0].Mentions, mention)
		case record.Kind == Relation:
			d.labelSemEvalPair(record)
		}
	}
	endDocument()
	return nil
}

func newSemEvalDocument(sentence Record) *Document {
	d := &Document{}
	d.ID = sentence.Document
	d.Name = d.ID
	d.Sentences = []corpus.Sentence{{ID: d.ID, Text: sentence.Text}}
	pair := RawRelation{E1: d.qualify("e1"), E2: d.qualify("e2"), Listed: true, PairID: d.ID, Unlabelled: true}
	d.Relations = []RawRelation{pair}
	return d
}

func (d *Document) labelSemEvalPair(record Record) {
	pair := &d.Relations[0]
	pair.Unlabelled = record.Type == "?"
	if pair.Unlabelled || strings.EqualFold(record.Type, semEvalNone) {
		return
	}
	pair.Label = corpus.Label(record.Type)
	pair.E1, pair.E2 = d.qualify(record.Head), d.qualify(record.Tail)
	pair.Directed = record.Directed
	pair.Ordered = record.Directed
}

// numberInTextOrder calls the first mention e1. A file that has e2 first may have numbered them by their roles.
func (d *Document) numberInTextOrder() {
	mentions := d.Sentences[0].Mentions
	if mentions[0].Spans[0].Compare(mentions[1].Spans[0]) <= 0 {
		return
	}
	mentions[0], mentions[1] = mentions[1], mentions[0]
	mentions[0].ID, mentions[1].ID = mentions[1].ID, mentions[0].ID
	if pair := &d.Relations[0]; pair.Directed {
		pair.E1, pair.E2 = pair.E2, pair.E1
	}
	d.noteUnread("the numbers of an <e2> before its <e1> (downloads and runs call the first mention e1)")
}
