package main

import (
	"fmt"
	"math"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is the machine of AVX2 or AVX-512. Its fields are about the routine being written.
type x86 struct {
	isa
	held     map[uint32]vector
	counters []vector
	index    reg.Register
	mask     op.Op // nil while every lane is live
}

var x86Instructions = map[operation]func(...op.Op){
	add: b.VADDPS, subtract: b.VSUBPS, multiply: b.VMULPS, divide: b.VDIVPS, smaller: b.VMINPS, larger: b.VMAXPS,
	addIntegers: b.VPADDD, subtractIntegers: b.VPSUBD, multiplyIntegers: b.VPMULLD,
	and: b.VANDPS, unless: b.VANDNPS, xor: b.VXORPS,
	squareRoot: b.VSQRTPS, nearestInteger: b.VCVTPS2DQ, toFloat: b.VCVTDQ2PS,
	shiftLeft: b.VPSLLD, shiftRight: b.VPSRLD, shiftRightSigned: b.VPSRAD,
}

func (m *x86) Begin(name, signature string) {
	*m = x86{isa: m.isa, held: map[uint32]vector{}}
	m.begin(name, signature)
}

func (m *x86) Each(slice string, body func()) {
	m.loop(slice, body)
	end()
}

// One sum is slower than several would be, but what a network learns depends on its rounding.
func (m *x86) Total(slice string, body func(sum vector)) {
	sum := m.Constant(0)
	m.loop(slice, func() { body(sum) })
	// Horizontal adds reach only the first 16 registers.
	b.VMOVUPS(sum.AsY(), reg.Y0)
	if m.isa == avx512 {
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

func (m *x86) loop(slice string, body func()) {
	n := length(slice)
	m.index = b.GP64()
	b.XORQ(m.index, m.index)
	step := func() {
		body()
		for _, counter := range m.counters {
			b.VPADDD(m.Constant(uint32(m.lanes)), counter, counter)
		}
		b.ADDQ(op.U8(m.lanes), m.index)
	}
	if m.isa == avx2 {
		// AMD's processors are slow to store through AVX2's masks, so only the last vector has one.
		b.JMP(op.LabelRef("enough"))
		b.Label("whole")
		step()
		b.SUBQ(op.U8(m.lanes), n)
		b.Label("enough")
		b.CMPQ(n, op.U8(m.lanes))
		b.JGT(op.LabelRef("whole"))
		m.mask = m.pastEnd(n)
		body()
		return
	}
	past := m.pastEnd(n)
	m.mask = b.K()
	b.Label("loop")
	b.VPMOVD2M(past, m.mask)
	step()
	b.VPADDD(m.Constant(uint32(m.lanes)), past, past)
	b.CMPQ(m.index, n)
	b.JLT(op.LabelRef("loop"))
}

// pastEnd is each lane's number less n, which is negative in the first n lanes.
func (m *x86) pastEnd(n reg.Register) vector {
	low, all := b.XMM(), m.vector()
	b.VMOVQ(n, low)
	b.VPBROADCASTD(low, all)
	return m.Binary(subtractIntegers, m.counting(), all)
}

// counting returns 0, 1, 2 and so on.
func (m *x86) counting() vector {
	v := m.vector()
	b.VMOVUPS(table("counting", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), v)
	return v
}

func (m *x86) Slice(name string) op.Mem { return base(name) }

func (m *x86) Quarters(name, unit string) (parts [4]op.Mem) {
	n := length(unit)
	parts[0] = base(name)
	for i := 1; i < 4; i++ {
		parts[i].Base = b.GP64()
		b.LEAQ(parts[i-1].Idx(n, 4), parts[i].Base)
	}
	return parts
}

func (m *x86) Scalar(name string) vector { return m.broadcast(address(b.Param(name))) }

func (m *x86) Counter(first string) vector {
	v := m.Binary(addIntegers, m.counting(), m.Scalar(first))
	m.counters = append(m.counters, v)
	return v
}

func (m *x86) Constant(bits uint32) vector {
	if v, ok := m.held[bits]; ok {
		return v
	}
	return m.broadcast(table(fmt.Sprintf("x%08x", bits), bits))
}

func (m *x86) broadcast(from op.Op) vector {
	v := m.vector()
	b.VBROADCASTSS(from, v)
	return v
}

// Only AVX-512 has registers to spare.
func (m *x86) Hold(constants ...float32) {
	if m.isa != avx512 {
		return
	}
	for _, x := range constants {
		bits := math.Float32bits(x)
		m.held[bits] = m.Constant(bits)
	}
}

func (m *x86) Load(from op.Mem) vector {
	v := m.vector()
	switch at := from.Idx(m.index, 4); {
	case m.mask == nil:
		b.VMOVUPS(at, v)
	case m.isa == avx512:
		b.VMOVUPS_Z(at, m.mask, v)
	default:
		b.VMASKMOVPS(at, m.mask, v)
	}
	return v
}

func (m *x86) Store(v vector, to op.Mem) {
	switch at := to.Idx(m.index, 4); {
	case m.mask == nil:
		b.VMOVUPS(v, at)
	case m.isa == avx512:
		b.VMOVUPS(v, m.mask, at)
	default:
		b.VMASKMOVPS(v, m.mask, at)
	}
}

func (m *x86) Prefetch(slices ...op.Mem) {
	for _, slice := range slices {
		b.PREFETCHT0(slice.Idx(m.index, 4).Offset(prefetchDistance))
	}
}

func (m *x86) Unary(o operation, x vector) vector {
	v := m.vector()
	x86Instructions[o](x, v)
	return v
}

func (m *x86) Binary(o operation, x, y vector) vector { return m.apply(x86Instructions[o], x, y) }

func (m *x86) Shift(o operation, x vector, bits uint8) vector {
	v := m.vector()
	x86Instructions[o](op.U8(bits), x, v)
	return v
}

func (m *x86) MultiplyAdd(x, y, addend vector) vector {
	b.VFMADD213PS(addend, y, x)
	return x
}

func (m *x86) AddProduct(sum, x, y vector)      { b.VFMADD231PS(y, x, sum) }
func (m *x86) SubtractProduct(sum, x, y vector) { b.VFNMADD231PS(y, x, sum) }
