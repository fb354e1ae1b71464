package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var amx = isa{name: "AMX"}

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
