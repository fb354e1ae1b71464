package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// XML is that of the two DDI challenges and of the unified PPI corpora. It is written in the task's own dialect.
const XML Name = "xml"

var xmlFormat = definition{
	name:   XML,
	reader: &Reader{Title: "DDI or unified PPI XML", Recognises: isXML, Read: readXMLFiles},
	writer: &Writer{
		refuses:         xmlRefuses,
		FilePerDocument: true,
		Parts:           []Part{{Suffix: ".xml", Write: writeXML}},
		Describe:        describeXML,
		DescribeRun:     describeFilledIn,
		ReadBack:        readXMLBack,
	},
}

func isXML(file File, _ map[string]bool) bool {
	return file.hasExtension(XML) || file.startsWith("<") && strings.Contains(file.Text, "<sentence")
}

func readXMLFiles(files []File, take func(*Document)) error {
	allVotes := sync.OnceValue(func() (total int) {
		for _, file := range files {
			// A fault in a file is reported when its turn comes.
			_ = parseXML(file.Text, WalkXML, func(d *Document, _ bool) { total += d.votesForIncludedEnds() })
		}
		return total
	})
	return readEach(XML, files, take, func(file File, take func(*Document)) error {
		return parseXML(file.Text, WalkXML, func(d *Document, alone bool) {
			if alone {
				d.Name = names.Stem(file.Name)
			}
			d.settleEnds(allVotes)
			take(d)
		})
	})
}

func readXMLBack(files []File, task corpus.Task) (all []*Document, err error) {
	collect := func(d *Document) { all = append(all, d) }
	err = readEach(XML, files, collect, func(file File, take func(*Document)) error {
		documents, err := parseDialect(file.Text, task.Dialect, WalkXML)
		for _, d := range documents {
			take(d)
		}
		return err
	})
	return all, err
}

// An xmlWalker is WalkXML or scanOfficialXML.
type xmlWalker func(text string, visit func(Element) error) error

// parseDialect is for a file whose dialect is known, and says whether its offsets include their end.
func parseDialect(text string, dialect corpus.Dialect, walk xmlWalker) (documents []*Document, err error) {
	err = parseXML(text, walk, func(d *Document, _ bool) {
		if dialect == corpus.SemEval {
			d.includeEnds()
		}
		documents = append(documents, d)
	})
	return documents, err
}

// settleEnds finds out whether the document's offsets include their end. The
// dialect does not tell: the unified PPI corpora exist in both forms. So a
// document's own mentions decide, then those of the others, then the dialect.
func (d *Document) settleEnds(allVotes func() int) {
	vote := d.votesForIncludedEnds()
	hasMentions := slices.ContainsFunc(d.Sentences, func(s corpus.Sentence) bool { return len(s.Mentions) > 0 })
	if vote == 0 && hasMentions {
		vote = allVotes()
	}
	if vote > 0 || vote == 0 && d.dialect != corpus.Unified {
		d.includeEnds()
	}
}

// votesForIncludedEnds counts the mentions that fit if offsets include their end, less those that fit if they do not.
func (d *Document) votesForIncludedEnds() int {
	votes := 0
	for _, sentence := range d.Sentences {
		text := []rune(sentence.Text)
		for _, m := range sentence.Mentions {
			if spansHold(text, IncludingEnds(m.Spans), m.Text) {
				votes++
			}
			if spansHold(text, m.Spans, m.Text) {
				votes--
			}
		}
	}
	return votes
}

func (d *Document) includeEnds() {
	for _, sentence := range d.Sentences {
		for i := range sentence.Mentions {
			sentence.Mentions[i].Spans = IncludingEnds(sentence.Mentions[i].Spans)
		}
	}
}

// parseXML reads either dialect, with any number of documents. It leaves the spans as they are written.
// It tells take whether a document is alone in its file.
func parseXML(text string, walk xmlWalker, take func(d *Document, alone bool)) error {
	var doc *Document
	alone := true
	err := walk(text, func(e Element) error {
		switch e.Name {
		case "document":
			if doc != nil {
				alone = false
				take(doc, alone)
			}
			doc = &Document{SentenceDocument: corpus.SentenceDocument{ID: e.Attr("id"), Name: e.Attr("origId")}}
		case "sentence":
			if doc == nil {
				return errors.New("<sentence> is outside any <document>")
			}
			return doc.addSentence(e)
		case "entity", "pair", "interaction", "ddi":
			if doc == nil || len(doc.Sentences) == 0 {
				return fmt.Errorf("<%s> is outside any <sentence>", e.Name)
			}
			if e.Name == "entity" {
				return doc.addEntity(e)
			}
			doc.addRelation(e)
		default:
			if doc != nil {
				doc.addOtherElement(e)
			}
		}
		return nil
	})
	if err == nil && doc != nil {
		take(doc, alone)
	}
	return err
}

