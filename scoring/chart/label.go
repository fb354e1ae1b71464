package chart

import (
	"math"
	"slices"
)

// labelWidth is where a name is cut short. Its tooltip has all of it.
const labelWidth = 125

// A labeller puts names beside marks, where they cover no mark and no other name.
type labeller struct {
	figure *Figure
	within box
	marks  []box
	// taken is what neither a label nor its pointer may cross.
	taken []box
}

// newLabeller is called once the figure has its marks.
func newLabeller(f *Figure, within box) *labeller {
	l := &labeller{figure: f, within: within}
	for _, m := range f.marks {
		l.marks = append(l.marks, around(m.at, m.radius+1))
	}
	return l
}

func around(at xy, reach float64) box {
	return box{at.x - reach, at.y - reach, at.x + reach, at.y + reach}
}

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

// trail covers a line with small boxes.
func trail(points ...xy) []box {
	var boxes []box
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		steps := math.Ceil(math.Hypot(to.x-from.x, to.y-from.y)/4) + 1
		for s := 0.0; s <= steps; s++ {
			boxes = append(boxes, around(xy{from.x + (to.x-from.x)*s/steps, from.y + (to.y-from.y)*s/steps}, 1))
		}
	}
	return boxes
}

// avoid keeps labels off a line.
func (l *labeller) avoid(points []xy) { l.taken = append(l.taken, trail(points...)...) }

func (t text) box() box {
	w := textWidth(t.words)
	left := t.at.x - float64(t.anchor)*w
	return box{left, t.at.y - 0.55*fontSize, left + w, t.at.y + 0.55*fontSize}
}

// try adds the text if its place is free.
func (l *labeller) try(t text) bool {
	b := t.box()
	if b.left < l.within.left+2 || b.right > l.within.right || b.top < l.within.top || b.bottom > l.within.bottom {
		return false
	}
	if slices.ContainsFunc(l.marks, b.overlaps) || slices.ContainsFunc(l.taken, b.overlaps) {
		return false
	}
	l.taken = append(l.taken, b)
	l.figure.texts = append(l.figure.texts, t)
	return true
}

// label names a mark from the nearest free place, and reports whether there is
// one. It draws a pointer where the name is far off, or could be taken for a
// neighbour's.
func (l *labeller) label(m mark, name string, t tone, throughMarks bool) bool {
	name = shorten(name, labelWidth)
	for _, distance := range []float64{m.radius + 4, 18, 28, 42, 60} {
		for _, degrees := range []float64{0, 180, 40, 140, 90, -40, -140, -90, 20, 160, 65, 115, -20, -160, -65, -115} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			out := func(d float64) xy { return xy{m.at.x + d*cos, m.at.y - d*sin} }
			label := text{at: out(distance), words: name, tone: t, anchor: middle}
			label.at.y -= sin * 0.45 * fontSize
			if cos > 0.1 {
				label.anchor = start
			} else if cos < -0.1 {
				label.anchor = end
			}
			var pointer []xy
			if distance > m.radius+4 {
				pointer = []xy{out(m.radius + 1), out(distance - 2)}
			} else if l.nearAnother(m, label.box()) {
				continue
			}
			if !l.crosses(m, pointer, throughMarks) && l.try(label) {
				if pointer != nil {
					l.figure.line(muted, 0.6, pointer...)
					l.avoid(pointer)
				}
				return true
			}
		}
	}
	return false
}

func (l *labeller) nearAnother(m mark, label box) bool {
	return slices.ContainsFunc(l.figure.marks, func(o mark) bool { return o != m && around(o.at, 14).overlaps(label) })
}

// crosses reports whether a pointer from m would pass through a name or,
// unless that is allowed, a mark that it might be thought to come from.
func (l *labeller) crosses(m mark, pointer []xy, throughMarks bool) bool {
	own := around(m.at, m.radius)
	for _, step := range trail(pointer...) {
		if slices.ContainsFunc(l.taken, step.overlaps) {
			return true
		}
		inTheWay := func(other box) bool { return other.overlaps(step) && !other.overlaps(own) }
		if !throughMarks && slices.ContainsFunc(l.marks, inTheWay) {
			return true
		}
	}
	return false
}
