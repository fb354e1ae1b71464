package wordpiece

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A character is one of the normalized text.
type character struct {
	value rune
	// origin is the index of the character of the given text that it came from.
	origin int
}

// han is the characters that Hugging Face's tokenizer takes as Chinese.
var han = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func (s Settings) normalize(text string) []character {
	normal := make([]character, 0, len(text))
	for origin, r := range []rune(text) {
		switch {
		case isDropped(r):
		case s.SplitChinese && unicode.Is(han, r):
			normal = append(normal, character{' ', origin})
			normal = s.appendStripped(normal, character{r, origin})
			normal = append(normal, character{' ', origin})
		default:
			normal = s.appendStripped(normal, character{r, origin})
		}
	}
	return normal
}

func (s Settings) appendStripped(normal []character, c character) []character {
	if !s.StripAccents || c.value < utf8.RuneSelf {
		return s.appendCased(normal, c)
	}
	for _, part := range norm.NFD.String(string(c.value)) {
		if !unicode.Is(unicode.Mn, part) {
			normal = s.appendCased(normal, character{part, c.origin})
		}
	}
	return normal
}

func (s Settings) appendCased(normal []character, c character) []character {
	if !s.Lowercase {
		return append(normal, c)
	}
	// This is the one letter whose lower case is two characters.
	if c.value == 'İ' {
		return append(normal, character{'i', c.origin}, character{'\u0307', c.origin})
	}
	return append(normal, character{unicode.ToLower(c.value), c.origin})
}

// words cuts at white space, and makes each punctuation mark a word.
func words(text []character) iter.Seq[[]character] {
	return func(yield func([]character) bool) {
		for len(text) > 0 {
			length := 1
			for inWord(text[0].value) && length < len(text) && inWord(text[length].value) {
				length++
			}
			if !unicode.IsSpace(text[0].value) && !yield(text[:length]) {
				return
			}
			text = text[length:]
		}
	}
}

// Hugging Face's tokenizer has older tables than Go. So a few hundred marks and signs, nearly all of rare scripts and
// added since Unicode 8, are letters there and not here.

// isDropped tells the characters that vanish without parting their neighbours.
func isDropped(r rune) bool {
	if r == '\t' || r == '\n' || r == '\r' {
		return false
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

// inWord is false for white space and punctuation, which to BERT includes ASCII's symbols, such as + and $.
func inWord(r rune) bool {
	if r < utf8.RuneSelf && unicode.IsSymbol(r) {
		return false
	}
	return !unicode.IsSpace(r) && !unicode.IsPunct(r)
}
