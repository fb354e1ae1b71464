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
	m.begin("axpy", "(y, x []float32, a float32)")
	y, x, a := m.slice("y"), m.slice("x"), m.scalar("a")
	m.each("y", func() {
		sum := m.load(y)
		m.addProduct(sum, a, m.load(x))
		m.store(sum, y)
	})
}

func (m routines[V, S]) dot() {
	m.begin("dot", "(x, y []float32) float32")
	x, y := m.slice("x"), m.slice("y")
	m.total("x", func(sum V) { m.addProduct(sum, m.load(x), m.load(y)) })
}

func (m routines[V, S]) sum() {
	m.begin("sum", "(x []float32) float32")
	x, one := m.slice("x"), m.float(1)
	m.total("x", func(sum V) { m.addProduct(sum, m.load(x), one) })
}

func (m routines[V, S]) mul() {
	m.begin("mul", "(z, x, y []float32)")
	z, x, y := m.slice("z"), m.slice("x"), m.slice("y")
	m.each("z", func() { m.store(m.times(m.load(x), m.load(y)), z) })
}

func (m routines[V, S]) mulAdd() {
	m.begin("mulAdd", "(z, x, y, addend []float32)")
	z, x, y, addend := m.slice("z"), m.slice("x"), m.slice("y"), m.slice("addend")
	m.each("z", func() { m.store(m.multiplyAdd(m.load(x), m.load(y), m.load(addend)), z) })
}

func (m routines[V, S]) affine() {
	m.begin("affine", "(x []float32, scale, shift float32)")
	x, scale, shift := m.slice("x"), m.scalar("scale"), m.scalar("shift")
	m.each("x", func() { m.store(m.multiplyAdd(m.load(x), scale, shift), x) })
}

// These make the 13/6 rational approximation of tanh that Eigen uses, good to float32's last few bits.
var (
	tanhLimit     = float32(7.9053111)
	tanhNumerator = []float32{-2.76076847742355e-16, 2.00018790482477e-13, -8.60467152213735e-11,
		5.12229709037114e-08, 1.48572235717979e-05, 6.37261928875436e-04, 4.89352455891786e-03}
	tanhDenominator = []float32{1.19825839466702e-06, 1.18534705686654e-04, 2.26843463243900e-03, 4.89352518554385e-03}
)

func (m routines[V, S]) tanhOf(x V) V {
	x = m.binary(larger, m.float(-tanhLimit), m.binary(smaller, m.float(tanhLimit), x))
	square := m.times(x, x)
	p := m.polynomial(square, tanhNumerator...)
	q := m.polynomial(square, tanhDenominator...)
	return m.over(m.times(p, x), q)
}

func (m routines[V, S]) sigmoidOf(x V) V {
	half := m.float(0.5)
	return m.multiplyAdd(m.tanhOf(m.times(x, half)), half, half)
}

// throughTanh is d (1 - y²).
func (m routines[V, S]) throughTanh(d, y V) V {
	slope := m.float(1)
	m.subtractProduct(slope, y, y)
	return m.times(d, slope)
}

// throughSigmoid is d y (1 - y).
func (m routines[V, S]) throughSigmoid(d, y V) V {
	return m.times(m.times(d, y), m.minus(m.float(1), y))
}

func (m routines[V, S]) tanh() {
	m.begin("tanh", "(x []float32)")
	x := m.slice("x")
	m.each("x", func() { m.store(m.tanhOf(m.load(x)), x) })
}

func (m routines[V, S]) tanhBackward() {
	m.begin("tanhBackward", "(dx, dy, y []float32)")
	dx, dy, y := m.slice("dx"), m.slice("dy"), m.slice("y")
	m.each("dx", func() { m.store(m.throughTanh(m.load(dy), m.load(y)), dx) })
}

// expOf is 2ⁿ times a Taylor series in x - n ln 2. It overwrites x.
func (m routines[V, S]) expOf(x V) V {
	n := m.unary(nearestInteger, m.times(x, m.float(1.44269504)))
	m.subtractProduct(x, m.unary(toFloat, n), m.float(0.69314718))
	power := m.shift(shiftLeft, m.binary(addIntegers, n, m.constant(127)), 23)
	return m.times(power, m.polynomial(x, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 0.5, 1, 1))
}

func (m routines[V, S]) exp() {
	m.begin("exp", "(y, x []float32, floor float32)")
	y, x, floor := m.slice("y"), m.slice("x"), m.scalar("floor")
	m.each("y", func() { m.store(m.expOf(m.binary(larger, floor, m.load(x))), y) })
}

const signBit = 1 << 31

// normalTail returns size, which is |x| up to 6, Φ(-size) and exp(-size²/2).
// The polynomial is from Abramowitz and Stegun's formula 7.1.26 for erfc.
func (m routines[V, S]) normalTail(x V) (size, tail, bell V) {
	size = m.binary(smaller, m.float(6), m.binary(and, x, m.constant(signBit-1)))
	bell = m.expOf(m.times(m.times(size, size), m.float(-0.5)))
	t := m.over(m.float(1), m.polynomial(size, 0.2316419, 1))
	ratio := m.polynomial(t, 0.5307027145, -0.7265760135, 0.7107068705, -0.142248368, 0.127414796)
	return size, m.times(m.times(ratio, t), bell), bell
}

