package main

import (
	"fmt"
	"math"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is an instruction set, with the number of floats in its vectors and
// of rows in its tile of a product.
type isa struct {
	name        string
	lanes, rows int
}

var (
	avx2   = isa{"AVX2", 8, 4}
	avx512 = isa{"AVX512", 16, 8}
)

type vector = reg.VecVirtual

func (s isa) vector() vector {
	if s == avx512 {
		return b.ZMM()
	}
	return b.YMM()
}

func (s isa) begin(name, signature string) {
	b.TEXT(name+s.name, b.NOSPLIT, "func"+signature)
	b.Pragma("noescape")
	clear(held)
}

func end() {
	b.VZEROUPPER()
	b.RET()
}

func base(slice string) op.Mem {
	return op.Mem{Base: b.Load(b.Param(slice).Base(), b.GP64())}
}

func length(slice string) reg.Register { return b.Load(b.Param(slice).Len(), b.GP64()) }

// stride loads a count of floats as a count of bytes.
func stride(name string, into reg.Register) reg.Register {
	b.Load(b.Param(name), into)
	b.SHLQ(op.U8(2), into)
	return into
}

func (s isa) broadcast(from op.Op) vector {
	v := s.vector()
	b.VBROADCASTSS(from, v)
	return v
}

func (s isa) scalar(name string) vector {
	address, err := b.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return s.broadcast(address.Addr)
}

var tables = map[string]op.Mem{}

// table returns read-only words, which are written the first time they are named.
func table(name string, words ...uint32) op.Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = b.GLOBL(name, b.RODATA|b.NOPTR)
		for i, word := range words {
			b.DATA(4*i, op.U32(word))
		}
	}
	return tables[name]
}

func (s isa) integer(x uint32) vector { return s.broadcast(table(fmt.Sprintf("x%08x", x), x)) }

func (s isa) float(x float32) vector {
	if v, ok := held[x]; ok {
		return v
	}
	return s.integer(math.Float32bits(x))
}

// held has the constants that the routine being written keeps in registers.
var held = map[float32]vector{}

// hold loads constants once, if there are registers to spare. The routine must not write to them.
func (s isa) hold(constants ...float32) {
	if s == avx512 {
		for _, x := range constants {
			held[x] = s.float(x)
		}
	}
}

// counting returns 0, 1, 2 and so on.
func (s isa) counting() vector {
	v := s.vector()
	b.VMOVUPS(table("counting", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), v)
	return v
}

// apply returns x ∘ y in a new register.
func (s isa) apply(instruction func(...op.Op), x, y vector) vector {
	v := s.vector()
	instruction(y, x, v)
	return v
}

func (s isa) plus(x, y vector) vector  { return s.apply(b.VADDPS, x, y) }
func (s isa) minus(x, y vector) vector { return s.apply(b.VSUBPS, x, y) }
func (s isa) times(x, y vector) vector { return s.apply(b.VMULPS, x, y) }

// polynomial takes its coefficients from the highest power down.
func (s isa) polynomial(x vector, coefficients ...float32) vector {
	sum := s.float(coefficients[0])
	for _, c := range coefficients[1:] {
		b.VFMADD213PS(s.float(c), x, sum)
	}
	return sum
}

// lanes reads and writes one vector's worth of a loop, and nothing past its end.
type lanes struct {
	isa
	index reg.Register
	mask  op.Op
}

func (l lanes) load(slice op.Mem) vector {
	v := l.vector()
	if l.isa == avx512 {
		b.VMOVUPS_Z(slice.Idx(l.index, 4), l.mask, v)
	} else {
		b.VMASKMOVPS(slice.Idx(l.index, 4), l.mask, v)
	}
	return v
}

func (l lanes) store(v vector, slice op.Mem) {
	if l.isa == avx512 {
		b.VMOVUPS(v, l.mask, slice.Idx(l.index, 4))
	} else {
		b.VMASKMOVPS(v, l.mask, slice.Idx(l.index, 4))
	}
}

// prefetch asks for the same lanes of the rows to come, which are seldom in cache.
func (l lanes) prefetch(slices ...op.Mem) {
	for _, slice := range slices {
		b.PREFETCHT0(slice.Idx(l.index, 4).Offset(3200))
	}
}

// each runs body over n floats. A lane is live while its index less n is negative.
func (s isa) each(n reg.Register, body func(lanes)) {
	index := b.GP64()
	low := b.XMM()
	past := s.vector()
	b.XORQ(index, index)
	b.VMOVQ(n, low)
	b.VPBROADCASTD(low, past)
	b.VPSUBD(past, s.counting(), past)
	b.Label("loop")
	l := lanes{s, index, past}
	if s == avx512 {
		l.mask = b.K()
		b.VPMOVD2M(past, l.mask)
	}
	body(l)
	b.VPADDD(s.integer(uint32(s.lanes)), past, past)
	b.ADDQ(op.U8(s.lanes), index)
	b.CMPQ(index, n)
	b.JLT(op.LabelRef("loop"))
}

// countDown jumps back to label until n runs out.
func countDown(n reg.Register, label string) {
	b.DECQ(n)
	b.JNZ(op.LabelRef(label))
}
