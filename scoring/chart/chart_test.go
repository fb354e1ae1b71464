package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/scoring/published"
)

var gallery = flag.String("gallery", "", "a folder to write every test figure to, as SVG and PDF")

func teamName(i int) string {
	names := []string{
		`<script>alert("x")</script>`, "Łódź NLP", "北京大学 🧪", "Команда", "R&D (a\\b)", strings.Repeat("W", 80), "فريق",
		"a\x00\xffb",
	}
	if i < len(names) {
		return names[i]
	}
	return fmt.Sprint("Team ", i)
}

// figures draws each chart with n values.
func figures(n int) map[string]*Figure {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	var points []Point
	var runs []Run
	var epochs []Epoch
	for i := range n {
		points = append(points, point(teamName(i), Team, 0.4+0.4*random.Float64(), 0.35+0.4*random.Float64()))
		sent := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC).Add(time.Duration(i) * 7 * time.Hour)
		progress := 1 - math.Exp(-4*float64(i)/float64(n))
		runs = append(runs, Run{teamName(i), sent, 0.3 + 0.3*progress + 0.15*random.Float64()})
		epochs = append(epochs, Epoch{i + 1, 1.2 - progress, 0.3 + 0.35*progress + 0.04*random.Float64()})
	}
	if n > 1 {
		points = append(points, point("svm", Baseline, 0.68, 0.62), point("all-positive", Baseline, 0.17, 1))
		for _, r := range published.Best("ddi2013") {
			if r.HasPrecisionRecall() {
				points = append(points, point(r.System, Published, r.Precision, r.Recall))
			}
		}
	}
	return map[string]*Figure{
		"precision-recall": PrecisionRecall(points, "F1"), "progress": BestOverTime(runs, "F1"),
		"learning": LearningCurve(epochs),
	}
}

func TestFiguresOfAnySize(t *testing.T) {
	for _, n := range []int{0, 1, 12, 1000} {
		for name, f := range figures(n) {
			name = fmt.Sprint(name, "-", n)
			t.Run(name, func(t *testing.T) {
				checkLayout(t, f)
				checkSVG(t, f)
				var pdf bytes.Buffer
				if err := f.WritePDF(&pdf); err != nil || !bytes.Contains(pdf.Bytes(), []byte("/FontFile2")) {
					t.Fatalf("no PDF with an embedded font: %v", err)
				}
				if *gallery != "" {
					path := filepath.Join(*gallery, name)
					err := errors.Join(os.WriteFile(path+".svg", []byte(f.SVG()), 0o644),
						os.WriteFile(path+".pdf", pdf.Bytes(), 0o644))
					if err != nil {
						t.Fatal(err)
					}
				}
			})
		}
	}
}

// checkLayout fails if anything leaves the figure, or two texts overlap.
func checkLayout(t *testing.T, f *Figure) {
	t.Helper()
	all := append([]xy{}, f.crowd...)
	for _, l := range f.lines {
		all = append(all, l.points...)
	}
	for _, m := range f.marks {
		all = append(all, m.at)
	}
	for i, a := range f.texts {
		if a.upward {
			continue
		}
		all = append(all, xy{a.box().left, a.box().top}, xy{a.box().right, a.box().bottom})
		for _, b := range f.texts[:i] {
			if !b.upward && a.box().overlaps(b.box()) {
				t.Errorf("%q overlaps %q", a.words, b.words)
			}
		}
	}
	for _, p := range all {
		if inside := p.x >= 0 && p.x <= figureWidth && p.y >= 0 && p.y <= f.height; !inside {
			t.Fatalf("%v is outside the figure", p)
		}
	}
}

// checkSVG fails on what a strict content security policy or a screen reader would not take.
func checkSVG(t *testing.T, f *Figure) {
	t.Helper()
	svg := strings.ToValidUTF8(string(f.SVG()), "?")
	if !strings.Contains(svg, `role="img" aria-label="`+f.name[:8]) {
		t.Error("the figure has no accessible name")
	}
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if e, ok := token.(xml.StartElement); ok {
			if !strings.Contains(" svg path polyline polygon circle text title ", " "+e.Name.Local+" ") {
				t.Errorf("element %s", e.Name.Local)
			}
			for _, a := range e.Attr {
				if a.Name.Local == "style" {
					t.Errorf("%s has a style", e.Name.Local)
				}
			}
		}
	}
}

