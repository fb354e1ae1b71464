package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// panelVectors is the width of a packed panel.
const panelVectors = 3

// unroll is how many steps of a tile share one update of its pointers. That
// counts most where two threads share a core, and so its decoder.
const unroll = 4

// rows addresses n rows with a register for every third one. It returns those registers too.
func rows(first op.Mem, step reg.Register, n int) (row []op.Mem, bases []reg.Register) {
	for i := range n {
		switch {
		case i%3 != 0:
			row = append(row, first.Idx(step, uint8(i%3)))
			continue
		case i > 0:
			first = op.Mem{Base: b.GP64()}
			b.LEAQ(row[i-1], first.Base)
			b.ADDQ(step, first.Base)
		}
		row = append(row, first)
		bases = append(bases, first.Base)
	}
	return row, bases
}

// tile keeps s.rows by width vectors of C in registers for the whole of k.
func (s isa) tile(name string, width int) {
	s.begin(name, "(c []float32, cStride int, a []float32, aStride int, panel []float32, k int, add bool)")
	c, _ := rows(base("c"), stride("cStride", b.GP64()), s.rows)
	a, aBases := rows(base("a"), stride("aStride", b.GP64()), s.rows)
	panel := base("panel")
	k := b.Load(b.Param("k"), b.GP64())
	size := 4 * s.lanes
	vector := func() op.Op { return s.vector() }
	multiplyAdd := b.VFMADD231PS
	panelRow := panelVectors * size
	if s == bf16 {
		next := reg.Index(0)
		vector = func() op.Op { next++; return reg.Vector.Lookup(next, reg.S512) }
		multiplyAdd, panelRow = pairProduct, 2*size
	}
	sums := make([]op.Op, s.rows*width)
	home := func(i int) op.Mem { return c[i/width].Offset(i % width * size) }
	for i := range sums {
		sums[i] = vector()
		b.VXORPS(sums[i], sums[i], sums[i])
	}
	steps := func(n int) {
		for step := range n {
			right := make([]op.Op, width)
			for j := range right {
				right[j] = vector()
				b.VMOVUPS(panel.Offset(step*panelRow+j*size), right[j])
			}
			// In float32 the processor's own prefetcher keeps up with the panel.
			for j := 0; s == bf16 && j < width*size; j += 64 {
				b.PREFETCHT0(panel.Offset(j + 8*panelRow))
			}
			for i := range a {
				left := vector()
				b.VBROADCASTSS(a[i].Offset(4*step), left)
				for j := range right {
					multiplyAdd(right[j], left, sums[i*width+j])
				}
			}
		}
		advance(aBases, 4*n)
		b.ADDQ(op.U32(n*panelRow), panel.Base)
	}
	if s != bf16 {
		// C arrives while its sums are made.
		for i := range sums {
			b.PREFETCHT0(home(i))
		}
		// This leaves the loop below at least one step.
		b.JMP(op.LabelRef("enough"))
		b.Label("unrolled")
		steps(unroll)
		b.SUBQ(op.U8(unroll), k)
		b.Label("enough")
		b.CMPQ(k, op.U8(unroll))
		b.JGT(op.LabelRef("unrolled"))
	}
	b.Label("loop")
	steps(1)
	countDown(k, "loop")
	storeTile(sums, home)
}

// storeTile ends a tile's routine: it sets C to the sums, or adds them to it.
func storeTile[V op.Op](sums []V, home func(i int) op.Mem) {
	b.CMPB(b.Load(b.Param("add"), b.GP8()), op.U8(0))
	b.JEQ(op.LabelRef("store"))
	for i, sum := range sums {
		b.VADDPS(home(i), sum, sum)
	}
	b.Label("store")
	for i, sum := range sums {
		b.VMOVUPS(sum, home(i))
	}
	end()
}

func (s isa) copyPanel() {
	s.begin("copyPanel", "(panel, src []float32, stride, k int)")
	panel := base("panel")
	src := base("src")
	step := stride("stride", b.GP64())
	k := b.Load(b.Param("k"), b.GP64())
	b.Label("loop")
	for j := range panelVectors {
		v := s.vector()
		b.VMOVUPS(src.Offset(4*j*s.lanes), v)
		b.VMOVUPS(v, panel.Offset(4*j*s.lanes))
	}
	b.ADDQ(step, src.Base)
	b.ADDQ(op.U32(4*panelVectors*s.lanes), panel.Base)
	countDown(k, "loop")
	end()
}

// transpose turns 8 rows into 8 columns, 4 floats of each at a time.
func transpose() {
	avx2.begin("transpose", "(dst []float32, dstStride int, src []float32, srcStride, quads int)")
	dstStep := stride("dstStride", b.GP64())
	srcStep := stride("srcStride", b.GP64())
	dst, dstBases := rows(base("dst"), dstStep, 4)
	src, srcBases := rows(base("src"), srcStep, 8)
	quads := b.Load(b.Param("quads"), b.GP64())
	next := op.Mem{Base: b.GP64()}
	b.LEAQ(src[0].Idx(srcStep, 8), next.Base)
	b.Label("loop")
	// The next 8 rows are fetched at the pace at which these are read.
	b.PREFETCHT0(next)
	b.PREFETCHT0(next.Offset(64))
	b.ADDQ(op.U32(128), next.Base)
	var v [4]vector
	for i := range v {
		v[i] = b.YMM()
		b.VMOVUPS(src[i], v[i].AsX())
		b.VINSERTF128(op.U8(1), src[i+4], v[i], v[i])
	}
	for i, unpack := range []func(...op.Op){b.VUNPCKLPS, b.VUNPCKHPS} {
		top := avx2.apply(unpack, v[0], v[1])
		bottom := avx2.apply(unpack, v[2], v[3])
		b.VMOVUPS(avx2.apply(b.VUNPCKLPD, top, bottom), dst[2*i])
		b.VMOVUPS(avx2.apply(b.VUNPCKHPD, top, bottom), dst[2*i+1])
	}
	advance(srcBases, 16)
	for _, r := range dstBases {
		b.LEAQ(op.Mem{Base: r}.Idx(dstStep, 4), r)
	}
	countDown(quads, "loop")
	end()
}
