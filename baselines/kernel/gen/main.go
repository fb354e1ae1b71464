// Command gen writes the kernel package's assembly. Each routine is described
// once, and comes out for both AVX2 and AVX-512.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	for _, s := range []isa{avx2, avx512} {
		s.tile("tile", 3)
		s.tile("middleTile", 2)
		s.tile("narrowTile", 1)
		s.copyPanel()
		s.axpy()
		s.dot()
		s.sum()
		s.mul()
		s.mulAdd()
		s.affine()
		s.gelu()
		s.geluBackward()
		s.tanh()
		s.tanhBackward()
		s.exp()
		s.dropout()
		s.adam()
		s.cell()
		s.cellBackward()
	}
	transpose()
	roundRow()
	interleave()
	bf16.tile("tile", 2)
	bf16.tile("narrowTile", 1)
	build.Generate()
}
