package chart

import (
	"fmt"
	"math"
	"strings"
)

// A crowd is the teams that get a plain dot, with no name or tooltip, so that a
// plot of thousands stays small.
const (
	// A plot of more than crowdedFrom points gives a mark of their own to markedTeams teams.
	crowdedFrom = 150
	markedTeams = 50
	crowdRadius = 1.6
	// crowdCell is the side of a square in which only one dot is drawn.
	crowdCell = 2
)

// splitCrowd takes points with the teams first, and the best of them first.
func splitCrowd(points []Point) (marked, crowd []Point) {
	for i, point := range points {
		if len(points) > crowdedFrom && i >= markedTeams && point.Kind == Team {
			crowd = append(crowd, point)
		} else {
			marked = append(marked, point)
		}
	}
	return marked, crowd
}

// addCrowd draws the points, but for those that another's dot covers.
func (f *Figure) addCrowd(p panel, points []Point) {
	taken := map[xy]bool{}
	for _, point := range points {
		at := p.at(point.Recall, point.Precision)
		cell := xy{math.Floor(at.x / crowdCell), math.Floor(at.y / crowdCell)}
		if !taken[cell] {
			taken[cell] = true
			f.crowd = append(f.crowd, at)
		}
	}
}

// crowdSVG is one path. A line of no length is drawn as its round cap.
func (f *Figure) crowdSVG() string {
	if len(f.crowd) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<path class="chart-%s" stroke="currentColor" stroke-width="%g" `, accent, 2*crowdRadius)
	b.WriteString(`stroke-linecap="round" opacity="0.55" d="`)
	for _, at := range f.crowd {
		fmt.Fprintf(&b, "M%.0f %.0fh0", at.x, at.y)
	}
	b.WriteString(`"/>`)
	return b.String()
}
