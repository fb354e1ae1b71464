package chart

import (
	"fmt"
	"math"
	"strconv"
)

// An Epoch is one pass of training. A figure that was not measured is NaN.
type Epoch struct {
	Epoch int
	Loss  float64
	// DevF1 is the F1 on documents that were held out of training.
	DevF1 float64
}

// LearningCurve draws dev F1 above loss, in panels that share their epochs, and
// names the best epoch. A figure that no epoch has gets no panel.
func LearningCurve(epochs []Epoch) *Figure {
	const name = "Learning curve"
	var scores, losses []xy
	var values []float64
	var last int
	var leastLoss, mostLoss float64
	for _, e := range epochs {
		last = max(last, e.Epoch)
		if isScore(e.DevF1) {
			scores = append(scores, xy{float64(e.Epoch), e.DevF1})
			values = append(values, e.DevF1)
		}
		if finite(e.Loss) {
			losses = append(losses, xy{float64(e.Epoch), e.Loss})
			leastLoss, mostLoss = min(leastLoss, e.Loss), max(mostLoss, e.Loss)
		}
	}
	if scores == nil && losses == nil {
		return empty(name, "No epoch has finished yet.")
	}

	const panelHeight, gap = 115, 22
	f := &Figure{name: fmt.Sprintf("%s up to epoch %d.", name, last)}
	p := panel{box: box{leftMargin, gap, figureWidth - 28, gap + panelHeight}, x: epochAxis(last)}
	if scores != nil {
		upper := p
		upper.y = scoreAxis("Dev F1", values, 5)
		if losses != nil {
			upper.x.title = ""
			p.top, p.bottom = p.bottom+gap, p.bottom+gap+panelHeight
		}
		curve := f.curve(upper, "dev F1", scores, accent)
		best := 0
		for i := range scores {
			if scores[i].y > scores[best].y {
				best = i
			}
		}
		f.marks[best].radius = 4.2
		f.name += fmt.Sprintf(" The best dev F1 is %.4f, at epoch %.0f.", scores[best].y, scores[best].x)
		labels := newLabeller(f, box{upper.left, 0, figureWidth, upper.bottom})
		labels.avoid(curve)
		labels.label(f.marks[best], fmt.Sprintf("%.4f", scores[best].y), ink, true)
	}
	if losses != nil {
		p.y = numberAxis("Loss", leastLoss, max(mostLoss, leastLoss+1e-6), 4)
		f.curve(p, "loss", losses, ink)
	}
	f.height = p.bottom + bottomMargin
	return f
}

// curve draws a panel of values by epoch, and returns their positions.
func (f *Figure) curve(p panel, measure string, values []xy, t tone) []xy {
	f.grid(p)
	f.axes(p)
	points := make([]xy, len(values))
	for i, v := range values {
		points[i] = p.at(v.x, v.y)
		f.marks = append(f.marks, mark{at: points[i], radius: 0.8 * radiusAmong(len(values)), tone: t,
			tooltip: fmt.Sprintf("Epoch %.0f: %s %.4g", v.x, measure, v.y)})
	}
	f.line(t, 1.6, points...)
	return points
}

// epochAxis has ticks on whole epochs only.
func epochAxis(last int) axis {
	a := axis{title: "Epoch", high: float64(last) + math.Max(0.5, float64(last)/50)}
	step := int(roundStep(math.Max(1, float64(last)/7)))
	for n := 0; n <= last; n += step {
		a.ticks = append(a.ticks, tick{float64(n), strconv.Itoa(n)})
	}
	return a
}
