package main

import "slices"

// The kernel package says what each routine computes, and has its plain twin.
func (m routines[V, S]) all() {
	m.axpy()
	m.dot()
	m.sum()
	m.mul()
	m.mulAdd()
	m.affine()
	m.gelu()
	m.geluBackward()
	m.tanh()
	m.tanhBackward()
	m.exp()
	m.dropout()
	m.adam()
	m.cell()
	m.cellBackward()
}

func (m routines[V, S]) axpy() {
	m.Begin("axpy", "(y, x []float32, a float32)")
	y, x, a := m.Slice("y"), m.Slice("x"), m.Scalar("a")
	m.Each("y", func() {
		sum := m.Load(y)
		m.AddProduct(sum, a, m.Load(x))
		m.Store(sum, y)
	})
}

func (m routines[V, S]) dot() {
	m.Begin("dot", "(x, y []float32) float32")
	x, y := m.Slice("x"), m.Slice("y")
	m.Total("x", func(sum V) { m.AddProduct(sum, m.Load(x), m.Load(y)) })
}

func (m routines[V, S]) sum() {
	m.Begin("sum", "(x []float32) float32")
	x, one := m.Slice("x"), m.float(1)
	m.Total("x", func(sum V) { m.AddProduct(sum, m.Load(x), one) })
}

func (m routines[V, S]) mul() {
	m.Begin("mul", "(z, x, y []float32)")
	z, x, y := m.Slice("z"), m.Slice("x"), m.Slice("y")
	m.Each("z", func() { m.Store(m.times(m.Load(x), m.Load(y)), z) })
}

func (m routines[V, S]) mulAdd() {
	m.Begin("mulAdd", "(z, x, y, addend []float32)")
	z, x, y, addend := m.Slice("z"), m.Slice("x"), m.Slice("y"), m.Slice("addend")
	m.Each("z", func() { m.Store(m.MultiplyAdd(m.Load(x), m.Load(y), m.Load(addend)), z) })
}

func (m routines[V, S]) affine() {
	m.Begin("affine", "(x []float32, scale, shift float32)")
	x, scale, shift := m.Slice("x"), m.Scalar("scale"), m.Scalar("shift")
	m.Each("x", func() { m.Store(m.MultiplyAdd(m.Load(x), scale, shift), x) })
}

// These make the 13/6 rational approximation of tanh that Eigen uses, good to float32's last few bits.
var (
	tanhLimit     = float32(7.9053111)
	tanhNumerator = []float32{-2.76076847742355e-16, 2.00018790482477e-13, -8.60467152213735e-11,
		5.12229709037114e-08, 1.48572235717979e-05, 6.37261928875436e-04, 4.89352455891786e-03}
	tanhDenominator = []float32{1.19825839466702e-06, 1.18534705686654e-04, 2.26843463243900e-03, 4.89352518554385e-03}
)

func (m routines[V, S]) tanhOf(x V) V {
	x = m.Binary(larger, m.float(-tanhLimit), m.Binary(smaller, m.float(tanhLimit), x))
	square := m.times(x, x)
	p := m.polynomial(square, tanhNumerator...)
	q := m.polynomial(square, tanhDenominator...)
	return m.over(m.times(p, x), q)
}

func (m routines[V, S]) sigmoidOf(x V) V {
	half := m.float(0.5)
	return m.MultiplyAdd(m.tanhOf(m.times(x, half)), half, half)
}

// throughTanh is d (1 - y²).
func (m routines[V, S]) throughTanh(d, y V) V {
	slope := m.float(1)
	m.SubtractProduct(slope, y, y)
	return m.times(d, slope)
}

// throughSigmoid is d y (1 - y).
func (m routines[V, S]) throughSigmoid(d, y V) V {
	return m.times(m.times(d, y), m.minus(m.float(1), y))
}

func (m routines[V, S]) tanh() {
	m.Begin("tanh", "(x []float32)")
	x := m.Slice("x")
	m.Each("x", func() { m.Store(m.tanhOf(m.Load(x)), x) })
}

func (m routines[V, S]) tanhBackward() {
	m.Begin("tanhBackward", "(dx, dy, y []float32)")
	dx, dy, y := m.Slice("dx"), m.Slice("dy"), m.Slice("y")
	m.Each("dx", func() { m.Store(m.throughTanh(m.Load(dy), m.Load(y)), dx) })
}

// expOf is 2ⁿ times a Taylor series in x - n ln 2. It overwrites x.
func (m routines[V, S]) expOf(x V) V {
	n := m.Unary(nearestInteger, m.times(x, m.float(1.44269504)))
	m.SubtractProduct(x, m.Unary(toFloat, n), m.float(0.69314718))
	power := m.Shift(shiftLeft, m.Binary(addIntegers, n, m.Constant(127)), 23)
	return m.times(power, m.polynomial(x, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 0.5, 1, 1))
}

func (m routines[V, S]) exp() {
	m.Begin("exp", "(y, x []float32, floor float32)")
	y, x, floor := m.Slice("y"), m.Slice("x"), m.Scalar("floor")
	m.Each("y", func() { m.Store(m.expOf(m.Binary(larger, floor, m.Load(x))), y) })
}

const signBit = 1 << 31

// normalTail returns size, which is |x| up to 6, Φ(-size) and exp(-size²/2).
// The polynomial is from Abramowitz and Stegun's formula 7.1.26 for erfc.
func (m routines[V, S]) normalTail(x V) (size, tail, bell V) {
	size = m.Binary(smaller, m.float(6), m.Binary(and, x, m.Constant(signBit-1)))
	bell = m.expOf(m.times(m.times(size, size), m.float(-0.5)))
	t := m.over(m.float(1), m.polynomial(size, 0.2316419, 1))
	ratio := m.polynomial(t, 0.5307027145, -0.7265760135, 0.7107068705, -0.142248368, 0.127414796)
	return size, m.times(m.times(ratio, t), bell), bell
}

