package main

import (
	"encoding/binary"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// bf16 is AVX-512 on words that each hold two bfloat16 values.
var bf16 = isa{"BF16", 16, 8}

// encoded emits an instruction that Go's assembler does not know. The register
// allocator cannot see into it, so its callers name every register themselves.
func encoded(name string, code ...byte) {
	b.Comment(name)
	b.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []op.Op{op.U32(binary.LittleEndian.Uint32(code))}})
	for _, x := range code[4:] {
		b.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []op.Op{op.U8(x)}})
	}
}

// pairProduct adds to each lane of sum the products of that lane's two values in x and y.
func pairProduct(operands ...op.Op) {
	index := func(i int) byte { return byte(operands[i].(reg.Physical).PhysicalIndex()) }
	x, y, sum := index(0), index(1), index(2)
	// EVEX keeps the upper bits of the three registers inverted.
	upper := ^(sum&8<<4 | x&24<<2 | sum&16) & 0xf0
	encoded("VDPBF16PS", 0x62, upper|2, ^y&15<<3|6, 0x40|^y&16>>1, 0x52, 0xc0|sum&7<<3|x&7)
}

// rounding loops over the floats of x, 32 at a time. Its body finds the masks
// of their two halves in K1 and K2, and x in RSI.
func rounding(body func(dst, x op.Mem)) {
	dst := op.Mem{Base: reg.RDI}
	x := op.Mem{Base: reg.RSI}
	left := reg.RCX
	b.Load(b.Param("dst").Base(), dst.Base)
	b.Load(b.Param("x").Base(), x.Base)
	b.Load(b.Param("x").Len(), left)
	b.Label("loop")
	b.MOVQ(op.I32(-1), reg.RAX)
	b.CMPQ(left, op.U8(32))
	b.JGE(op.LabelRef("masked"))
	b.BZHIQ(left, reg.RAX, reg.RAX)
	b.Label("masked")
	b.KMOVD(reg.EAX, reg.K1)
	b.KSHIFTRD(op.U8(16), reg.K1, reg.K2)
	body(dst, x)
	b.ADDQ(op.U32(128), x.Base)
	b.SUBQ(op.U8(32), left)
	b.JGT(op.LabelRef("loop"))
	end()
}

// toBfloat16 rounds Z0 and Z1 into the lower and upper half of Z0.
func toBfloat16() { encoded("VCVTNE2PS2BF16 Z0, Z1, Z0", 0x62, 0xf2, 0x77, 0x48, 0x72, 0xc0) }

// roundRow writes x in runs of 32 values, which start step words apart.
func roundRow() {
	bf16.begin("row", "(dst []float32, step int, x []float32)")
	step := stride("step", reg.RDX)
	rounding(func(dst, x op.Mem) {
		b.VMOVUPS_Z(x, reg.K1, reg.Z0)
		b.VMOVUPS_Z(x.Offset(64), reg.K2, reg.Z1)
		toBfloat16()
		b.VMOVUPS(reg.Z0, dst)
		b.ADDQ(step, dst.Base)
	})
}

// interleave writes two rows of every panel, as pairs of a value from each.
func interleave() {
	bf16.begin("interleave", "(dst []float32, panelSize int, x, y []float32)")
	var order []uint32
	for i := range uint32(16) {
		order = append(order, (16+i)<<16|i)
	}
	b.VMOVUPS(table("pairOrder", order...), reg.Z2)
	y := op.Mem{Base: b.Load(b.Param("y").Base(), reg.RBX)}
	step := stride("panelSize", reg.RDX)
	rounding(func(dst, x op.Mem) {
		for half, mask := range []op.Op{reg.K1, reg.K2} {
			b.VMOVUPS_Z(x.Offset(64*half), mask, reg.Z0)
			b.VMOVUPS_Z(y.Offset(64*half), mask, reg.Z1)
			toBfloat16()
			b.VPERMW(reg.Z0, reg.Z2, reg.Z0)
			b.VMOVUPS(reg.Z0, dst.Offset(64*half))
		}
		b.ADDQ(op.U32(128), y.Base)
		b.ADDQ(step, dst.Base)
	})
}
