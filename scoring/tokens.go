package scoring

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// tokenAnswers are a run's tagged tokens, which any tokenizer may have cut.
type tokenAnswers struct {
	sentences map[int32]*taggedSentence
	// current is the sentence that a file with no ids has come to.
	current int32
	// listsOutside says that the file has tokens outside mentions too, and so should have them all.
	listsOutside bool
}

type taggedSentence struct {
	text []rune
	// next is where the next token is looked for.
	next int
	// lost is set by a token that does not match, after which the others cannot be placed.
	lost bool
	// tokens are those in mentions.
	tokens map[corpus.Span]token
}

type token struct {
	at runfile.Place
	corpus.Span
	tag     runfile.Tag
	label   string
	isPiece bool
}

func (r *reading) tagged(position int32) *taggedSentence {
	if r.tokens.sentences == nil {
		r.tokens.sentences = map[int32]*taggedSentence{}
	}
	if r.tokens.sentences[position] == nil {
		r.tokens.sentences[position] = &taggedSentence{
			text:   []rune(r.index.sentences[position].Text),
			tokens: map[corpus.Span]token{},
		}
	}
	return r.tokens.sentences[position]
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

// addTokenByText finds a token by its text: where the file says, or else after the last one.
func (r *reading) addTokenByText(position int32, m runfile.Mention) {
	s := r.tagged(position)
	if s.lost || withoutSpaces(m.Text) == "" && m.Tag == runfile.Outside {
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
	s := r.tagged(position)
	if m.Tag == runfile.Outside {
		r.tokens.listsOutside = r.tokens.listsOutside || s.next > 0
		return
	}
	next := token{m.At, m.Spans[0], m.Tag, m.Type, strings.HasPrefix(m.Text, wordPiece)}
	switch earlier, seen := s.tokens[next.Span]; {
	case seen && earlier.tag == next.tag && earlier.label == next.label:
		r.repeated++
	case seen:
		r.Add(m.At, "this token has another tag on %s; keep one tag for each token", earlier.at)
	case len(s.tokens) > len(s.text):
		r.Add(m.At, "sentence %s has more tagged tokens than characters",
			runfile.Quoted(r.index.sentences[position].ID))
	default:
		s.tokens[next.Span] = next
	}
}

// continues reads tags as conlleval does, so an I may begin a mention. A piece of a word always goes on with it.
func (s *taggedSentence) continues(last, next token) bool {
	if last.label != next.label || next.Start < last.End || s.skipSpaces(last.End) < next.Start {
		return false
	}
	isOpen := last.tag == runfile.Begin || last.tag == runfile.Inside
	if isOpen && (next.tag == runfile.Inside || next.tag == runfile.End) {
		return true
	}
	return next.isPiece && next.Start == last.End
}

// joinTokens makes mentions of the tagged tokens.
func (r *reading) joinTokens() {
	for _, position := range slices.Sorted(maps.Keys(r.tokens.sentences)) {
		s := r.tokens.sentences[position]
		var mentions []runfile.Mention
		var last token
		for i, span := range slices.SortedFunc(maps.Keys(s.tokens), corpus.Span.Compare) {
			next := s.tokens[span]
			if i > 0 && s.continues(last, next) {
				mentions[len(mentions)-1].Spans[0].End = next.End
			} else {
				mention := runfile.Mention{At: next.at, Spans: []corpus.Span{span}, Type: next.label}
				mentions = append(mentions, mention)
			}
			last = next
		}
		for _, m := range mentions {
			r.keepMention(position, m)
		}
	}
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
