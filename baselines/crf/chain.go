package crf

import "math"

// A token's place in its mention.
const (
	begin = iota
	inside
	last
	unit // the only token
	places
)

// A tag is outside, or a type and a place.
const outside = 0

func tagOf(kind, place int) int { return 1 + kind*places + place }

func splitTag(tag int) (kind, place int) { return (tag - 1) / places, (tag - 1) % places }

// mayFollow reports whether two neighbouring tags make well-formed mentions.
func mayFollow(from, to int) bool {
	fromKind, fromPlace := splitTag(from)
	toKind, toPlace := splitTag(to)
	open := from != outside && (fromPlace == begin || fromPlace == inside)
	continues := to != outside && (toPlace == inside || toPlace == last)
	return open == continues && (!open || fromKind == toKind)
}

// weights are the parameters of the chain. A feature has a weight for each
// place and one for each type, and gives a tag the sum of its two. So what a
// common type teaches about boundaries also serves a rare one.
type weights struct {
	Types int
	// Features is features × width.
	Features []float32
	// Transitions is tags × tags, from by to. A sentence starts and ends outside.
	Transitions []float32
}

func (w *weights) tags() int  { return 1 + w.Types*places }
func (w *weights) width() int { return places + w.Types }

// A lattice is the forward-backward pass over one sentence, scaled as in
// Rabiner (1989). Its buffers are reused, so it is for one goroutine.
type lattice struct {
	*weights
	edges []edge
	// factors is exp(Transitions), as of the last refresh.
	factors []float64
	// These have a row of tags for each token, and one more at either end, where only outside can be.
	// Emissions are divided by their row's scale, so alpha·beta is a probability.
	emissions, alpha, beta [][]float64
	// rows is how many of them the present sentence uses.
	rows int
	sums []float32
}

// An edge is two tags that may follow each other, and their index in Transitions.
type edge struct{ from, to, index int }

func newLattice(w *weights) *lattice {
	l := &lattice{weights: w, factors: make([]float64, len(w.Transitions)), sums: make([]float32, w.width())}
	for from := range w.tags() {
		for to := range w.tags() {
			if mayFollow(from, to) {
				l.edges = append(l.edges, edge{from, to, from*w.tags() + to})
			}
		}
	}
	l.refresh()
	return l
}

// refresh must follow a change to Transitions.
func (l *lattice) refresh() {
	for _, e := range l.edges {
		l.factors[e.index] = math.Exp(float64(l.Transitions[e.index]))
	}
}

// run fills the lattice from the features of each token, whose weights count gain times.
func (l *lattice) run(tokens [][]int32, gain float64) {
	l.rows = len(tokens) + 2
	for len(l.alpha) < l.rows {
		l.emissions = append(l.emissions, make([]float64, l.tags()))
		l.alpha = append(l.alpha, make([]float64, l.tags()))
		l.beta = append(l.beta, make([]float64, l.tags()))
	}
	for row := range l.rows {
		clear(l.emissions[row])
		clear(l.alpha[row])
		clear(l.beta[row])
		l.emissions[row][outside] = 1
	}
	for i, features := range tokens {
		l.emit(features, gain, l.emissions[i+1])
	}

	l.alpha[0][outside] = 1
	for row := 1; row < l.rows; row++ {
		before := l.alpha[row-1]
		alpha := l.alpha[row]
		emissions := l.emissions[row]
		for _, e := range l.edges {
			alpha[e.to] += before[e.from] * l.factors[e.index]
		}
		scale := 0.0
		for tag, emission := range emissions {
			scale += alpha[tag] * emission
		}
		for tag := range emissions {
			emissions[tag] /= scale
			alpha[tag] *= emissions[tag]
		}
	}
	l.beta[l.rows-1][outside] = 1
	for row := l.rows - 1; row > 0; row-- {
		before := l.beta[row-1]
		beta := l.beta[row]
		emissions := l.emissions[row]
		for _, e := range l.edges {
			before[e.from] += l.factors[e.index] * emissions[e.to] * beta[e.to]
		}
	}
}

// maxScore keeps the products finite, whatever the text.
const maxScore = 30

func (l *lattice) emit(features []int32, gain float64, emissions []float64) {
	sums := l.sums
	clear(sums)
	for _, feature := range features {
		for k, weight := range l.Features[int(feature)*len(sums):][:len(sums)] {
			sums[k] += weight
		}
	}
	factor := func(k int) float64 { return math.Exp(min(max(gain*float64(sums[k]), -maxScore), maxScore)) }
	byPlace := [places]float64{factor(begin), factor(inside), factor(last), factor(unit)}
	for kind := range l.Types {
		byType := factor(places + kind)
		for place := range places {
			emissions[tagOf(kind, place)] = byType * byPlace[place]
		}
	}
}

// marginal is the probability that token i has the tag.
func (l *lattice) marginal(i, tag int) float64 { return l.alpha[i+1][tag] * l.beta[i+1][tag] }

// mentions visits every mention whose probability is above least.
func (l *lattice) mentions(least float64, visit func(first, last, kind int, probability float64)) {
	step := func(from, to, i int) float64 { return l.factors[from*l.tags()+to] * l.emissions[i+1][to] }
	for first := range l.rows - 2 {
		for kind := range l.Types {
			if p := l.marginal(first, tagOf(kind, unit)); p > least {
				visit(first, first, kind, p)
			}
			tag := tagOf(kind, begin)
			middle := tagOf(kind, inside)
			end := tagOf(kind, last)
			path := l.alpha[first+1][tag] // of the tags up to token i-1
			for i := first + 1; i < l.rows-2 && path*l.beta[i][tag] > least; i++ {
				if p := path * step(tag, end, i) * l.beta[i+1][end]; p > least {
					visit(first, i, kind, p)
				}
				path, tag = path*step(tag, middle, i), middle
			}
		}
	}
}
