package plaintext

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file finds where punctuation ends a sentence.

const (
	numbers = `\d{1,3}(?:[,;–-] ?\d{1,3})*`
	// pages follow a citation in Wikipedia: "[12]: 45".
	pages = `(?:: ?\d{1,4}(?:[,–-] ?\d{1,4})*)?`
	// citation is a mark that nothing else looks like: "[1, 2]", "[note 3]", "(4)", "⁵", "†".
	citation = `[,–-]? ?\[\^?` + numbers + `\]` + pages + `|\[[^\[\]]{1,30}\]|\([^()]{0,40}\d\)|\^` + numbers +
		`| ?[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]*|[*†‡§]`
)

var (
	// A stop is followed by its closing quotes, and then by citations or by bare numbers that may be some.
	stop = regexp.MustCompile(`[.?!]+[)\]"'”’_]*(?:((?:` + citation + `)+)|(` + numbers + `))?|[•▪●]`)

	// A lowerCaseName takes no capital at a sentence's start: β-blockers, l-dopa, beta-blockers, p53, mTOR, 5-HT.
	lowerCaseName = regexp.MustCompile(`^(?:\p{Greek}|(?:[a-z]|alpha|beta|gamma|mu|cis|trans)-|[a-z]+[\p{Lu}\d]` +
		`|\d[\d,]*-(?:\p{Lu}|\pL{6}))`)
	units = regexp.MustCompile(`^μ(?:g|l|L|m|M|mol)\b`)
	year  = regexp.MustCompile(`^(?:19|20)\d\d$`)

	// shortForms may or may not end a sentence, so the next word's case decides.
	shortForms = wordSet("etc sp spp subsp var resp conc incl max min hr hrs wk wt vol inj tab tabs cap caps " +
		"mg mcg ml kg inc ltd co ref refs suppl admin equiv")
)

// sentenceEnds lists the offsets at which the sentences of one unwrapped block end.
func sentenceEnds(block string) []int {
	var ends []int
	for _, match := range stop.FindAllStringSubmatchIndex(block, -1) {
		start, end := match[0], match[1]
		p := punctuation{before: block[:start], marks: block[start:end], after: block[end:]}
		p.cited, p.numbered = match[2] >= 0, match[4] >= 0
		if bullet.MatchString(p.marks) {
			ends = append(ends, start)
		} else if p.endsSentence() {
			ends = append(ends, end)
		}
	}
	return append(ends, len(block))
}

// hasStop reports whether a sentence ends within the line or with it.
func hasStop(line string) bool { return len(sentenceEnds(line+" Next")) > 1 }

// A punctuation is a match of stop, and the text around it.
type punctuation struct {
	before, marks, after string
	// cited says that the marks end in citations, and numbered that they end in bare numbers.
	cited, numbered bool
}

func (p punctuation) endsSentence() bool {
	word := lastToken(p.before)
	next := strings.TrimLeftFunc(p.after, unicode.IsSpace)
	switch {
	case p.marks[0] == '.' && corpus.IsAbbreviation(word+"."):
		// "et al.[1] Rifampin" has had all that its abbreviation needs.
		return word == "al" && (p.cited || p.numbered) && capitalized(next)
	case word == p.before && numbering.MatchString(word+". Item"):
		return false
	case next == "|": // only the edge of a table is left
		return false
	case p.numbered && isWholeNumber(p.before):
		return false
	case next == p.after:
		return capitalized(next) && (p.cited || endsInWord(p.before))
	}
	initial, _ := utf8.DecodeRuneInString(next)
	if !unicode.IsLower(initial) {
		return true
	}
	if lowerCaseName.MatchString(next) && !units.MatchString(next) {
		return !strings.Contains(word, ".") || p.cited
	}
	// Some people type no capitals.
	plainStop := p.marks == "." || p.cited || p.numbered
	first := leadingRun(next)
	return plainStop && !abbreviated(word+".") && !linkWords[first] && !verbs[first]
}

// abbreviated reports whether the word's full stop may be its own: "E.", "b.i.d.", "spp.".
func abbreviated(word string) bool {
	bare, found := strings.CutSuffix(strings.ToLower(strings.TrimLeft(word, "([")), ".")
	if !found {
		return false
	}
	initials := utf8.RuneCountInString(trailingRun(bare)) == 1 && !strings.ContainsFunc(bare, unicode.IsDigit)
	return initials || shortForms[trailingRun(bare)] || corpus.IsAbbreviation(word)
}

// isWholeNumber reports whether digits after a point here are decimals. After "CYP3A4" or a year they are not.
func isWholeNumber(before string) bool {
	run := trailingRun(before)
	if run == "" {
		last, _ := utf8.DecodeLastRuneInString(before)
		return !strings.ContainsRune(`)]%"”`, last)
	}
	return !strings.ContainsFunc(run, unicode.IsLetter) && !year.MatchString(run)
}

// endsInWord is false after an initial, as in "J.Smith".
func endsInWord(before string) bool {
	return len(trailingRun(before)) > 2 || strings.HasSuffix(before, ")")
}

// lastToken is what follows the last space. It looks no further back than a word can be long.
func lastToken(chars string) string {
	const longest = 100
	chars = chars[max(0, len(chars)-longest):]
	return chars[strings.LastIndexAny(chars, " \t")+1:]
}

// capitalized reports whether chars begin with a capital and a small letter.
func capitalized(chars string) bool {
	first, size := utf8.DecodeRuneInString(chars)
	second, _ := utf8.DecodeRuneInString(chars[size:])
	return unicode.IsUpper(first) && unicode.IsLower(second)
}