// gelu is max(x, 0) - |x| Φ(-|x|).
func (m routines[V, S]) gelu() {
	m.begin("gelu", "(y, x []float32)")
	y, x := m.slice("y"), m.slice("x")
	m.each("y", func() {
		v := m.load(x)
		size, tail, _ := m.normalTail(v)
		result := m.binary(larger, m.float(0), v)
		m.subtractProduct(result, size, tail)
		m.store(result, y)
	})
}

// The slope of gelu is Φ(x) + x exp(-x²/2)/√2π, which is ½ plus an odd function.
func (m routines[V, S]) geluBackward() {
	m.begin("geluBackward", "(dx, dy, x []float32)")
	dx, dy, x := m.slice("dx"), m.slice("dy"), m.slice("x")
	m.each("dx", func() {
		v := m.load(x)
		size, tail, bell := m.normalTail(v)
		odd := m.minus(m.float(0.5), tail)
		m.addProduct(odd, bell, m.times(size, m.float(0.39894228)))
		odd = m.binary(xor, odd, m.binary(and, v, m.constant(signBit)))
		m.store(m.times(m.load(dy), m.plus(odd, m.float(0.5))), dx)
	})
}

func (m routines[V, S]) dropout() {
	m.begin("dropout", "(y, x []float32, first, threshold uint32, scale float32)")
	y, x := m.slice("y"), m.slice("x")
	threshold, scale := m.scalar("threshold"), m.scalar("scale")
	counter := m.counter("first")
	m.each("y", func() {
		hash := counter
		for _, multiplier := range []uint32{0x7feb352d, 0x846ca68b} {
			hash = m.binary(xor, hash, m.shift(shiftRight, hash, 16))
			hash = m.binary(multiplyIntegers, hash, m.constant(multiplier))
		}
		margin := m.binary(subtractIntegers, m.shift(shiftRight, hash, 8), threshold)
		dropped := m.shift(shiftRightSigned, margin, 31)
		m.store(m.binary(unless, dropped, m.times(m.load(x), scale)), y)
	})
}

func (m routines[V, S]) adam() {
	m.begin("adam", "(g, mean, square []float32, scale, beta1, beta2, epsilon, nudge float32)")
	g, mean, square := m.slice("g"), m.slice("mean"), m.slice("square")
	scale, beta1, beta2 := m.scalar("scale"), m.scalar("beta1"), m.scalar("beta2")
	epsilon, nudge := m.scalar("epsilon"), m.scalar("nudge")
	decay := func(moment S, beta, x V) V {
		v := m.multiplyAdd(m.minus(m.load(moment), x), beta, x)
		m.store(v, moment)
		return v
	}
	m.each("g", func() {
		x := m.multiplyAdd(m.load(g), scale, nudge)
		first := decay(mean, beta1, x)
		second := decay(square, beta2, m.times(x, x))
		m.store(m.over(first, m.plus(m.unary(squareRoot, second), epsilon)), g)
	})
}

func (m routines[V, S]) cell() {
	m.begin("cell", "(h, c, gates, z, before []float32)")
	h, c, before := m.slice("h"), m.slice("c"), m.slice("before")
	gates, z := m.quarters("gates", "h"), m.quarters("z", "h")
	// A polynomial sums into its first coefficient, so that one is loaded each time.
	m.hold(slices.Concat([]float32{0.5, tanhLimit, -tanhLimit}, tanhNumerator[1:], tanhDenominator[1:])...)
	m.each("h", func() {
		m.prefetch(append(gates[:], c)...)
		var gate [4]V
		for i, squash := range []func(V) V{m.sigmoidOf, m.sigmoidOf, m.tanhOf, m.sigmoidOf} {
			gate[i] = squash(m.load(z[i]))
			m.store(gate[i], gates[i])
		}
		state := m.times(gate[0], gate[2])
		m.addProduct(state, m.load(before), gate[1])
		m.store(state, c)
		m.store(m.times(gate[3], m.tanhOf(state)), h)
	})
}

func (m routines[V, S]) cellBackward() {
	m.begin("cellBackward", "(gates, dc, dh, dOut, c, before []float32)")
	gates := m.quarters("gates", "dc")
	dc, dh, dOut := m.slice("dc"), m.slice("dh"), m.slice("dOut")
	c, before := m.slice("c"), m.slice("before")
	m.each("dc", func() {
		m.prefetch(append(gates[:], before)...)
		squashed := m.tanhOf(m.load(c))
		d := m.plus(m.load(dh), m.load(dOut))
		input := m.load(gates[0])
		forget := m.load(gates[1])
		candidate := m.load(gates[2])
		output := m.load(gates[3])
		dState := m.plus(m.load(dc), m.throughTanh(m.times(d, output), squashed))
		dForget := m.times(dState, m.load(before))
		m.store(m.throughSigmoid(m.times(dState, candidate), input), gates[0])
		m.store(m.throughSigmoid(dForget, forget), gates[1])
		m.store(m.throughTanh(m.times(dState, input), candidate), gates[2])
		m.store(m.throughSigmoid(m.times(d, squashed), output), gates[3])
		m.store(m.times(dState, forget), dc)
	})
}
