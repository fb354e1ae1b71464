package scoring

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// tokenAnswers are a run's tagged tokens, which any tokenizer may have cut.
type tokenAnswers struct {
	sentences map[int32]*taggedSentence
	// inMentions are the tokens that are not outside them.
	inMentions map[tokenKey]token
	// spelled are the sentences that have their text, and characters how long they are together.
	spelled    []*taggedSentence
	characters int
	last       *taggedSentence
	// current is the sentence that a file with no ids has come to.
	current int32
	// listsOutside says that the file has tokens outside mentions too, and so should have them all.
	listsOutside bool
}

type taggedSentence struct {
	// text is nil while it is not needed, as it takes four bytes a character.
	text []rune
	// next is where the next token is looked for.
	next int
	// lost is set by a token that does not match, after which the others cannot be placed.
	lost bool
	// tokens counts those in mentions.
	tokens int
}

// A tokenKey is the position of a sentence, and a span in it.
type tokenKey struct {
	position int32
	corpus.Span
}

func (k tokenKey) compare(other tokenKey) int {
	return cmp.Or(cmp.Compare(k.position, other.position), k.Compare(other.Span))
}

type token struct {
	at place
	corpus.Span
	label   string
	tag     format.Tag
	isPiece bool
}

// maxSpelled is how many characters of sentences a reading holds at once.
const maxSpelled = 1 << 20

// tagged returns a sentence with its text, which the next call leaves in place.
func (r *reading) tagged(position int32) *taggedSentence {
	all := &r.tokens
	if all.sentences == nil {
		all.sentences, all.inMentions = map[int32]*taggedSentence{}, map[tokenKey]token{}
	}
	s := all.sentences[position]
	if s == nil {
		s = &taggedSentence{}
		all.sentences[position] = s
	}
	if s.text == nil {
		all.makeRoom()
		s.text = []rune(r.index.sentences[position].Text)
		all.spelled = append(all.spelled, s)
		all.characters += len(s.text)
	}
	all.last = s
	return s
}

// makeRoom drops the texts of all sentences but the last one used, if they are too many.
func (all *tokenAnswers) makeRoom() {
	if all.characters <= maxSpelled {
		return
	}
	for _, s := range all.spelled {
		if s != all.last {
			s.text = nil
		}
	}
	all.spelled, all.characters = append(all.spelled[:0], all.last), len(all.last.text)
}

// skipSpaces returns the first offset from start on that is no space.
func (s *taggedSentence) skipSpaces(start int) int {
	for start < len(s.text) && isInvisible(s.text[start]) {
		start++
	}
	return start
}

func (s *taggedSentence) isDone() bool { return s.skipSpaces(s.next) >= len(s.text) }

// match finds a token at start, in any letter case.
func (s *taggedSentence) match(start int, text string) (corpus.Span, bool) {
	span := corpus.Span{Start: s.skipSpaces(start), End: start}
	for _, r := range withoutSpaces(text) {
		span.End = s.skipSpaces(span.End)
		if span.End >= len(s.text) || unicode.ToLower(s.text[span.End]) != unicode.ToLower(r) {
			if piece, ok := strings.CutPrefix(text, wordPiece); ok && piece != "" && piece[0] != '#' {
				return s.match(start, piece)
			}
			return span, false
		}
		span.End++
	}
	return span, true
}

// addTokenWithoutID takes a token of a file with no ids, which must spell the split's sentences in order.
func (r *reading) addTokenWithoutID(m runfile.Mention) {
	for int(r.tokens.current)+1 < len(r.index.sentences) && r.tagged(r.tokens.current).isDone() {
		r.tokens.current++
	}
	m.Start = -1 // its number may count through a whole document
	if len(r.index.sentences) > 0 {
		r.addTokenByText(r.tokens.current, m)
	}
}

// addTokenOfDocument takes a token that names only its document, whose tokens must come in order.
func (r *reading) addTokenOfDocument(doc indexedDocument, m runfile.Mention) {
	last := doc.firstSentence + int32(len(doc.Bounds)) - 1
	if r.tokens.current < doc.firstSentence || r.tokens.current > last {
		r.tokens.current = doc.firstSentence
	}
	for r.tokens.current < last && r.tagged(r.tokens.current).isDone() {
		r.tokens.current++
	}
	if m.Start >= doc.Bounds[0].Start && !r.tokens.listsOutside {
		position, spans := doc.place([]corpus.Span{{Start: m.Start, End: m.Start}})
		r.tokens.current, m.Start = position, spans[0].Start
	} else {
		m.Start = -1
	}
	r.addTokenByText(r.tokens.current, m)
}

