package plaintext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file tells a line that was wrapped from one that its writer ended.

var (
	// bullet opens an item of a list. Word's bullets come out of a PDF as private-use characters.
	bullet = regexp.MustCompile(`^(?:[-*+–—o]\s|[•◦‣⁃∙·▪▫■□●○◆➢►→✓\p{Co}]|-\pL)\s*`)
	// numbering opens a numbered item or section: "1.", "(b)", "iv)", "7.1 Warfarin".
	numbering = regexp.MustCompile(
		`^(?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s+|\d{1,2}(?:\.\d{1,2})+\.?\s+\p{Lu}\pL\pL)`)
	// standalone is a Markdown heading, a bold line, a rule or a table's row.
	standalone = regexp.MustCompile(`^(?:#{1,6}\s|\||[-=_*]{3,}$|\*\*[^*]+\*\*:?$)`)

	// linkWords stand inside a sentence, with something on either side.
	linkWords = wordSet(`and or nor but of with without to by for from on in into at as than that which who whose
		between during via versus plus is are was were be been has have had may might can could should must will would`)
	// leadingWords need something after them.
	leadingWords = wordSet(`a an the their its both either neither other such if when while whereas because although
		after before including concomitant concurrent oral intravenous`)
	// verbs mostly have a subject before them and an object after them.
	verbs = wordSet(`take takes taking receive receives receiving received given using containing inhibit inhibits
		induce induces increase increases decrease decreases reduce reduces raise raises lower lowers enhance enhances
		potentiate potentiates affect affects alter alters displace displaces interact interacts`)
	// openers begin a sentence when they have a capital.
	openers = wordSet("The This These There It In If When While Although Because However Do Avoid Use We No")
)

// A line is one of the text's, without its indentation.
type line struct {
	text
	indent, width int
	words         []string
}

// splitBlocks cuts text wherever its layout ends a sentence, and unwraps the lines in between.
func splitBlocks(t text) []text {
	lines := splitLines(t)
	wrapped := findWrapped(lines)
	var blocks []text
	block := &builder{}
	for i, l := range lines {
		block.add(l.text)
		if wrapped[i] {
			block.addFor(l.origins[len(l.origins)-1]+1, " ")
		} else {
			blocks = append(blocks, block.text())
			block = &builder{}
		}
	}
	return blocks
}

func splitLines(t text) []line {
	var lines []line
	start := 0
	for chars := range strings.Lines(t.chars) {
		// A mail's quoting counts as indentation.
		indent := len(chars) - len(strings.TrimLeft(chars, " \t>"))
		content := t.slice(start+indent, start+len(chars)).trim()
		width := utf8.RuneCountInString(content.chars)
		lines = append(lines, line{content, indent, width, strings.Fields(content.chars)})
		start += len(chars)
	}
	return lines
}

// findWrapped says for each line whether the next one carries it on.
func findWrapped(lines []line) []bool {
	wrapped := make([]bool, len(lines))
	margin := findMargin(lines)
	stopAhead := false
	for i := len(lines) - 2; i >= 0; i-- {
		next := lines[i+1]
		stopAhead = hasStop(next.chars) || wrapped[i+1] && stopAhead
		wrapped[i] = lineBreak{lines[i], next}.isWrap(margin, stopAhead)
	}
	return wrapped
}

