package chart

import (
	"math"
	"slices"
	"strconv"
	"time"
)

// An axis is a range of values and the ones that are labelled.
type axis struct {
	title     string
	low, high float64
	ticks     []tick
}

type tick struct {
	value float64
	label string
}

// roundStep is the least of 1, 2 or 5 times a power of ten that is not below least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= least*(1-1e-9) {
			return m * power
		}
	}
	return 10 * power
}

// numberAxis covers low to high, which must differ, widened to round values
// about that many steps apart.
func numberAxis(title string, low, high, steps float64) axis {
	step := roundStep((high - low) / steps)
	first, last := math.Floor(low/step+1e-9), math.Ceil(high/step-1e-9)
	a := axis{title: title, low: first * step, high: last * step}
	exponent := int(math.Floor(math.Log10(step) + 1e-9))
	unit, digits := 1.0, max(0, -exponent)
	if exponent < -2 || exponent > 1 {
		// Labels have room for four characters.
		unit, digits = math.Pow10(exponent), 0
		a.title += " (×1e" + strconv.Itoa(exponent) + ")"
	}
	for i := first; i <= last; i++ {
		a.ticks = append(a.ticks, tick{i * step, strconv.FormatFloat(i*step/unit, 'f', digits, 64)})
	}
	return a
}

// scoreAxis covers scores with some air around them, and stays within 0 and 1.
func scoreAxis(title string, scores []float64, steps float64) axis {
	if len(scores) == 0 {
		return numberAxis(title, 0, 1, steps)
	}
	low, high := slices.Min(scores), slices.Max(scores)
	air := max(0.04, 0.08*(high-low))
	return numberAxis(title, max(0, low-air), min(1, high+air), steps)
}

// timeAxis covers first to last in Unix seconds, with at most five ticks, on
// round times or dates in UTC.
func timeAxis(first, last time.Time) axis {
	began := first.UTC().Format("2 January 2006")
	air := max(last.Sub(first)/25, 2*time.Minute)
	first, last = first.Add(-air).UTC(), last.Add(air).UTC()
	a := axis{title: "Date (UTC)", low: float64(first.Unix()), high: float64(last.Unix())}
	add := func(t time.Time, layout string) {
		if !t.Before(first) {
			a.ticks = append(a.ticks, tick{float64(t.Unix()), t.Format(layout)})
		}
	}
	const hour, day = 60, 24 * 60
	steps := []time.Duration{
		1, 2, 5, 10, 15, 30,
		hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour,
		day, 2 * day, 4 * day, 7 * day, 14 * day, 28 * day,
	}
	for _, minutes := range steps {
		step := minutes * time.Minute
		if last.Sub(first) >= 5*step {
			continue
		}
		for t := first.Truncate(step); !t.After(last); t = t.Add(step) {
			if t.Hour() == 0 && t.Minute() == 0 {
				add(t, "2 Jan")
			} else {
				add(t, "15:04")
			}
		}
		if minutes < day {
			a.title = "Time (UTC), from " + began
		}
		return a
	}
	months := 3 * (1 + int(last.Sub(first).Hours()/24/30/12))
	for t := time.Date(first.Year(), 1, 1, 0, 0, 0, 0, time.UTC); !t.After(last); t = t.AddDate(0, months, 0) {
		add(t, "Jan 2006")
	}
	return a
}

// A box is a rectangle of the figure.
type box struct{ left, top, right, bottom float64 }

// The room that a panel's ticks and titles need.
const (
	leftMargin   = 54.0
	bottomMargin = 42.0
)

// A panel is the part of a figure that two axes span.
type panel struct {
	box
	x, y axis
}

// at is the position of a pair of values.
func (p panel) at(x, y float64) xy {
	return xy{
		p.left + (x-p.x.low)/(p.x.high-p.x.low)*(p.right-p.left),
		p.bottom - (y-p.y.low)/(p.y.high-p.y.low)*(p.bottom-p.top),
	}
}

// grid rules the panel at each tick of its vertical axis.
func (f *Figure) grid(p panel) {
	for _, t := range p.y.ticks[1:] {
		f.line(rule, 0.6, p.at(p.x.low, t.value), p.at(p.x.high, t.value))
	}
}

// axes draws a panel's axes. A horizontal one with no title gets no labels
// either: it shares those of the panel below.
func (f *Figure) axes(p panel) {
	const stroke, length = 0.8, 4
	f.line(muted, stroke, xy{p.left, p.top}, xy{p.left, p.bottom}, xy{p.right, p.bottom})
	for _, t := range p.y.ticks {
		at := p.at(p.x.low, t.value)
		f.line(muted, stroke, at, xy{at.x - length, at.y})
		f.text(muted, end, xy{at.x - length - 3, at.y}, t.label)
	}
	title := text{at: xy{8, (p.top + p.bottom) / 2}, words: p.y.title, tone: ink, anchor: middle, upward: true}
	f.texts = append(f.texts, title)
	for _, t := range p.x.ticks {
		at := p.at(t.value, p.y.low)
		f.line(muted, stroke, at, xy{at.x, at.y + length})
		if p.x.title != "" {
			f.text(muted, middle, xy{at.x, at.y + 14}, t.label)
		}
	}
	if p.x.title != "" {
		f.text(ink, middle, xy{(p.left + p.right) / 2, p.bottom + 32}, p.x.title)
	}
}

// empty is the figure of a chart that has nothing to show.
func empty(name, reason string) *Figure {
	f := &Figure{name: name + ". " + reason, height: 80}
	right, bottom := figureWidth-1, f.height-1
	f.line(rule, 0.8, xy{1, 1}, xy{right, 1}, xy{right, bottom}, xy{1, bottom}, xy{1, 1})
	f.text(muted, middle, xy{figureWidth / 2, f.height / 2}, reason)
	return f
}
