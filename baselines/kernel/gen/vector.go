package main

import (
	"slices"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (s isa) axpy() {
	s.begin("axpy", "(y, x []float32, a float32)")
	y := base("y")
	x := base("x")
	a := s.scalar("a")
	s.each(length("y"), func(l lanes) {
		sum := l.load(y)
		b.VFMADD231PS(l.load(x), a, sum)
		l.store(sum, y)
	})
	end()
}

func (s isa) dot() {
	s.begin("dot", "(x, y []float32) float32")
	x, y, sum := base("x"), base("y"), s.float(0)
	s.each(length("x"), func(l lanes) { b.VFMADD231PS(l.load(x), l.load(y), sum) })
	s.returnTotal(sum)
}

func (s isa) sum() {
	s.begin("sum", "(x []float32) float32")
	x, sum := base("x"), s.float(0)
	s.each(length("x"), func(l lanes) { b.VADDPS(l.load(x), sum, sum) })
	s.returnTotal(sum)
}

func (s isa) returnTotal(sum vector) {
	// Horizontal adds reach only the first 16 registers.
	b.VMOVUPS(sum.AsY(), reg.Y0)
	if s == avx512 {
		b.VEXTRACTF64X4(op.U8(1), sum, reg.Y1)
		b.VADDPS(reg.Y1, reg.Y0, reg.Y0)
	}
	b.VEXTRACTF128(op.U8(1), reg.Y0, reg.X1)
	b.VADDPS(reg.X1, reg.X0, reg.X0)
	b.VHADDPS(reg.X0, reg.X0, reg.X0)
	b.VHADDPS(reg.X0, reg.X0, reg.X0)
	b.VZEROUPPER()
	b.Store(reg.X0, b.ReturnIndex(0))
	b.RET()
}

func (s isa) mul() {
	s.begin("mul", "(z, x, y []float32)")
	z, x, y := base("z"), base("x"), base("y")
	s.each(length("z"), func(l lanes) { l.store(s.times(l.load(x), l.load(y)), z) })
	end()
}

// These make the 13/6 rational approximation of tanh that Eigen uses, good to float32's last few bits.
var (
	tanhLimit     = float32(7.9053111)
	tanhNumerator = []float32{-2.76076847742355e-16, 2.00018790482477e-13, -8.60467152213735e-11,
		5.12229709037114e-08, 1.48572235717979e-05, 6.37261928875436e-04, 4.89352455891786e-03}
	tanhDenominator = []float32{1.19825839466702e-06, 1.18534705686654e-04, 2.26843463243900e-03, 4.89352518554385e-03}
)

func (s isa) tanhOf(x vector) vector {
	// With x second, a NaN survives the clamp.
	x = s.apply(b.VMAXPS, s.float(-tanhLimit), s.apply(b.VMINPS, s.float(tanhLimit), x))
	square := s.times(x, x)
	p := s.polynomial(square, tanhNumerator...)
	q := s.polynomial(square, tanhDenominator...)
	return s.apply(b.VDIVPS, s.times(p, x), q)
}

func (s isa) sigmoidOf(x vector) vector {
	half := s.float(0.5)
	y := s.tanhOf(s.times(x, half))
	b.VFMADD213PS(half, half, y)
	return y
}

// throughTanh is d (1 - y²).
func (s isa) throughTanh(d, y vector) vector {
	slope := s.float(1)
	b.VFNMADD231PS(y, y, slope)
	return s.times(d, slope)
}

// throughSigmoid is d y (1 - y).
func (s isa) throughSigmoid(d, y vector) vector {
	return s.times(s.times(d, y), s.minus(s.float(1), y))
}

func (s isa) tanh() {
	s.begin("tanh", "(x []float32)")
	x := base("x")
	s.each(length("x"), func(l lanes) { l.store(s.tanhOf(l.load(x)), x) })
	end()
}

func (s isa) tanhBackward() {
	s.begin("tanhBackward", "(dx, dy, y []float32)")
	dx := base("dx")
	dy := base("dy")
	y := base("y")
	s.each(length("dx"), func(l lanes) { l.store(s.throughTanh(l.load(dy), l.load(y)), dx) })
	end()
}

// expOf is 2ⁿ times a Taylor series in x - n ln 2. It overwrites x.
func (s isa) expOf(x vector) vector {
	n := s.vector()
	whole := s.vector()
	b.VCVTPS2DQ(s.times(x, s.float(1.44269504)), n)
	b.VCVTDQ2PS(n, whole)
	b.VFNMADD231PS(s.float(0.69314718), whole, x)
	b.VPADDD(s.integer(127), n, n)
	b.VPSLLD(op.U8(23), n, n)
	return s.times(n, s.polynomial(x, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 0.5, 1, 1))
}

func (s isa) exp() {
	s.begin("exp", "(y, x []float32, floor float32)")
	y := base("y")
	x := base("x")
	floor := s.scalar("floor")
	s.each(length("y"), func(l lanes) { l.store(s.expOf(s.apply(b.VMAXPS, floor, l.load(x))), y) })
	end()
}

func (s isa) normalTail(x vector) (size, tail, bell vector) {
	size = s.apply(b.VMINPS, s.float(6), s.apply(b.VANDPS, x, s.integer(0x7fffffff)))
	bell = s.expOf(s.times(s.times(size, size), s.float(-0.5)))
	t := s.apply(b.VDIVPS, s.float(1), s.polynomial(size, 0.2316419, 1))
	ratio := s.polynomial(t, 0.5307027145, -0.7265760135, 0.7107068705, -0.142248368, 0.127414796)
	return size, s.times(s.times(ratio, t), bell), bell
}

func (s isa) gelu() {
	s.begin("gelu", "(y, x []float32)")
	y, x := base("y"), base("x")
	s.each(length("y"), func(l lanes) {
		v := l.load(x)
		size, tail, _ := s.normalTail(v)
		result := s.apply(b.VMAXPS, s.float(0), v)
		b.VFNMADD231PS(size, tail, result)
		l.store(result, y)
	})
	end()
}

func (s isa) geluBackward() {
	s.begin("geluBackward", "(dx, dy, x []float32)")
	dx, dy, x := base("dx"), base("dy"), base("x")
	s.each(length("dx"), func(l lanes) {
		v := l.load(x)
		size, tail, bell := s.normalTail(v)
		odd := s.minus(s.float(0.5), tail)
		b.VFMADD231PS(s.times(size, s.float(0.39894228)), bell, odd)
		odd = s.apply(b.VXORPS, odd, s.apply(b.VANDPS, v, s.integer(0x80000000)))
		l.store(s.times(l.load(dy), s.plus(odd, s.float(0.5))), dx)
	})
	end()
}

func (s isa) mulAdd() {
	s.begin("mulAdd", "(z, x, y, addend []float32)")
	z, x, y, addend := base("z"), base("x"), base("y"), base("addend")
	s.each(length("z"), func(l lanes) {
		sum := l.load(addend)
		b.VFMADD231PS(l.load(x), l.load(y), sum)
		l.store(sum, z)
	})
	end()
}

func (s isa) affine() {
	s.begin("affine", "(x []float32, scale, shift float32)")
	x, scale, shift := base("x"), s.scalar("scale"), s.scalar("shift")
	s.each(length("x"), func(l lanes) {
		v := l.load(x)
		b.VFMADD213PS(shift, scale, v)
		l.store(v, x)
	})
	end()
}

func (s isa) dropout() {
	s.begin("dropout", "(y, x []float32, first, threshold uint32, scale float32)")
	y := base("y")
	x := base("x")
	threshold := s.scalar("threshold")
	scale := s.scalar("scale")
	counter := s.apply(b.VPADDD, s.counting(), s.scalar("first"))
	s.each(length("y"), func(l lanes) {
		hash, shifted := counter, s.vector()
		for _, multiplier := range []uint32{0x7feb352d, 0x846ca68b} {
			b.VPSRLD(op.U8(16), hash, shifted)
			hash = s.apply(b.VPMULLD, s.apply(b.VXORPS, hash, shifted), s.integer(multiplier))
		}
		b.VPSRLD(op.U8(8), hash, hash)
		dropped := s.apply(b.VPSUBD, hash, threshold)
		b.VPSRAD(op.U8(31), dropped, dropped)
		l.store(s.apply(b.VANDNPS, dropped, s.times(l.load(x), scale)), y)
		b.VPADDD(s.integer(uint32(s.lanes)), counter, counter)
	})
	end()
}

func (s isa) adam() {
	s.begin("adam", "(g, mean, square []float32, scale, beta1, beta2, epsilon, nudge float32)")
	g := base("g")
	mean := base("mean")
	square := base("square")
	scale := s.scalar("scale")
	beta1 := s.scalar("beta1")
	beta2 := s.scalar("beta2")
	epsilon := s.scalar("epsilon")
	nudge := s.scalar("nudge")
	s.each(length("g"), func(l lanes) {
		decay := func(moment op.Mem, beta, x vector) vector {
			v := s.minus(l.load(moment), x)
			b.VFMADD213PS(x, beta, v)
			l.store(v, moment)
			return v
		}
		x := l.load(g)
		b.VFMADD213PS(nudge, scale, x)
		m := decay(mean, beta1, x)
		v := decay(square, beta2, s.times(x, x))
		b.VSQRTPS(v, v)
		l.store(s.apply(b.VDIVPS, m, s.plus(v, epsilon)), g)
	})
	end()
}

// quarters returns the four gates' parts of a slice of 4n floats.
func quarters(slice string, n reg.Register) (parts [4]op.Mem) {
	parts[0] = base(slice)
	for i := 1; i < 4; i++ {
		parts[i].Base = b.GP64()
		b.LEAQ(parts[i-1].Idx(n, 4), parts[i].Base)
	}
	return parts
}

func (s isa) cell() {
	s.begin("cell", "(h, c, gates, z, before []float32)")
	n := length("h")
	h := base("h")
	c := base("c")
	before := base("before")
	gates := quarters("gates", n)
	z := quarters("z", n)
	// A polynomial sums into its first coefficient, so that one is loaded each time.
	s.hold(slices.Concat([]float32{0.5, tanhLimit, -tanhLimit}, tanhNumerator[1:], tanhDenominator[1:])...)
	s.each(n, func(l lanes) {
		l.prefetch(append(gates[:], c)...)
		var gate [4]vector
		for i, squash := range []func(vector) vector{s.sigmoidOf, s.sigmoidOf, s.tanhOf, s.sigmoidOf} {
			gate[i] = squash(l.load(z[i]))
			l.store(gate[i], gates[i])
		}
		state := s.times(gate[0], gate[2])
		b.VFMADD231PS(gate[1], l.load(before), state)
		l.store(state, c)
		l.store(s.times(gate[3], s.tanhOf(state)), h)
	})
	end()
}

func (s isa) cellBackward() {
	s.begin("cellBackward", "(gates, dc, dh, dOut, c, before []float32)")
	n := length("dc")
	gates := quarters("gates", n)
	dc := base("dc")
	dh := base("dh")
	dOut := base("dOut")
	c, before := base("c"), base("before")
	s.each(n, func(l lanes) {
		l.prefetch(append(gates[:], before)...)
		squashed := s.tanhOf(l.load(c))
		d := s.plus(l.load(dh), l.load(dOut))
		input := l.load(gates[0])
		forget := l.load(gates[1])
		candidate := l.load(gates[2])
		output := l.load(gates[3])
		dState := s.plus(l.load(dc), s.throughTanh(s.times(d, output), squashed))
		dForget := s.times(dState, l.load(before))
		l.store(s.throughSigmoid(s.times(dState, candidate), input), gates[0])
		l.store(s.throughSigmoid(dForget, forget), gates[1])
		l.store(s.throughTanh(s.times(dState, input), candidate), gates[2])
		l.store(s.throughSigmoid(s.times(d, squashed), output), gates[3])
		l.store(s.times(dState, forget), dc)
	})
	end()
}
