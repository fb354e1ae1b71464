// Package chart draws the figures of a shared task, as inline SVG for pages and
// as PDF for papers. A chart is laid out once, as a Figure of lines, marks and
// text, which either format then writes. It knows nothing of who may see a
// score: it draws all that it is given.
//
// The SVG has no style attribute, style element or script. Its colours come
// from static/chart.css; without that it is drawn in the text's colour.
package chart

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Lengths are in the units of the SVG's viewBox, with y growing downwards.
const (
	figureWidth = 400.0
	// fontSize is what a phone needs, and what layout makes room for. Wide
	// pages and the PDF use a smaller one.
	fontSize = 12.5
)

// A Figure is a chart that has been laid out. Later shapes cover earlier ones.
type Figure struct {
	// name is what a screen reader says in place of the picture.
	name   string
	height float64
	lines  []line
	crowd  []xy
	marks  []mark
	texts  []text
}

// A tone is a colour of the page's theme, and a class of static/chart.css.
type tone string

const (
	ink    tone = "ink"
	muted  tone = "muted"
	rule   tone = "rule"
	accent tone = "accent"
)

type xy struct{ x, y float64 }

type line struct {
	points []xy
	tone   tone
	width  float64
}

// A mark is a dot, or a polygon if it has corners.
type mark struct {
	at      xy
	radius  float64
	corners int
	hollow  bool
	tone    tone
	tooltip string
}

// outline lists the corners, from the top one, far enough out that the polygon
// looks as large as a dot of the same radius.
func (m mark) outline() []xy {
	points := make([]xy, m.corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(m.corners))
		points[i] = xy{m.at.x + 1.25*m.radius*sin, m.at.y - 1.25*m.radius*cos}
	}
	return points
}

// An anchor is the share of a text's width that lies before its position.
type anchor float64

const (
	start  anchor = 0
	middle anchor = 0.5
	end    anchor = 1
)

// A text is one line, centred vertically on its position.
type text struct {
	at     xy
	words  string
	tone   tone
	anchor anchor
	// upward turns it a quarter, to run along a vertical axis.
	upward bool
}

// centreToBaseline is half the height of a capital, in font sizes.
const centreToBaseline = 0.35

func (f *Figure) line(t tone, width float64, points ...xy) {
	f.lines = append(f.lines, line{points, t, width})
}

func (f *Figure) text(t tone, a anchor, at xy, words string) {
	f.texts = append(f.texts, text{at: at, words: words, tone: t, anchor: a})
}

// AddNote sets a short line under the figure, for what must not be parted from it.
func (f *Figure) AddNote(words string) {
	f.text(muted, start, xy{leftMargin, f.height + fontSize/2}, words)
	f.height += 1.5 * fontSize
}

// textWidth is a generous estimate, since the reader's font is not known.
func textWidth(words string) float64 {
	ems := 0.0
	for _, r := range words {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			ems += 1.15
		case strings.ContainsRune("mwMW@%…", r):
			ems += 0.95
		case strings.ContainsRune(" .,:;'!|()-Iijlftr", r):
			ems += 0.36
		case unicode.IsUpper(r):
			ems += 0.72
		default:
			ems += 0.62
		}
	}
	return ems * fontSize
}

// shorten cuts a name to one line of at most that width.
func shorten(name string, most float64) string {
	name = strings.Join(strings.Fields(name), " ")
	if textWidth(name) <= most {
		return name
	}
	used := textWidth("…")
	for i, r := range name {
		used += textWidth(string(r))
		if used > most {
			name = name[:i]
			break
		}
	}
	return strings.TrimSpace(name) + "…"
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