func (d *Document) addSentence(e Element) error {
	text, ok := e.lookup("text")
	if !ok {
		return errors.New("<sentence> has no text attribute")
	}
	d.Sentences = append(d.Sentences, corpus.Sentence{ID: e.Attr("id"), Text: text})
	return nil
}

func (d *Document) addEntity(e Element) error {
	d.noteOtherAttributes(e, "id", "charOffset", "type", "text", "label", "aliases", "origId", "seqId", "headOffset")
	mention := corpus.Mention{
		ID:      e.Attr("id"),
		Text:    e.Attr("text"),
		Type:    d.mentionType(e.Attr("type"), e.Attr("label")),
		Aliases: slices.Collect(strings.FieldsSeq(e.Attr("aliases"))),
	}
	// The DDI corpora part the spans of a mention with semicolons, BioInfer with commas.
	isSeparator := func(r rune) bool { return r == ';' || r == ',' }
	for part := range strings.FieldsFuncSeq(e.Attr("charOffset"), isSeparator) {
		start, end, _ := strings.Cut(part, "-")
		span, err := parsePossibleSpan(start, end)
		if err != nil {
			return fmt.Errorf("entity %s: %w", mention.ID, err)
		}
		mention.Spans = append(mention.Spans, span)
	}
	if mention.Spans == nil {
		return fmt.Errorf("entity %s has no charOffset", mention.ID)
	}
	sentence := &d.Sentences[len(d.Sentences)-1]
	sentence.Mentions = append(sentence.Mentions, mention)
	return nil
}

func (d *Document) addRelation(e Element) {
	known := []string{"id", "e1", "e2", "ddi", "interaction", "type", "label", "directed", "origId", "seqId"}
	r := RawRelation{
		Sentence: len(d.Sentences) - 1,
		E1:       e.Attr("e1"),
		E2:       e.Attr("e2"),
		Directed: strings.EqualFold(e.Attr("directed"), "true"),
	}
	flag, dialect := flagOf(e)
	flagged := dialect != ""
	for name, value := range e.Attributes() {
		if slices.Contains(known, name) {
			continue
		}
		if negates(name, value) {
			r.Negated = true
		}
		if !flagged && isFlag(name, value) {
			flag = strconv.FormatBool(saysYes(value))
			flagged = true
			known = append(known, name)
		}
	}
	d.noteOtherAttributes(e, known...)
	if e.Name == "pair" {
		r.PairID = e.Attr("id")
		r.Listed = true
		d.dialect = cmp.Or(dialect, d.dialect)
	}
	typeField, labelField := e.Attr("type"), e.Attr("label")
	switch {
	case !flagged && strings.TrimSpace(typeField+labelField) != "":
		d.addLabelled(r, typeField, labelField)
	case !flagged && !r.Listed, corpus.IsRelationWord(flag):
		d.addLabelled(r, string(corpus.Untyped), typeField, labelField)
	default:
		r.Unlabelled = !corpus.IsNoRelationWord(flag)
		d.addLabelled(r)
	}
}

// flagOf returns the attribute that says whether a pair is related, and the dialect that it shows, if there is one.
func flagOf(e Element) (string, corpus.Dialect) {
	if flag, ok := e.lookup("ddi"); ok {
		return flag, corpus.SemEval
	}
	if flag, ok := e.lookup("interaction"); ok {
		return flag, corpus.Unified
	}
	return "", ""
}

// addOtherElement takes an element that neither dialect has.
func (d *Document) addOtherElement(e Element) {
	if e.Name == "relation" && e.Attr("e1") != "" && len(d.Sentences) > 0 {
		d.addRelation(e)
	} else if len(e.attributes) > 0 && e.Depth > 0 { // the others only hold elements
		d.noteUnread(fmt.Sprintf("the element <%.40s>", e.Name))
	}
}

func (d *Document) noteOtherAttributes(e Element, known ...string) {
	for name, value := range e.Attributes() {
		isKnown := slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(other, name) })
		if value != "" && !isKnown {
			d.noteUnread(fmt.Sprintf("the attribute %.40q of <%s>", name, e.Name))
		}
	}
}
