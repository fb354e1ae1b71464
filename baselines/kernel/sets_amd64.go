package kernel

import "golang.org/x/sys/cpu"

func fastSets() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	sets := []*Set{{
		Name:      "avx2",
		product:   &tiled{rows: 4, cols: 24, lanes: 8, tile: tileAVX2, narrowTile: narrowTileAVX2, copyPanel: copyPanelAVX2},
		transpose: transposeAVX2,
		axpy:      axpyAVX2, dot: dotAVX2, mul: mulAVX2, tanh: tanhAVX2, tanhBackward: tanhBackwardAVX2, exp: expAVX2,
		dropout: dropoutAVX2, adam: adamAVX2, cell: cellAVX2, cellBackward: cellBackwardAVX2,
	}}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return sets
	}
	avx512 := Set{
		Name:      "avx512",
		product:   &tiled{rows: 8, cols: 48, lanes: 16, tile: tileAVX512, narrowTile: narrowTileAVX512, copyPanel: copyPanelAVX512},
		transpose: transposeAVX2,
		axpy:      axpyAVX512, dot: dotAVX512, mul: mulAVX512, tanh: tanhAVX512, tanhBackward: tanhBackwardAVX512, exp: expAVX512,
		dropout: dropoutAVX512, adam: adamAVX512, cell: cellAVX512, cellBackward: cellBackwardAVX512,
	}
	sets = append(sets, &avx512)
	if cpu.X86.HasAMXTile && cpu.X86.HasAMXBF16 && cpu.X86.HasAVX512BF16 && tilesPermitted() {
		amx := avx512
		amx.Name, amx.Bfloat16, amx.product = "amx", true, matrixUnit{}
		sets = append(sets, &amx)
	}
	return sets
}

// matrixUnit multiplies on Intel's AMX. Both operands are cut along k into
// blocks of 32 by 32 bfloat16 values, two to a float32, and padded with zeros.
type matrixUnit struct{}

const (
	blockSide  = 32
	blockWords = blockSide * blockSide / 2
)

func blocks(k int) int { return (k + blockSide - 1) / blockSide }

func (matrixUnit) shape() (rows, cols int) { return blockSide, blockSide }

func (matrixUnit) pack(p *Packed, b Matrix) {
	panel := blocks(b.Rows) * blockWords
	size := blocks(b.Cols) * panel
	p.data = grow(p.data, size+b.Cols)
	zeros := p.data[size:]
	clear(zeros)
	row := func(i int) []float32 {
		if i < b.Rows {
			return b.Row(i)
		}
		return zeros
	}
	for i := 0; i < roundUp(b.Rows, blockSide); i += 2 {
		interleaveAMX(p.data[i/2*blockSide:], panel, row(i), row(i+1))
	}
}

// left puts row i beside row i+16, so that a block is two tiles side by side,
// as a panel's is. Rows that a lacks keep what was there: they reach no result.
func (matrixUnit) left(a Matrix, scratch *Matrix) Matrix {
	scratch.Data = grow(scratch.Data, blocks(a.Cols)*blockWords)
	for i := range a.Rows {
		rowAMX(scratch.Data[i%16*32+i/16*16:], a.Row(i))
	}
	return *scratch
}

func (matrixUnit) strip(c, a Matrix, b *Packed, from int, add bool) {
	k := blocks(b.rows)
	stripAMX(c.Data, c.Stride, a.Data, b.data[from/blockSide*k*blockWords:], k, blocks(c.Cols), add)
}
