package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

// integers is AVX2 on words that each hold two int16 values. int16_amd64.go explains the layout.
var integers = isa{"Int16", 8, 4}

const (
	// A group is two vectors of words, which hold four vectors of floats.
	groupWords, groupFloats = 16, 32
	// integerPanelVectors is the width of a panel.
	integerPanelVectors = 2
	vectorBytes         = 32
)

func zero() vector {
	v := b.YMM()
	b.VPXOR(v, v, v)
	return v
}

func broadcast(from op.Op) vector {
	v := b.YMM()
	b.VBROADCASTSS(from, v)
	return v
}

// returnTotal returns the sum of a vector's lanes, given the instruction that adds them.
func returnTotal(v vector, add func(...op.Op)) {
	other := b.XMM()
	b.VEXTRACTF128(op.U8(1), v, other)
	add(other, v.AsX(), v.AsX())
	for _, swap := range []op.U8{0b01_00_11_10, 0b10_11_00_01} {
		b.VPSHUFD(swap, v.AsX(), other)
		add(other, v.AsX(), v.AsX())
	}
	b.VMOVSS(v.AsX(), address(b.ReturnIndex(0)))
	end()
}

// eachGroup runs body with x at each of its groups. It must have whole groups, and at least one.
func eachGroup(body func(x op.Mem)) {
	x, left := base("x"), length("x")
	b.Label("loop")
	body(x)
	b.ADDQ(op.U32(4*groupFloats), x.Base)
	b.SUBQ(op.U8(groupFloats), left)
	b.JGT(op.LabelRef("loop"))
}

// sumSquares keeps four sums, and so is faster than dot.
func sumSquares() {
	integers.begin("sumSquares", "(x []float32) float32")
	sums := []vector{zero(), zero(), zero(), zero()}
	eachGroup(func(x op.Mem) {
		for i, sum := range sums {
			v := b.YMM()
			b.VMOVUPS(x.Offset(i*vectorBytes), v)
			b.VFMADD231PS(v, v, sum)
		}
	})
	for _, sum := range sums[1:] {
		b.VADDPS(sum, sums[0], sums[0])
	}
	returnTotal(sums[0], b.VADDPS)
}

// roundToIntegers sets dst to the words of x·scale. It returns their excess.
// Meanwhile it fetches the floats that lie so far ahead.
func roundToIntegers() {
	integers.begin("round", "(dst, x []float32, scale float32, ahead int) uint32")
	dst := base("dst")
	scale := broadcast(address(b.Param("scale")))
	ahead := stride("ahead", b.GP64())
	excess := zero()
	eachGroup(func(x op.Mem) {
		b.PREFETCHT0(x.Idx(ahead, 1))
		b.PREFETCHT0(x.Idx(ahead, 1).Offset(64))
		var v [4]vector
		for i := range v {
			v[i] = b.YMM()
			b.VMULPS(x.Offset(i*vectorBytes), scale, v[i])
			b.VCVTPS2DQ(v[i], v[i])
		}
		first := integers.apply(b.VPACKSSDW, v[0], v[1])
		second := integers.apply(b.VPACKSSDW, v[2], v[3])
		b.VMOVDQU(integers.apply(b.VPUNPCKLDQ, first, second), dst)
		b.VMOVDQU(integers.apply(b.VPUNPCKHDQ, first, second), dst.Offset(vectorBytes))
		b.VPADDD(integers.apply(b.VPMADDWD, first, second), excess, excess)
		b.ADDQ(op.U8(4*groupWords), dst.Base)
	})
	returnTotal(excess, b.VPADDD)
}

// integerTile keeps a tile of C in registers, as integers, for the whole of k.
func integerTile() {
	integers.begin("tile",
		"(c []float32, cStride int, a []float32, aStride int, panel []float32, groups int, add bool)")
	c, _ := rows(base("c"), stride("cStride", b.GP64()), integers.rows)
	a, aBases := rows(base("a"), stride("aStride", b.GP64()), integers.rows)
	panel := base("panel")
	groups := b.Load(b.Param("groups"), b.GP64())
	const width = integerPanelVectors
	inPanel := func(word, j int) op.Mem { return panel.Offset((word*width + j) * vectorBytes) }
	home := func(i int) op.Mem { return c[i/width].Offset(i % width * vectorBytes) }
	sums := make([]vector, integers.rows*width)
	for i := range sums {
		sums[i] = zero()
		b.PREFETCHT0(home(i))
	}

	b.Label("loop")
	for first := 0; first < groupWords; first += 2 {
		second := first + 1
		var right [width][2]vector
		for j := range right {
			right[j] = [2]vector{b.YMM(), b.YMM()}
			b.VMOVDQU(inPanel(first, j), right[j][0])
			b.VMOVDQU(inPanel(second, j), right[j][1])
		}
		for i, row := range a {
			left := [2]vector{broadcast(row.Offset(4 * first)), broadcast(row.Offset(4 * second))}
			addCrossed(sums[i*width:], left, right)
		}
	}
	advance(aBases, 4*groupWords)
	b.ADDQ(op.U32(groupWords*width*vectorBytes), panel.Base)
	countDown(groups, "loop")

	// After its groups, each row and column has its excess and its step.
	for i, row := range a {
		excess, step := broadcast(row), broadcast(row.Offset(4))
		for j, sum := range sums[i*width:][:width] {
			b.VPSUBD(excess, sum, sum)
			b.VPSUBD(inPanel(0, j), sum, sum)
			b.VCVTDQ2PS(sum, sum)
			b.VMULPS(step, sum, sum)
			b.VMULPS(inPanel(1, j), sum, sum)
		}
	}
	storeTile(sums, home)
}

// addCrossed adds (left₀ + right₁)·(left₁ + right₀) to the sum of each vector of right.
func addCrossed(sums []vector, left [2]vector, right [integerPanelVectors][2]vector) {
	var factors [integerPanelVectors][2]vector
	for j := range factors {
		factors[j][0] = integers.apply(b.VPADDW, left[0], right[j][1])
		factors[j][1] = integers.apply(b.VPADDW, left[1], right[j][0])
	}
	for _, f := range factors {
		b.VPMADDWD(f[1], f[0], f[0])
	}
	for j, f := range factors {
		b.VPADDD(f[0], sums[j], sums[j])
	}
}
