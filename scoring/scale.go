package scoring

import (
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// A Scale weighs a split's download as a system would fill it in, to set the limits on its runs.
// It rounds up, and looks at nothing that the task does not give, so the limits tell nothing of the gold.
type Scale struct {
	task corpus.Task
	// label is the most bytes that an answer takes.
	label int
	// markup is in the bytes of the heaviest format that has each thing once, and rows in those of TSV.
	markup, rows int
	// records counts lines or tags, in the format that has most.
	records         int
	documents, text int
}

// The bytes that the heaviest format spends on a thing beside its ids and text, and the tags.
type overhead struct{ sentence, mention, relation, tags int }

var (
	xmlOverhead  = overhead{sentence: 110, mention: 70, relation: 60, tags: 1}
	biocOverhead = overhead{sentence: 200, mention: 300, relation: 330, tags: 10}
)

// Where a run must find them, it is taken to find a mention and a relation in so many tokens.
const (
	tokensPerMention  = 5
	tokensPerRelation = 10
)

// NewScale returns a scale with nothing on it.
func NewScale(task corpus.Task) *Scale {
	longest := 0
	for _, names := range [][]string{task.Types, task.MentionTypes} {
		for _, name := range names {
			longest = max(longest, escapedLength(name))
		}
	}
	return &Scale{task: task, label: longest + len(` interaction="false" type=""`)}
}

// MaxRunBytes is the most that a new run on a split may weigh.
func MaxRunBytes(task corpus.Task, split corpus.View) int64 {
	scale := NewScale(task)
	for i := range split.Len() {
		document, _ := split.At(i)
		scale.Add(document)
	}
	return scale.MaxBytes()
}

// Add puts a document on the scale.
func (s *Scale) Add(doc *corpus.Document) {
	const ofDocument, ofSentenceID = 500, 2
	each := xmlOverhead
	if s.task.RunningText || s.task.AnyPair || !s.task.Kind.GivesMentions() && s.task.Kind != corpus.Entities {
		each = biocOverhead
	}
	names := escapedLength(doc.ID) + escapedLength(doc.Name) + escapedLength(doc.Source)
	s.documents++
	s.text += len(doc.Text)
	s.markup += ofDocument + names + escapedLength(doc.Text)
	s.records += (1 + len(doc.Bounds)) * (1 + each.tags)
	texts := doc.SentenceTexts()
	for i, bounds := range doc.Bounds {
		s.markup += each.sentence + names + ofSentenceID*escapedLength(bounds.ID)
		if !s.task.Kind.GivesMentions() {
			s.addFindings(each, escapedLength(bounds.ID), texts[i])
		}
	}
	if s.task.GivesMentions() {
		s.addMentions(each, doc)
	}
	if s.task.Kind.GivesMentions() {
		s.addPairs(each, doc, texts)
	}
}

func (s *Scale) addMentions(each overhead, doc *corpus.Document) {
	const ofSpan = 30
	for _, m := range doc.Mentions {
		s.markup += each.mention + escapedLength(m.ID) + escapedLength(m.Text) + len(m.Type) + ofSpan*len(m.Spans)
		for _, ids := range [][]string{m.Concepts, m.Aliases} {
			for _, id := range ids {
				s.markup += escapedLength(id) + len(`"",`)
			}
		}
		s.records += each.tags + 1 + len(m.Spans)
	}
}

func (s *Scale) addPairs(each overhead, doc *corpus.Document, texts []string) {
	for _, pair := range doc.Pairs {
		e1, e2 := &doc.Mentions[pair.E1], &doc.Mentions[pair.E2]
		s.markup += each.relation + s.label + len(pair.ID) + len(e1.ID) + len(e2.ID)
		s.rows += len(pair.ID) + len(texts[e1.Sentence]) + len(e1.Type) + len(e2.Type) + s.label
	}
	s.records += each.tags * len(doc.Pairs)
}

// addFindings weighs the tags of a sentence's tokens, and what a run may find among them.
func (s *Scale) addFindings(each overhead, idLength int, text string) {
	const ofToken, ofName = 10, 40
	tokens := countTokens(text)
	mentions, relations := (tokens+tokensPerMention-1)/tokensPerMention, 0
	if s.task.Kind.AsksRelations() {
		relations = (tokens + tokensPerRelation - 1) / tokensPerRelation
	}
	s.markup += mentions*(each.mention+s.label+idLength+ofName) + relations*(each.relation+s.label+2*idLength)
	s.records += (mentions + relations) * each.tags
	if s.task.Kind == corpus.Entities {
		s.rows += len(text) + tokens*(idLength+ofToken) + mentions*s.label
		s.records += tokens
	}
}

// countTokens takes each word, each number and each other sign for one.
func countTokens(text string) (tokens int) {
	wasLetter, wasDigit := false, false
	for _, r := range text {
		isLetter, isDigit := unicode.IsLetter(r), unicode.IsDigit(r)
		if goesOn := isLetter && wasLetter || isDigit && wasDigit; !goesOn && !unicode.IsSpace(r) {
			tokens++
		}
		wasLetter, wasDigit = isLetter, isDigit
	}
	return tokens
}

// escapedLength is the most bytes that a text takes in XML or JSON.
func escapedLength(text string) int {
	length := len(text)
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\'' || c == '&' || c == '<' || c == '>' || c == '\\' {
			length += len(`\u0000`) - 1
		}
	}
	return length
}

// Weight is in bytes, of the heaviest format.
func (s *Scale) Weight() int64 { return int64(max(s.markup, s.rows)) }

// MaxBytes is the most that a run may weigh, packed or unpacked: twice the download, in whole MiB.
func (s *Scale) MaxBytes() int64 {
	const mib = 1 << 20
	twice := 2 * s.Weight()
	return max((twice+mib-1)/mib*mib, runfile.LeastBytes)
}

// limits are those on a file that may have so many bytes.
func (s *Scale) limits(bytes int64) runfile.Limits {
	const filesPerDocument, bytesPerField = 4, 8
	return runfile.Limits{
		Bytes:   bytes,
		Records: max(2*s.records, runfile.LeastRecords),
		Fields:  max(int(s.MaxBytes()/bytesPerField), 10*s.records, runfile.LeastFields),
		Files:   max(2*filesPerDocument*s.documents, runfile.LeastFiles),
	}
}

// mostFindings raises a limit on concepts or relations, where the text is so long that its gold could pass that.
func (s *Scale) mostFindings(least int) int {
	const bytesPerFinding = 64
	return max(least, s.text/bytesPerFinding)
}