func TestLayoutHoldsAtEveryScale(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	score := func() float64 { return min(1, max(0, 1.2*random.Float64()-0.1)) }
	for range 300 {
		var points []Point
		var runs []Run
		var epochs []Epoch
		span, loss := math.Pow(10, 8.5*random.Float64()), math.Pow(10, 12*random.Float64()-6)
		for i := range 1 + random.IntN(4) {
			points = append(points, point(teamName(i), Kind(random.IntN(3)), score(), score()))
			runs = append(runs, Run{teamName(i), time.Unix(1.8e9+int64(span*random.Float64()), 0), score()})
			epochs = append(epochs, Epoch{i, loss * score(), score()})
		}
		for _, f := range []*Figure{
			PrecisionRecall(points, "F1"), BestOverTime(runs, "F1"), LearningCurve(epochs),
		} {
			if checkLayout(t, f); t.Failed() {
				t.Fatal(f.name, points, runs, epochs)
			}
		}
	}
}

func TestAPointLiesOnTheContourOfItsF1(t *testing.T) {
	f := PrecisionRecall([]Point{point("a", Team, 0.75, 0.5), point("b", Team, 0, 0), point("c", Team, 1, 1)}, "F1")
	point, contour := f.marks[1], f.lines[5]
	if point.tooltip != "a: F1 0.6000, precision 0.7500, recall 0.5000" {
		t.Fatalf("tooltip %q", point.tooltip)
	}
	for _, b := range trail(contour.points...) {
		if b.overlaps(around(point.at, 1.5)) {
			return
		}
	}
	t.Errorf("%v is not on the sixth contour, %v", point.at, contour.points)
}

func TestOnlyRecordsAreMarked(t *testing.T) {
	day := func(d int) time.Time { return time.Date(2027, 3, d, 0, 0, 0, 0, time.UTC) }
	f := BestOverTime([]Run{{"tie", day(4), 0.7}, {"best", day(3), 0.7}, {"first", day(1), 0.5},
		{"worse", day(2), 0.4}}, "F1")
	if len(f.marks) != 2 || f.marks[1].tooltip != "best: F1 0.7000, 3 Mar 2027 00:00 UTC" {
		t.Errorf("marks %+v", f.marks)
	}
}

func TestUnmeasuredFiguresAreLeftOut(t *testing.T) {
	f := LearningCurve([]Epoch{{1, 0.9, math.NaN()}, {2, math.Inf(1), math.NaN()}})
	if svg := string(f.SVG()); len(f.marks) != 1 || strings.Contains(svg, "Dev F1") || strings.Contains(svg, "NaN") {
		t.Error(svg)
	}
}

func BenchmarkSVGOf1000Points(b *testing.B) {
	for b.Loop() {
		for _, f := range figures(1000) {
			f.SVG()
		}
	}
}

func TestTheLeaderIsNamedInACrowdedCorner(t *testing.T) {
	points := []Point{point("leader", Team, 0.99, 0.99), point("last", Team, 0, 0)}
	for i := range 9 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 16)
		points = append(points, point("other", Team, 0.99-0.04*sin, 0.99-0.04*cos))
	}
	if svg := PrecisionRecall(points, "F1").SVG(); !strings.Contains(string(svg), ">leader</text>") {
		t.Error(svg)
	}
}

func point(name string, kind Kind, precision, recall float64) Point {
	return Point{Name: name, Kind: kind, Precision: precision, Recall: recall}
}

func TestAPointOfMeansIsNamedByItsOwnFigure(t *testing.T) {
	f := PrecisionRecall([]Point{{Name: "a", Precision: 0.5, Recall: 0.5, F1: 0.4}}, "Mean F1")
	if svg := string(f.SVG()); !strings.Contains(svg, "a: mean F1 0.4000") {
		t.Errorf("got %s", svg)
	}
}
