package plaintext

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// A gapAfterHyphen may be inside a word. It can hold a line break, and a mail's quoting after that.
	gapAfterHyphen = regexp.MustCompile(`[-\x{ad}](?:[ \t]*\n[ \t>]*| )|\x{ad}`)

	greekLetters = wordSet("alpha beta gamma delta kappa omega")
	// conjunctions follow a hyphen that is left hanging, as in "alpha- and beta-blockers".
	conjunctions = wordSet("and or nor to")
)

// A hyphenation is a hyphen and the gap after it, from start to end, between two runs of letters or digits.
type hyphenation struct {
	start, end  int
	left, right string
}

// mendWords joins the words that a line's end broke, and drops all soft hyphens.
func mendWords(t text, known func(string) bool) text {
	found := findHyphenations(t.chars)
	own := wholeWords(t.chars, found)
	isWord := func(word string) bool {
		word = strings.ToLower(word)
		return own[word] || known(word)
	}
	var mended builder
	at := 0
	for _, h := range found {
		mended.add(t.slice(at, h.start))
		mended.add(h.remainder(t.slice(h.start, h.end), isWord))
		at = h.end
	}
	mended.add(t.slice(at, len(t.chars)))
	return mended.text()
}

func findHyphenations(chars string) []hyphenation {
	var found []hyphenation
	for _, match := range gapAfterHyphen.FindAllStringIndex(chars, -1) {
		start, end := match[0], match[1]
		found = append(found, hyphenation{start, end, trailingRun(chars[:start]), leadingRun(chars[end:])})
	}
	return found
}

// wholeWords lists the text's own words in lower case, without those that may be fragments.
func wholeWords(chars string, found []hyphenation) map[string]bool {
	masked := []byte(chars)
	for _, h := range found {
		clear(masked[h.start-len(h.left) : h.end+len(h.right)])
	}
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(string(masked), outsideWord) {
		words[strings.ToLower(word)] = true
	}
	return words
}

// remainder returns what stays of the hyphen and its gap.
func (h hyphenation) remainder(written text, isWord func(string) bool) text {
	soft := strings.HasPrefix(written.chars, softHyphen)
	if soft {
		written = written.slice(len(softHyphen), len(written.chars))
	}
	switch {
	case h.left == "" || h.right == "":
		return written
	case h.spellsWord(isWord):
		return text{}
	case !strings.Contains(written.chars, "\n"):
		return written
	case soft:
		return text{}
	case conjunctions[h.right]:
		return written
	case !h.couldBeOneWord() || h.isCompound(isWord):
		return written.slice(0, len("-"))
	}
	return text{}
}

// spellsWord reports whether the two parts make a known word. "beta-methasone" does, and
// "beta-blockers" does not, although some write it as one.
func (h hyphenation) spellsWord(isWord func(string) bool) bool {
	if greekLetters[strings.ToLower(h.left)] && isWord(h.right) {
		return false
	}
	return h.couldBeOneWord() && isWord(h.left+h.right)
}

// couldBeOneWord is false where no typesetter would break a word: "5-HT", "β-lactam", "HMG-CoA", "anti-HIV".
func (h hyphenation) couldBeOneWord() bool {
	if utf8.RuneCountInString(h.left) < 2 || strings.ContainsFunc(h.left+h.right, unicode.IsDigit) {
		return false
	}
	_, firstSize := utf8.DecodeRuneInString(h.left)
	rest := h.left[firstSize:] + h.right
	return rest == strings.ToLower(rest) || rest == strings.ToUpper(rest)
}

// isCompound knows "beta-blockers", "potassium-sparing", and "NAME-treated" for any name.
func (h hyphenation) isCompound(isWord func(string) bool) bool {
	if greekLetters[strings.ToLower(h.left)] {
		return true
	}
	participle := strings.HasSuffix(h.right, "ed") || strings.HasSuffix(h.right, "ing")
	return len(h.right) > 3 && isWord(h.right) && (participle || isWord(h.left))
}

func inWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }

func outsideWord(r rune) bool { return !inWord(r) }

func leadingRun(chars string) string {
	return chars[:len(chars)-len(strings.TrimLeftFunc(chars, inWord))]
}

func trailingRun(chars string) string { return chars[len(strings.TrimRightFunc(chars, inWord)):] }
