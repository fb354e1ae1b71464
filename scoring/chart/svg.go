package chart

import (
	"fmt"
	"html/template"
	"strings"
)

// SVG returns the figure as an element for a page, with all names escaped. It
// has no ids, so a page may hold any number.
func (f *Figure) SVG() template.HTML {
	var b strings.Builder
	escape := template.HTMLEscapeString
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 %g %g" `+
		`role="img" aria-label="%s" font-size="%g" fill="currentColor" stroke-linejoin="round">`,
		figureWidth, f.height, escape(f.name), fontSize)
	for _, l := range f.lines {
		fmt.Fprintf(&b, `<polyline class="chart-%s" fill="none" stroke="currentColor" stroke-width="%g" points="%s"/>`,
			l.tone, l.width, svgPoints(l.points))
	}
	b.WriteString(f.crowdSVG())
	for _, m := range f.marks {
		element, place := "circle", fmt.Sprintf(`cx="%.1f" cy="%.1f" r="%.1f"`, m.at.x, m.at.y, m.radius)
		if m.corners > 0 {
			element, place = "polygon", `points="`+svgPoints(m.outline())+`"`
		}
		paint := `"`
		if m.hollow {
			paint = ` chart-hollow" fill="none" stroke="currentColor"`
		} else if m.radius > 2 {
			paint = ` chart-solid"`
		}
		fmt.Fprintf(&b, `<%s class="chart-%s%s %s>`, element, m.tone, paint, place)
		if m.tooltip != "" {
			fmt.Fprintf(&b, `<title>%s</title>`, escape(m.tooltip))
		}
		fmt.Fprintf(&b, `</%s>`, element)
	}
	for _, t := range f.texts {
		fmt.Fprintf(&b, `<text class="chart-%s" x="%.1f" y="%.1f" dy="%gem"`, t.tone, t.at.x, t.at.y, centreToBaseline)
		switch t.anchor {
		case middle:
			b.WriteString(` text-anchor="middle"`)
		case end:
			b.WriteString(` text-anchor="end"`)
		}
		if t.upward {
			fmt.Fprintf(&b, ` transform="rotate(-90 %.1f %.1f)"`, t.at.x, t.at.y)
		}
		fmt.Fprintf(&b, `>%s</text>`, escape(t.words))
	}
	b.WriteString(`</svg>`)
	return template.HTML(b.String())
}

func svgPoints(points []xy) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = fmt.Sprintf("%.1f,%.1f", p.x, p.y)
	}
	return strings.Join(pairs, " ")
}
