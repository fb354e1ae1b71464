package chart

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Run is a score and when it was sent.
type Run struct {
	Name string
	Time time.Time
	F1   float64
}

// BestOverTime draws the highest F1 so far as a step line, from the first run
// to the last, with a mark on each run that raised it. The runs may be in any order.
// The title is that of their F1, such as "Mean F1".
func BestOverTime(runs []Run, title string) *Figure {
	name := "Best " + InSentence(title) + " over time"
	runs = slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return !isScore(r.F1) })
	if len(runs) == 0 {
		return empty(name, "No runs to plot yet.")
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return a.Time.Compare(b.Time) })
	records := []Run{runs[0]}
	for _, run := range runs {
		if run.F1 > records[len(records)-1].F1 {
			records = append(records, run)
		}
	}
	first, best := records[0], records[len(records)-1]
	f := &Figure{height: 250}
	f.name = fmt.Sprintf("%s. It began at %.4f and is now %.4f, by %s.", name, first.F1, best.F1, best.Name)
	p := panel{
		box{leftMargin, 20, figureWidth - 28, f.height - bottomMargin},
		timeAxis(first.Time, runs[len(runs)-1].Time),
		scoreAxis("Best "+InSentence(title), []float64{first.F1, best.F1}, 6),
	}
	f.grid(p)
	f.axes(p)
	var steps []xy
	for _, run := range records {
		at := p.at(float64(run.Time.Unix()), run.F1)
		if len(steps) > 0 {
			steps = append(steps, xy{at.x, steps[len(steps)-1].y})
		}
		steps = append(steps, at)
		sent := run.Time.UTC().Format("2 Jan 2006 15:04 UTC")
		f.marks = append(f.marks, mark{at: at, radius: radiusAmong(len(records)), tone: accent,
			tooltip: fmt.Sprintf("%s: %s %.4f, %s", run.Name, InSentence(title), run.F1, sent)})
	}
	steps = append(steps, p.at(p.x.high, best.F1))
	f.line(accent, 1.6, steps...)

	labels := newLabeller(f, box{p.left, 0, figureWidth, p.bottom})
	labels.avoid(steps)
	// A team that beats its own record is named once.
	named := map[string]bool{}
	for i, run := range slices.Backward(records) {
		if len(named) < 3 && !named[run.Name] {
			named[run.Name] = true
			labels.label(f.marks[i], run.Name, ink, false)
		}
	}
	return f
}

// InSentence gives a title such as "Mean F1" as it is written inside a sentence.
func InSentence(title string) string { return strings.ReplaceAll(strings.ToLower(title), "f1", "F1") }

// radiusAmong is the size of a dot on a line of n: many merge into the line.
func radiusAmong(n int) float64 {
	if n > 60 {
		return 1
	}
	return 3
}
