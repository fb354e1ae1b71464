package kernel

// Every arm64 processor that Go runs on has NEON.
func fastSets() []*Set {
	return []*Set{{
		Name:      "neon",
		Precision: Float32,
		product: &tiled{
			rows:      6,
			cols:      16,
			lanes:     4,
			tiles:     []tileFunc{tile4NEON, tile8NEON, tile12NEON, tile16NEON},
			copyPanel: copyPanelNEON,
		},
		transpose:    transposeNEON,
		axpy:         axpyNEON,
		dot:          dotNEON,
		mul:          mulNEON,
		sum:          sumNEON,
		mulAdd:       mulAddNEON,
		affine:       affineNEON,
		gelu:         geluNEON,
		geluBackward: geluBackwardNEON,
		tanh:         tanhNEON,
		tanhBackward: tanhBackwardNEON,
		exp:          expNEON,
		dropout:      dropoutNEON,
		adam:         adamNEON,
		cell:         cellNEON,
		cellBackward: cellBackwardNEON,
	}}
}
