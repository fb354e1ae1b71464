package kernel

import "golang.org/x/sys/cpu"

func fastSets() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Set{
		Name:      "avx2",
		Precision: Float32,
		product: &tiled{
			rows:      4,
			cols:      24,
			lanes:     8,
			tiles:     []tileFunc{narrowTileAVX2, middleTileAVX2, tileAVX2},
			copyPanel: copyPanelAVX2,
		},
		transpose:    transposeAVX2,
		axpy:         axpyAVX2,
		dot:          dotAVX2,
		mul:          mulAVX2,
		sum:          sumAVX2,
		mulAdd:       mulAddAVX2,
		affine:       affineAVX2,
		gelu:         geluAVX2,
		geluBackward: geluBackwardAVX2,
		tanh:         tanhAVX2,
		tanhBackward: tanhBackwardAVX2,
		exp:          expAVX2,
		dropout:      dropoutAVX2,
		adam:         adamAVX2,
		cell:         cellAVX2,
		cellBackward: cellBackwardAVX2,
	}
	integers := avx2
	integers.Name = "int16"
	integers.Precision = Int16
	integers.deepProduct = integerUnit{}
	sets := []*Set{&avx2, &integers}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return sets
	}
	avx512 := Set{
		Name:      "avx512",
		Precision: Float32,
		product: &tiled{
			rows:      8,
			cols:      48,
			lanes:     16,
			tiles:     []tileFunc{narrowTileAVX512, middleTileAVX512, tileAVX512},
			copyPanel: copyPanelAVX512,
		},
		transpose:    transposeAVX2,
		axpy:         axpyAVX512,
		dot:          dotAVX512,
		mul:          mulAVX512,
		sum:          sumAVX512,
		mulAdd:       mulAddAVX512,
		affine:       affineAVX512,
		gelu:         geluAVX512,
		geluBackward: geluBackwardAVX512,
		tanh:         tanhAVX512,
		tanhBackward: tanhBackwardAVX512,
		exp:          expAVX512,
		dropout:      dropoutAVX512,
		adam:         adamAVX512,
		cell:         cellAVX512,
		cellBackward: cellBackwardAVX512,
	}
	sets = append(sets, &avx512)
	// AMD's processors multiply pairs as fast as single floats. Intel's, which
	// are known by their AMX, do not, and so gain nothing by rounding.
	if !cpu.X86.HasAVX512BF16 || cpu.X86.HasAMXTile {
		return sets
	}
	rounded := avx512
	rounded.Name = "bf16"
	rounded.Precision = Bfloat16
	rounded.product = pairUnit{}
	return append(sets, &rounded)
}
