package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// Kind is whose result a point is. Each has a shape of its own, so that the
// plot reads without colour.
type Kind int

// The kinds, in the order of the legend.
const (
	Team Kind = iota
	Baseline
	Published
)

// A Point is one result on the precision-recall plot.
type Point struct {
	Name              string
	Kind              Kind
	Precision, Recall float64
	// F1 need be set only where it is not the harmonic mean of the two, as a mean over types is not.
	F1 float64
}

func (p Point) f1() float64 {
	if p.F1 > 0 {
		return p.F1
	}
	if p.Precision+p.Recall == 0 {
		return 0
	}
	return 2 * p.Precision * p.Recall / (p.Precision + p.Recall)
}

const namedTeams = 5

// look is a kind's name in the legend, its mark, and how many of its best are named.
func (k Kind) look() (legend string, m mark, named int) {
	switch k {
	case Baseline:
		return "Baseline", mark{radius: 3.8, corners: 3, tone: ink}, 2
	case Published:
		return "Published", mark{radius: 3.2, corners: 4, hollow: true, tone: muted}, 2
	default:
		return "Team", mark{radius: 3.8, tone: accent}, namedTeams
	}
}

// PrecisionRecall plots the points over curves of equal F1, and names the best
// few of each kind. It leaves out a point that is not between 0 and 1.
// The title is that of their F1, such as "Mean F1".
func PrecisionRecall(points []Point, title string) *Figure {
	const name = "Precision against recall"
	outOfRange := func(p Point) bool { return !isScore(p.Precision) || !isScore(p.Recall) }
	points = slices.DeleteFunc(slices.Clone(points), outOfRange)
	if len(points) == 0 {
		return empty(name, "No results to plot yet.")
	}
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(b.f1(), a.f1()) })
	best := points[0]
	f := &Figure{height: 380}
	f.name = fmt.Sprintf("%s, with curves of equal F1. The highest %s is %.4f, by %s.",
		name, InSentence(title), best.f1(), best.Name)
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(a.Kind, b.Kind) })

	var precisions, recalls []float64
	for _, point := range points {
		precisions = append(precisions, point.Precision)
		recalls = append(recalls, point.Recall)
	}
	p := panel{
		box{leftMargin, 32, figureWidth - 36, f.height - bottomMargin},
		scoreAxis("Recall", recalls, 6),
		scoreAxis("Precision", precisions, 6),
	}
	points, crowd := splitCrowd(points)
	f.addCrowd(p, crowd)
	marks := make([]mark, len(points))
	for i, point := range points {
		_, m, _ := point.Kind.look()
		if len(crowd) > 0 && point.Kind == Team {
			m.radius = 2.4
		}
		m.at = p.at(point.Recall, point.Precision)
		m.tooltip = fmt.Sprintf("%s: %s %.4f, precision %.4f, recall %.4f",
			point.Name, InSentence(title), point.f1(), point.Precision, point.Recall)
		marks[i] = m
	}
	// Leaders are drawn over the rest, and a crowd of teams hides no reference.
	f.marks = slices.Clone(marks)
	slices.Reverse(f.marks)
	slices.SortStableFunc(f.marks, func(a, b mark) int { return cmp.Compare(a.corners, b.corners) })

	labels := newLabeller(f, p.box)
	f.contours(p, labels)
	f.axes(p)
	byKind := map[Kind][]int{}
	for i, point := range points {
		byKind[point.Kind] = append(byKind[point.Kind], i)
	}
	// The best of each kind picks its place before any runner-up.
	for place := range namedTeams {
		for kind := Team; kind <= Published; kind++ {
			if _, _, named := kind.look(); place < min(named, len(byKind[kind])) {
				i := byKind[kind][place]
				if !labels.label(marks[i], points[i].Name, marks[i].tone, false) && i == 0 {
					// The leader is named even from inside a crowd.
					labels.label(marks[i], points[i].Name, marks[i].tone, true)
				}
			}
		}
	}
	f.legend(byKind)
	return f
}

func isScore(v float64) bool { return v >= 0 && v <= 1 }

// legend names the kinds that have points, and the contours.
func (f *Figure) legend(byKind map[Kind][]int) {
	at := xy{leftMargin + 4, 10}
	for kind := Team; kind <= Published; kind++ {
		if len(byKind[kind]) > 0 {
			name, m, _ := kind.look()
			m.at = at
			f.marks = append(f.marks, m)
			f.text(ink, start, xy{at.x + 9, at.y}, name)
			at.x += textWidth(name) + 23
		}
	}
	f.line(rule, 1.2, xy{at.x - 4, at.y}, xy{at.x + 10, at.y})
	f.text(ink, start, xy{at.x + 15, at.y}, "Equal F1")
}

// contours draws curves of equal F1, each labelled where it leaves the panel.
func (f *Figure) contours(p panel, labels *labeller) {
	lowest := Point{Precision: p.y.low, Recall: p.x.low}.f1()
	highest := Point{Precision: p.y.high, Recall: p.x.high}.f1()
	step := max(0.01, roundStep((highest-lowest)/10))
	lastLabel := math.Inf(1)
	for i := math.Floor(lowest/step+1e-6) + 1; i*step < highest-1e-6; i++ {
		f1 := i * step
		// other gives precision from recall, or recall from precision.
		other := func(v float64) float64 {
			if 2*v <= f1 {
				return math.Inf(1)
			}
			return f1 * v / (2*v - f1)
		}
		from, to := max(p.x.low, other(p.y.high)), min(p.x.high, other(p.y.low))
		curve := make([]xy, 33)
		for j := range curve {
			// Closer steps at the start, where the curve is steep.
			share := float64(j) / float64(len(curve)-1)
			recall := from + (to-from)*share*share*share
			curve[j] = p.at(recall, other(recall))
		}
		f.line(rule, 0.8, curve...)
		last, label := curve[len(curve)-1], strconv.FormatFloat(f1, 'f', 2, 64)
		if step > 0.09 {
			label = label[:3]
		}
		if to < p.x.high {
			labels.try(text{at: xy{last.x, last.y - 9}, words: label, tone: muted})
		} else if lastLabel-last.y > fontSize {
			f.text(muted, start, xy{last.x + 6, last.y}, label)
			lastLabel = last.y
		}
	}
}
