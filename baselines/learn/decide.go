package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// In this file scores has what Classifier.Score gave for each pair, or nil
// where the filter answers.

// A sentence seldom states more than one thing, and states it of only one of
// the pairs that name the same two drugs. So a pair loses these shares of its
// distance from the best pair of its sentence, and from the best that has its two names.
const (
	sentenceShare  = 0.15
	sameNamesShare = 0.3
)

// rivals are the numbers of a pair's two groups: its sentence, and the pairs there with the same names.
type rivals struct{ sentence, sameNames int32 }

// addRivals groups the questions of one document.
func (q *questions) addRivals(instances []prep.Instance) {
	type group struct {
		sentence *prep.Sentence
		names    [2]string // empty for the whole sentence
	}
	numbers := map[group]int32{}
	number := func(g group) int32 {
		if _, ok := numbers[g]; !ok {
			numbers[g] = q.groups
			q.groups++
		}
		return numbers[g]
	}
	for _, in := range instances {
		a, b := in.Sentence.Names[in.M1], in.Sentence.Names[in.M2]
		sameNames := group{in.Sentence, [2]string{min(a, b), max(a, b)}}
		q.rivals = append(q.rivals, rivals{number(group{sentence: in.Sentence}), number(sameNames)})
	}
}

func (q *questions) discountWeakerPairs(scores [][]float64) {
	best := slices.Repeat([]float64{math.Inf(-1)}, int(q.groups))
	for i, s := range scores {
		if r := q.rivals[i]; s != nil {
			best[r.sentence] = max(best[r.sentence], s[0])
			best[r.sameNames] = max(best[r.sameNames], s[0])
		}
	}
	for i, s := range scores {
		if r := q.rivals[i]; s != nil {
			s[0] -= sentenceShare*(best[r.sentence]-s[0]) + sameNamesShare*(best[r.sameNames]-s[0])
		}
	}
}

func bestType(scores []float64) int { return 1 + model.Best(scores[1:]) }

// fewestInteractions is how many it takes to learn a threshold or a calibration
// from held-out scores. With fewer, the classifier's own scale is trusted.
const fewestInteractions = 20

func countInteractions(targets []int) (n int) {
	for _, class := range targets {
		if class != 0 {
			n++
		}
	}
	return n
}

// chooseThreshold finds where micro-averaged F1 peaks. The curve is jagged, so
// it is first averaged over a tenth as many pairs as there are interactions, on each side.
func chooseThreshold(scores [][]float64, targets []int) (threshold, f1 float64) {
	var ranked []int
	for i, s := range scores {
		if s != nil {
			ranked = append(ranked, i)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(scores[b][0], scores[a][0]) })
	interactions := countInteractions(targets)
	curve := make([]float64, len(ranked)+1) // F1 if the best k pairs are said to interact
	sums := make([]float64, len(curve)+1)
	right, aboveZero := 0, 0
	for k, i := range ranked {
		if bestType(scores[i]) == targets[i] {
			right++
		}
		if scores[i][0] > 0 {
			aboveZero++
		}
		curve[k+1] = 2 * float64(right) / float64(interactions+k+1)
		sums[k+2] = sums[k+1] + curve[k+1]
	}
	f1 = curve[aboveZero]
	if interactions < fewestInteractions {
		return 0, f1
	}
	peak := 0.0
	for k := 1; k < len(ranked); k++ {
		above, below := scores[ranked[k-1]][0], scores[ranked[k]][0]
		reach := min(interactions/10, k, len(ranked)-k)
		if mean := (sums[k+reach+1] - sums[k-reach]) / float64(2*reach+1); mean > peak && above > below {
			peak, threshold, f1 = mean, (above+below)/2, curve[k]
		}
	}
	return threshold, f1
}

// A calibration turns scores into probabilities: of an interaction by
// sigmoid(Slope·score + Offset) (Platt 1999), and of its type by softmax(Sharpness·scores).
type calibration struct{ Slope, Offset, Sharpness float64 }

func (c calibration) probabilities(scores []float64, classes int) []float64 {
	p := make([]float64, classes)
	if scores == nil {
		p[0] = 1
		return p
	}
	interacts := sigmoid(c.Slope*scores[0] + c.Offset)
	p[0] = 1 - interacts
	for class := 1; class < classes; class++ {
		p[class] = interacts * math.Exp(logSoftmax(scores[1:], class-1, c.Sharpness))
	}
	return p
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func logSoftmax(scores []float64, i int, sharpness float64) float64 {
	top, sum := slices.Max(scores), 0.0
	for _, score := range scores {
		sum += math.Exp(sharpness * (score - top))
	}
	return sharpness*(scores[i]-top) - math.Log(sum)
}

func calibrate(scores [][]float64, targets []int) calibration {
	c := calibration{Slope: 1, Sharpness: 1}
	if countInteractions(targets) < fewestInteractions {
		return c
	}
	// Newton's method. Soft targets and a little ridge keep it finite on separable scores.
	c.Slope = 0
	for range 20 {
		gs, gb, hss, hsb, hbb := 0.0, 0.0, 1e-3, 0.0, 1e-3
		for i, s := range scores {
			if s == nil {
				continue
			}
			p := sigmoid(c.Slope*s[0] + c.Offset)
			target := 0.001
			if targets[i] != 0 {
				target = 0.999
			}
			curvature := p * (1 - p)
			gs, gb = gs+(p-target)*s[0], gb+p-target
			hss = hss + curvature*s[0]*s[0]
			hsb = hsb + curvature*s[0]
			hbb = hbb + curvature
		}
		determinant := hss*hbb - hsb*hsb
		c.Slope -= (hbb*gs - hsb*gb) / determinant
		c.Offset -= (hss*gb - hsb*gs) / determinant
	}
	best := math.Inf(-1)
	for sharpness := 1.0 / 64; sharpness <= 16; sharpness *= math.Sqrt2 {
		likelihood := 0.0
		for i, s := range scores {
			if s != nil && targets[i] > 0 {
				likelihood += logSoftmax(s[1:], targets[i]-1, sharpness)
			}
		}
		if likelihood > best {
			best, c.Sharpness = likelihood, sharpness
		}
	}
	return c
}
