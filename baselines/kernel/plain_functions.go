package kernel

import "math"

// These are the approximations that the assembly uses, which gen/vector.go
// describes. They are several times faster than package math's float64.

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// withSignOf negates x if y is negative, without a branch that would often be mispredicted.
func withSignOf(x, y float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(y)&(1<<31))
}

func tanhOf(x float32) float32 {
	const limit = 7.9053111
	if x > limit {
		x = limit
	} else if x < -limit {
		x = -limit
	}
	s := x * x
	p := ((-2.76076847742355e-16*s+2.00018790482477e-13)*s-8.60467152213735e-11)*s + 5.12229709037114e-08
	p = ((p*s+1.48572235717979e-05)*s+6.37261928875436e-04)*s + 4.89352455891786e-03
	q := ((1.19825839466702e-06*s+1.18534705686654e-04)*s+2.26843463243900e-03)*s + 4.89352518554385e-03
	return p * x / q
}

func sigmoidOf(x float32) float32 { return tanhOf(x*0.5)*0.5 + 0.5 }

// expOf is for x from -87 to 88.
func expOf(x float32) float32 {
	// Adding this leaves n, the nearest integer, in the last bits.
	const rounder = 3 << 22
	shifted := x*math.Log2E + rounder
	n := shifted - rounder
	// The first part of ln 2 is so short that its product with n is exact.
	r := x - n*(355.0/512) - n*(math.Ln2-355.0/512)
	s := r * r
	series := 1 + r + s*(0.5+r*(1.0/6)) + s*s*(1.0/24+r*(1.0/120)+s*(1.0/720))
	return series * math.Float32frombits((math.Float32bits(shifted)+127)<<23)
}

// normalTail returns size, which is |x| up to 6, Φ(-size) and exp(-size²/2).
func normalTail(x float32) (size, tail, bell float32) {
	size = abs(x)
	if size > 6 {
		size = 6
	}
	bell = expOf(-0.5 * size * size)
	t := 1 / (0.2316419*size + 1)
	ratio := (((0.5307027145*t-0.7265760135)*t+0.7107068705)*t-0.142248368)*t + 0.127414796
	return size, ratio * t * bell, bell
}
