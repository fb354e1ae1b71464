package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// latexCharacter defines \ddichar{HEX}{CHARACTER}, which sets a character if
// the engine and the font can, and else its code, as [U+4E2D]. Each file that
// needs it carries it, so that a table compiles in any paper.
const latexCharacter = `% \ddichar sets a character that the font may lack, or else its code.
\providecommand{\ddicode}[1]{{\footnotesize[U+#1]}\allowbreak}%
\providecommand{\ddichar}[2]{%
  \ifdefined\Umathcode
    \iffontchar\font"#1 #2\else\ddicode{#1}\fi
  \else\ifcsname u8:\detokenize{#2}\endcsname
    {\def\TextSymbolUnavailable##1{\ddicode{#1}}#2}%
  \else\ddicode{#1}\fi\fi}%
`

// withLatexCharacter puts the definition of \ddichar before source that uses it.
func withLatexCharacter(source string) string {
	if strings.Contains(source, `\ddichar{`) {
		return latexCharacter + source
	}
	return source
}

// latexText is source that prints as the words do, under any engine and font encoding.
func latexText(words string) string {
	var b strings.Builder
	lineStart := 0
	// TeX has a limit on the length of a line of source.
	wrap := func(plain, wrapped string) {
		if b.Len()-lineStart < 500 {
			b.WriteString(plain)
			return
		}
		b.WriteString(wrapped)
		lineStart = b.Len()
	}
	for w, word := range strings.Fields(oneLine(words)) {
		if w > 0 {
			wrap(" ", "\n")
		}
		length := utf8.RuneCountInString(word)
		var previous rune
		for i, r := range []rune(word) {
			// As a last resort a file's name may break, and any long word, to stay in its column.
			if length > 10 && strings.ContainsRune("_./", previous) || length > 18 && i > 0 && i%6 == 0 {
				wrap(`\nolinebreak[3]`, "\\nolinebreak[3]%\n")
			}
			if r == previous && strings.ContainsRune("-',", r) {
				// Two of these make a ligature.
				b.WriteString(`\kern0pt`)
			}
			b.WriteString(latexRune(r))
			previous = r
		}
	}
	return b.String()
}

func latexRune(r rune) string {
	switch r {
	case '#', '$', '%', '&', '_', '{', '}':
		return `\` + string(r)
	case '[', ']', '*':
		// At the start of a row, these would be read as arguments of the \\ before.
		return "{" + string(r) + "}"
	case '\\':
		return `\textbackslash{}`
	case '^':
		return `\textasciicircum{}`
	case '~':
		return `\textasciitilde{}`
	case '<':
		return `\textless{}`
	case '>':
		return `\textgreater{}`
	case '|':
		return `\textbar{}`
	case '`':
		return `\textasciigrave{}`
	case utf8.RuneError:
		// LuaTeX stops at the character that stands for bad UTF-8.
		return "?"
	case '"':
		return `\texttt{\char34}`
	}
	// Even LaTeX's oldest encoding has the letters of Latin-1, but for eth and thorn.
	if r < utf8.RuneSelf || r >= 'À' && r <= 'ÿ' && !strings.ContainsRune("ÐðÞþ", r) {
		return string(r)
	}
	return fmt.Sprintf(`\ddichar{%04X}{%c}`, r, r)
}