// addTokenByText finds a token by its text: where the file says, or else after the last one.
func (r *reading) addTokenByText(position int32, m runfile.Mention) {
	s := r.tagged(position)
	if s.lost || withoutSpaces(m.Text) == "" && m.Tag == format.Outside {
		return
	}
	// A file that lists every token needs no numbers, and its numbers may count something else.
	first := max(m.Start, s.next)
	if r.tokens.listsOutside {
		first = s.next
	}
	for _, start := range [...]int{first, s.next, m.Start} {
		if start < 0 {
			continue
		}
		if span, ok := s.match(start, m.Text); ok && span.Start < span.End {
			s.next = max(s.next, span.End)
			m.Spans = []corpus.Span{span}
			r.addToken(position, m)
			return
		}
	}
	s.lost = true
	id := runfile.Quoted(r.index.sentences[position].ID)
	if s.isDone() {
		r.Add(m.At, "the token %s is past the end of sentence %s; tag the tokens of the %s split, in order",
			runfile.Quoted(m.Text), id, r.blind.Name())
		return
	}
	r.Add(m.At, "the token %s does not match sentence %s, which goes on %s; "+
		"tag the tokens of the %s split, in order, and leave none out",
		runfile.Quoted(m.Text), id, runfile.Quoted(s.text[s.skipSpaces(s.next):]), r.blind.Name())
}

func (r *reading) addToken(position int32, m runfile.Mention) {
	r.lines++
	r.covered[r.index.sentences[position].document] = true
	s := r.tagged(position)
	if m.Tag == format.Outside {
		r.tokens.listsOutside = r.tokens.listsOutside || s.next > 0
		return
	}
	next := token{r.shorten(m.At), m.Spans[0], m.Type, m.Tag, strings.HasPrefix(m.Text, wordPiece)}
	key := tokenKey{position, next.Span}
	switch earlier, seen := r.tokens.inMentions[key]; {
	case seen && earlier.tag == next.tag && earlier.label == next.label:
		r.repeated++
	case seen:
		r.Add(m.At, "this token has another tag on %s; keep one tag for each token", r.placeOf(earlier.at))
	case s.tokens > len(s.text):
		r.Add(m.At, "sentence %s has more tagged tokens than characters",
			runfile.Quoted(r.index.sentences[position].ID))
	default:
		r.tokens.inMentions[key] = next
		s.tokens++
	}
}

// isContinuedBy reads tags as conlleval does, so an I may begin a mention.
func (t token) isContinuedBy(next token) bool {
	return t.label == next.label && t.tag.Continues(next.tag)
}

// continues reports whether two tokens of the sentence are of one mention. A piece of a word always goes on with it.
func (s *taggedSentence) continues(last, next token) bool {
	if last.label != next.label || next.Start < last.End || s.skipSpaces(last.End) < next.Start {
		return false
	}
	return last.isContinuedBy(next) || next.isPiece && next.Start == last.End
}

// A taggedMention is the tokens that have been joined so far.
type taggedMention struct {
	runfile.Mention
	// position is that of the sentence in which it starts, and lastPosition that of its last token's.
	position, lastPosition int32
	last                   token
}

// goesOn reports whether a token of the sentence at a position belongs to the mention.
// In running text a mention may cross a cut.
func (r *reading) goesOn(m *taggedMention, position int32, next token) bool {
	s := r.tagged(position)
	if position == m.lastPosition {
		return s.continues(m.last, next)
	}
	if !r.task.RunningText || position != m.lastPosition+1 || r.index.sentences[position].inDocument == 0 {
		return false
	}
	before := r.tagged(m.lastPosition)
	areAdjacent := before.skipSpaces(m.last.End) >= len(before.text) && next.Start <= s.skipSpaces(0)
	return areAdjacent && m.last.isContinuedBy(next)
}

// joinTokens makes mentions of the tagged tokens.
func (r *reading) joinTokens() {
	var m *taggedMention
	for _, key := range slices.SortedFunc(maps.Keys(r.tokens.inMentions), tokenKey.compare) {
		next := r.tokens.inMentions[key]
		if m != nil && !r.goesOn(m, key.position, next) {
			r.keepMention(m.position, m.Mention)
			m = nil
		}
		if m == nil {
			first := runfile.Mention{At: r.placeOf(next.at), Spans: []corpus.Span{next.Span}, Type: next.label}
			m = &taggedMention{Mention: first, position: key.position}
		}
		m.last, m.lastPosition = next, key.position
		m.Spans[0].End = next.End + r.index.sentenceStart(key.position) - r.index.sentenceStart(m.position)
	}
	if m != nil {
		r.keepMention(m.position, m.Mention)
	}
	r.tokens.inMentions = nil
}

// sentenceStart is the offset in its document of the sentence at a position.
func (x *index) sentenceStart(position int32) int {
	sentence := &x.sentences[position]
	return x.documents[sentence.document].Bounds[sentence.inDocument].Start
}

func (r *reading) noticeUntagged() {
	if !r.tokens.listsOutside {
		return
	}
	untagged := 0
	for position := range r.index.sentences {
		if !r.tagged(int32(position)).isDone() {
			untagged++
		}
	}
	if untagged > 0 {
		r.notice("No tags for all or the end of %d of the %d sentences: these count as having no mention there.",
			untagged, len(r.index.sentences))
		r.warn("The file lacks tokens of %s, so it may be cut short.", runfile.Plural(untagged, "sentence"))
	}
}
