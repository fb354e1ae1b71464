package main

import (
	"encoding/binary"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var amx = isa{name: "AMX"}

// encoded emits an instruction that Go's assembler does not know. The register
// allocator cannot see into it, so its callers name every register themselves.
func encoded(name string, code ...byte) {
	b.Comment(name)
	b.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []op.Op{op.U32(binary.LittleEndian.Uint32(code))}})
	for _, x := range code[4:] {
		b.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []op.Op{op.U8(x)}})
	}
}

// tileAt encodes a tile's load or store. Both registers are among the first eight.
func tileAt(name string, prefix, tile byte, first, step reg.Physical, offset byte) {
	sib := byte(step.PhysicalIndex()<<3 | first.PhysicalIndex())
	encoded(name, 0xc4, 0xe2, prefix, 0x4b, 0x44|tile<<3, sib, offset)
}

func tileLoad(tile byte, first, step reg.Physical, offset byte) {
	tileAt("TILELOADD", 0x7b, tile, first, step, offset)
}

func tileProduct(c, left, right byte) {
	encoded("TDPBF16PS", 0xc4, 0xe2, (15-right)<<3|2, 0x5c, 0xc0|c<<3|left)
}

// amxStrip multiplies 32 rows by whole panels of 32 columns. Tiles 0 to 3 hold
// C, 4 and 5 the left operand, 6 and 7 the right. It sets the tiles up and
// releases them itself, because a goroutine may change threads between calls.
func amxStrip() {
	amx.begin("strip", "(c []float32, cStride int, a, panels []float32, blocks, count int, add bool)")
	const row, allRows = 64<<16 | 64, 0x10101010
	b.LEAQ(table("tileShapes", 1, 0, 0, 0, row, row, row, row, 0, 0, 0, 0, allRows, allRows, 0, 0), reg.RAX)
	encoded("LDTILECFG", 0xc4, 0xe2, 0x78, 0x49, 0x00)
	c, cStep, lower, left, right, step := reg.RDI, reg.RDX, reg.RBX, reg.RAX, reg.RSI, reg.RCX
	b.Load(b.Param("c").Base(), c)
	stride("cStride", cStep)
	b.Load(b.Param("panels").Base(), right)
	b.Load(b.Param("count"), reg.R8)
	b.Load(b.Param("add"), reg.R10B)
	b.MOVQ(op.U32(128), step)
	eachOfC := func(name string, prefix byte) {
		for tile := range byte(4) {
			tileAt(name, prefix, tile, []reg.Physical{c, lower}[tile/2], cStep, tile%2*64)
		}
	}
	b.Label("panel")
	b.LEAQ(op.Mem{Base: c}.Idx(cStep, 8), lower)
	b.LEAQ(op.Mem{Base: lower}.Idx(cStep, 8), lower)
	b.Load(b.Param("a").Base(), left)
	b.Load(b.Param("blocks"), reg.R9)
	for tile := range byte(4) {
		encoded("TILEZERO", 0xc4, 0xe2, 0x7b, 0x49, 0xc0|tile<<3)
	}
	b.CMPB(reg.R10B, op.U8(0))
	b.JEQ(op.LabelRef("block"))
	eachOfC("TILELOADD", 0x7b)
	b.Label("block")
	tileLoad(4, left, step, 0)
	tileAt("TILELOADDT1", 0x79, 6, right, step, 0)
	tileProduct(0, 4, 6)
	tileAt("TILELOADDT1", 0x79, 7, right, step, 64)
	tileProduct(1, 4, 7)
	tileLoad(5, left, step, 64)
	tileProduct(2, 5, 6)
	tileProduct(3, 5, 7)
	b.ADDQ(op.U32(2048), left)
	b.ADDQ(op.U32(2048), right)
	countDown(reg.R9, "block")
	eachOfC("TILESTORED", 0x7a)
	b.ADDQ(op.U32(128), c)
	countDown(reg.R8, "panel")
	encoded("TILERELEASE", 0xc4, 0xe2, 0x78, 0x49, 0xc0)
	b.RET()
}

// rounding loops over the floats of x, 32 at a time. Its body finds the masks
// of their two halves in K1 and K2, and x in RSI.
func rounding(body func(dst, x op.Mem)) {
	dst, x, left := op.Mem{Base: reg.RDI}, op.Mem{Base: reg.RSI}, reg.RCX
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

// amxRow writes one row of a strip: 32 values in each block of 2 KB.
func amxRow() {
	amx.begin("row", "(dst, x []float32)")
	rounding(func(dst, x op.Mem) {
		b.VMOVUPS_Z(x, reg.K1, reg.Z0)
		b.VMOVUPS_Z(x.Offset(64), reg.K2, reg.Z1)
		toBfloat16()
		b.VMOVUPS(reg.Z0, dst)
		b.ADDQ(op.U32(2048), dst.Base)
	})
}

// amxInterleave writes two rows of every panel, as pairs of a value from each.
func amxInterleave() {
	amx.begin("interleave", "(dst []float32, panelSize int, x, y []float32)")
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
