package chart

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// pdfFontSize makes 7-point text when the figure is set in one column of two.
const pdfFontSize = 12

// WritePDF writes the figure as one page of its own size, with its font
// embedded, as publishers ask. The font has Latin, Greek and Cyrillic letters:
// any other character is drawn as a box.
func (f *Figure) WritePDF(w io.Writer) error {
	font, err := sfnt.Parse(liberationsansregular.TTF)
	if err != nil {
		return fmt.Errorf("reading the figures' font: %w", err)
	}
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: figureWidth, Ht: f.height}})
	// With these fixed, the same figure is the same bytes.
	pdf.SetCatalogSort(true)
	pdf.SetCreationDate(time.Unix(0, 0).UTC())
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	// fpdf pads the tables of a font in place, and these bytes are shared.
	pdf.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF))
	pdf.SetFont("sans", "", pdfFontSize)
	pdf.AddPage()
	pdf.SetLineJoinStyle("round")

	for _, l := range f.lines {
		pdf.SetDrawColor(l.tone.rgb())
		pdf.SetLineWidth(l.width)
		trace(pdf, l.points)
		pdf.DrawPath("D")
	}
	for _, at := range f.crowd {
		drawMark(pdf, mark{at: at, radius: crowdRadius, tone: accent})
	}
	for _, m := range f.marks {
		drawMark(pdf, m)
	}
	for _, t := range f.texts {
		words := printable(font, t.words)
		pdf.SetTextColor(t.tone.rgb())
		pdf.SetFillColor(t.tone.rgb())
		pdf.TransformBegin()
		if t.upward {
			pdf.TransformRotate(90, t.at.x, t.at.y)
		}
		pdf.Text(t.at.x-float64(t.anchor)*pdf.GetStringWidth(words), t.at.y+centreToBaseline*pdfFontSize, words)
		pdf.TransformEnd()
	}
	return pdf.Output(w)
}

func trace(pdf *fpdf.Fpdf, points []xy) {
	pdf.MoveTo(points[0].x, points[0].y)
	for _, p := range points[1:] {
		pdf.LineTo(p.x, p.y)
	}
}

func drawMark(pdf *fpdf.Fpdf, m mark) {
	paint := "F"
	pdf.SetFillColor(m.tone.rgb())
	if m.hollow {
		paint = "FD"
		pdf.SetFillColor(255, 255, 255)
		pdf.SetDrawColor(m.tone.rgb())
		pdf.SetLineWidth(1)
	}
	if m.corners == 0 {
		pdf.Circle(m.at.x, m.at.y, m.radius, paint)
		return
	}
	trace(pdf, m.outline())
	pdf.ClosePath()
	pdf.DrawPath(paint)
}

// rgb is the tone on white paper.
func (t tone) rgb() (r, g, b int) {
	switch t {
	case accent:
		return 24, 86, 150
	case muted:
		return 95, 95, 95
	case rule:
		return 205, 205, 205
	default:
		return 20, 20, 20
	}
}

// printable replaces what the font lacks, and Hebrew, which it has but which
// fpdf would set backwards.
func printable(font *sfnt.Font, words string) string {
	return strings.Map(func(r rune) rune {
		if glyph, err := font.GlyphIndex(nil, r); err != nil || glyph == 0 || unicode.Is(unicode.Hebrew, r) {
			return '□'
		}
		return r
	}, norm.NFC.String(words))
}
