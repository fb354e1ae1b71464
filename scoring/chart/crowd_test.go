package chart

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAPlotOfThousandsShowsThemAllAndStaysSmall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var points []Point
	for range 20000 {
		points = append(points, point("one of many", Team, 0.5+random.Float64()/5, 0.5+random.Float64()/5))
	}
	points = append(points, point("outlier", Team, 0.01, 0.99), point("rules", Baseline, 0.1, 0.1),
		point("leader", Team, 0.9, 0.9))
	f := PrecisionRecall(points, "F1")
	svg := string(f.SVG())
	if !strings.Contains(svg, "<title>leader: F1 0.9000") || !strings.Contains(svg, "<title>rules: ") {
		t.Error("the leader or the baseline has no mark")
	}
	if last := f.crowd[len(f.crowd)-1]; last.x < 350 || last.y < 320 {
		t.Errorf("the outlier is at %v, want it at the bottom right", last)
	}
	if len(svg) > 40_000 {
		t.Errorf("the plot takes %d bytes", len(svg))
	}
}