// findMargin is the median width of the lines that are plainly wrapped, or 0 if there is none.
func findMargin(lines []line) int {
	var widths []int
	for i := 1; i < len(lines); i++ {
		b := lineBreak{lines[i-1], lines[i]}
		if !b.setByLayout() &&
			(b.splitsPhrase() || b.lowerCaseFollows() && hasStop(b.after.chars) && !b.endsShortHeading()) {
			widths = append(widths, b.before.width)
		}
	}
	if len(widths) == 0 {
		return 0
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

type lineBreak struct{ before, after line }

// isWrap weighs the signs, the surest first. stopAhead says that a full stop will end what follows.
// In doubt it says no: two statements that are read as one yield interactions that neither makes.
func (b lineBreak) isWrap(margin int, stopAhead bool) bool {
	if b.setByLayout() {
		return false
	}
	last, first := b.lastWord(), b.firstWord()
	full := b.reaches(margin)
	switch {
	case b.splitsPhrase() || abbreviated(last):
		return true
	case openers[first]:
		return false
	case stopAhead && verbs[last]:
		return true
	case (len(b.before.words) == 1 || b.endsShortHeading()) && !full:
		return false
	case b.lowerCaseFollows():
		return stopAhead || full || b.hangs() || b.before.opensSentence()
	case !stopAhead || b.endsHeading():
		return false
	case capitalized(first):
		return full
	}
	// An acronym or a name such as β-blockers looks the same at a sentence's start as within it.
	const narrowestPage = 50
	return full || margin == 0 && b.before.width >= narrowestPage && b.reaches(max(b.before.width, b.after.width))
}

// setByLayout is true beside a blank line, a heading or a table's row, and before an item of a list.
func (b lineBreak) setByLayout() bool {
	if b.before.standsAlone() || b.after.standsAlone() || bullet.MatchString(b.after.chars) {
		return true
	}
	if b.before.hasColumns() && b.after.hasColumns() {
		return true
	}
	return numbering.MatchString(b.after.chars) && !b.before.leavesBracketOpen()
}

// splitsPhrase reports whether the words on either side of the break need each other.
func (b lineBreak) splitsPhrase() bool {
	last, first := b.lastWord(), b.firstWord()
	if len(last) > 1 { // "vitamin A" ends in no article
		last = strings.ToLower(last)
	}
	if linkWords[last] || leadingWords[last] || linkWords[first] || verbs[first] {
		return true
	}
	return strings.ContainsAny(last[len(last)-1:], ",/&-=<") || b.before.leavesBracketOpen()
}

// reaches reports whether the next word had no room on the line. The slack is for proportional type.
func (b lineBreak) reaches(margin int) bool {
	needed := b.before.width + len(" ") + utf8.RuneCountInString(b.firstWord())
	return needed >= margin*9/10 && b.before.width <= margin*13/10
}

// lowerCaseFollows counts a number or a bracket as lower case, but not a name such as β-blockers.
func (b lineBreak) lowerCaseFollows() bool {
	first := strings.TrimLeft(b.firstWord(), `"'“‘*_`)
	initial, _ := utf8.DecodeRuneInString(first)
	return !unicode.IsUpper(initial) && !lowerCaseName.MatchString(first)
}

// hangs reports whether the next line is indented under an item's text.
func (b lineBreak) hangs() bool {
	item := bullet.MatchString(b.before.chars) || numbering.MatchString(b.before.chars)
	return item && b.after.indent > b.before.indent
}

// endsHeading reports whether a line in Title Case or in capitals gives way to ordinary text.
func (b lineBreak) endsHeading() bool {
	ordinary := func(word string) bool {
		initial, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLower(initial) && !linkWords[word] && !leadingWords[word]
	}
	return !slices.ContainsFunc(b.before.words, ordinary) && slices.ContainsFunc(b.after.words, ordinary)
}

// endsShortHeading reports whether a heading stops far short of the next line's width. The word
// that follows must be able to open a sentence, which "markedly" and "prolonged" hardly can.
func (b lineBreak) endsShortHeading() bool {
	first := b.firstWord()
	if leadingRun(first) == "" || strings.HasSuffix(first, "ly") || strings.HasSuffix(first, "ed") {
		return false
	}
	needed := b.before.width + len(" ") + utf8.RuneCountInString(first)
	return b.endsHeading() && needed < b.after.width*3/4
}

func (b lineBreak) lastWord() string { return b.before.words[len(b.before.words)-1] }

func (b lineBreak) firstWord() string { return b.after.words[0] }

func (l line) standsAlone() bool { return l.chars == "" || standalone.MatchString(l.chars) }

func (l line) hasColumns() bool { return strings.Contains(l.chars, "\t") }

func (l line) leavesBracketOpen() bool {
	return strings.LastIndexAny(l.chars, "([") > strings.LastIndexAny(l.chars, ")]")
}

// opensSentence reports whether the line begins with a capital, and is too long for a heading or a name.
func (l line) opensSentence() bool {
	const fewestWords = 4
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	initial, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(l.chars, notLetter))
	return unicode.IsUpper(initial) && len(l.words) >= fewestWords
}
