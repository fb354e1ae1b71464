// Command gen writes the kernel package's assembly. Each vector routine is
// described once, and comes out for AVX2, AVX-512 and NEON. The matrix products
// have one description for x86, which avo assembles, and one for NEON.
package main

import (
	"log"

	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

func main() {
	for _, s := range []isa{avx2, avx512} {
		s.tile("tile", 3)
		s.tile("middleTile", 2)
		s.tile("narrowTile", 1)
		s.copyPanel()
		routines[vector, op.Mem]{&x86{isa: s}}.all()
	}
	transpose()
	roundRow()
	interleave()
	bf16.tile("tile", 2)
	bf16.tile("narrowTile", 1)
	sumSquares()
	roundToIntegers()
	integerTile()
	build.Generate()

	arm := &neon{}
	for width := 1; width <= neonPanelVectors; width++ {
		arm.tile(width)
	}
	arm.copyPanel()
	arm.transpose()
	routines[*register, pointer]{arm}.all()
	if err := arm.write("fast_arm64"); err != nil {
		log.Fatal(err)
	}
}