// gelu is max(x, 0) - |x| Φ(-|x|).
func (m routines[V, S]) gelu() {
	m.Begin("gelu", "(y, x []float32)")
	y, x := m.Slice("y"), m.Slice("x")
	m.Each("y", func() {
		v := m.Load(x)
		size, tail, _ := m.normalTail(v)
		result := m.Binary(larger, m.float(0), v)
		m.SubtractProduct(result, size, tail)
		m.Store(result, y)
	})
}

// The slope of gelu is Φ(x) + x exp(-x²/2)/√2π, which is ½ plus an odd function.
func (m routines[V, S]) geluBackward() {
	m.Begin("geluBackward", "(dx, dy, x []float32)")
	dx, dy, x := m.Slice("dx"), m.Slice("dy"), m.Slice("x")
	m.Each("dx", func() {
		v := m.Load(x)
		size, tail, bell := m.normalTail(v)
		odd := m.minus(m.float(0.5), tail)
		m.AddProduct(odd, bell, m.times(size, m.float(0.39894228)))
		odd = m.Binary(xor, odd, m.Binary(and, v, m.Constant(signBit)))
		m.Store(m.times(m.Load(dy), m.plus(odd, m.float(0.5))), dx)
	})
}

func (m routines[V, S]) dropout() {
	m.Begin("dropout", "(y, x []float32, first, threshold uint32, scale float32)")
	y, x := m.Slice("y"), m.Slice("x")
	threshold, scale := m.Scalar("threshold"), m.Scalar("scale")
	counter := m.Counter("first")
	m.Each("y", func() {
		hash := counter
		for _, multiplier := range []uint32{0x7feb352d, 0x846ca68b} {
			hash = m.Binary(xor, hash, m.Shift(shiftRight, hash, 16))
			hash = m.Binary(multiplyIntegers, hash, m.Constant(multiplier))
		}
		margin := m.Binary(subtractIntegers, m.Shift(shiftRight, hash, 8), threshold)
		dropped := m.Shift(shiftRightSigned, margin, 31)
		m.Store(m.Binary(unless, dropped, m.times(m.Load(x), scale)), y)
	})
}

func (m routines[V, S]) adam() {
	m.Begin("adam", "(g, mean, square []float32, scale, beta1, beta2, epsilon, nudge float32)")
	g, mean, square := m.Slice("g"), m.Slice("mean"), m.Slice("square")
	scale, beta1, beta2 := m.Scalar("scale"), m.Scalar("beta1"), m.Scalar("beta2")
	epsilon, nudge := m.Scalar("epsilon"), m.Scalar("nudge")
	decay := func(moment S, beta, x V) V {
		v := m.MultiplyAdd(m.minus(m.Load(moment), x), beta, x)
		m.Store(v, moment)
		return v
	}
	m.Each("g", func() {
		x := m.MultiplyAdd(m.Load(g), scale, nudge)
		first := decay(mean, beta1, x)
		second := decay(square, beta2, m.times(x, x))
		m.Store(m.over(first, m.plus(m.Unary(squareRoot, second), epsilon)), g)
	})
}

func (m routines[V, S]) cell() {
	m.Begin("cell", "(h, c, gates, z, before []float32)")
	h, c, before := m.Slice("h"), m.Slice("c"), m.Slice("before")
	gates, z := m.Quarters("gates", "h"), m.Quarters("z", "h")
	// A polynomial sums into its first coefficient, so that one is loaded each time.
	m.Hold(slices.Concat([]float32{0.5, tanhLimit, -tanhLimit}, tanhNumerator[1:], tanhDenominator[1:])...)
	m.Each("h", func() {
		m.Prefetch(append(gates[:], c)...)
		var gate [4]V
		for i, squash := range []func(V) V{m.sigmoidOf, m.sigmoidOf, m.tanhOf, m.sigmoidOf} {
			gate[i] = squash(m.Load(z[i]))
			m.Store(gate[i], gates[i])
		}
		state := m.times(gate[0], gate[2])
		m.AddProduct(state, m.Load(before), gate[1])
		m.Store(state, c)
		m.Store(m.times(gate[3], m.tanhOf(state)), h)
	})
}

func (m routines[V, S]) cellBackward() {
	m.Begin("cellBackward", "(gates, dc, dh, dOut, c, before []float32)")
	gates := m.Quarters("gates", "dc")
	dc, dh, dOut := m.Slice("dc"), m.Slice("dh"), m.Slice("dOut")
	c, before := m.Slice("c"), m.Slice("before")
	m.Each("dc", func() {
		m.Prefetch(append(gates[:], before)...)
		squashed := m.tanhOf(m.Load(c))
		d := m.plus(m.Load(dh), m.Load(dOut))
		input := m.Load(gates[0])
		forget := m.Load(gates[1])
		candidate := m.Load(gates[2])
		output := m.Load(gates[3])
		dState := m.plus(m.Load(dc), m.throughTanh(m.times(d, output), squashed))
		dForget := m.times(dState, m.Load(before))
		m.Store(m.throughSigmoid(m.times(dState, candidate), input), gates[0])
		m.Store(m.throughSigmoid(dForget, forget), gates[1])
		m.Store(m.throughTanh(m.times(dState, input), candidate), gates[2])
		m.Store(m.throughSigmoid(m.times(d, squashed), output), gates[3])
		m.Store(m.times(dState, forget), dc)
	})
}
