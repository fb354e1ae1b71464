package main

import "fmt"

// A tile of 6 rows by 4 vectors uses all 32 registers: 24 sums, four steps of
// each row of a, and two vectors of the panel. That is 22 loads for 96 products,
// and 6 cycles between two uses of a sum on four pipes whose latency is 4.
const neonRows, neonPanelVectors = 6, 4

// tile keeps neonRows by width vectors of c in registers for the whole of k.
func (m *neon) tile(width int) {
	m.Begin(fmt.Sprint("tile", width*neonLanes),
		"(c []float32, cStride int, a []float32, aStride int, panel []float32, k int, add bool)")
	c := m.rows(m.integer(m.argument("c").Base()), m.stride(m.argument("cStride")), neonRows)
	a := m.rows(m.integer(m.argument("a").Base()), m.stride(m.argument("aStride")), neonRows)
	panel := m.integer(m.argument("panel").Base())
	k := m.integer(m.argument("k"))
	var sums [neonRows][]*register
	var left [neonRows]*register
	for i := range sums {
		// C arrives while its sums are made.
		m.emit("PRFM (%s), PSTL1KEEP", c[i])
		for range width {
			sums[i] = append(sums[i], m.zero())
		}
		left[i] = m.vector()
	}
	right := [2]*register{m.vector(), m.vector()}
	const panelRow = 16 * neonPanelVectors
	steps := func(move string, n int) {
		for i := range left {
			m.emit("%s.P %d(%s), F%s", move, 4*n, a[i], left[i])
		}
		// Each vector of the panel is loaded before the products of the one before it.
		load := func(turn int) {
			if turn < n*width {
				m.emit("FMOVQ %d(%s), F%s", turn/width*panelRow+turn%width*16, panel, right[turn%2])
			}
		}
		load(0)
		for turn := range n * width {
			load(turn + 1)
			for i := range left {
				m.addLaneProduct(sums[i][turn%width], right[turn%2], left[i], turn/width)
			}
		}
		m.emit("ADD $%d, %s", n*panelRow, panel)
	}
	m.repeat("unrolled", k, neonLanes, func() { steps("FMOVQ", neonLanes) })
	m.repeat("single", k, 1, func() { steps("FMOVS", 1) })

	m.emit("MOVBU %s, %s", address(m.argument("add")).Asm(), k)
	m.emit("CBZ %s, store", k)
	for i := range sums {
		for j, sum := range sums[i] {
			m.emit("FMOVQ %d(%s), F%s", 16*j, c[i], left[j])
			m.apply(neonInstructions[add], left[j], sum, sum)
		}
	}
	m.emit("store:")
	for i := range sums {
		for j, sum := range sums[i] {
			m.emit("FMOVQ F%s, %d(%s)", sum, 16*j, c[i])
		}
	}
	m.end()
}

// addLaneProduct adds to sum the product of x and one lane of y.
func (m *neon) addLaneProduct(sum, x, y *register, lane int) {
	opcode := 0x4f801000 | uint32(lane&1<<21|lane>>1<<11)
	m.encode(opcode, fmt.Sprintf("VFMLA V%%s.S[%d], V%%s.S4, V%%s.S4", lane), y, x, sum)
}

func (m *neon) copyPanel() {
	m.Begin("copyPanel", "(panel, src []float32, stride, k int)")
	panel := m.integer(m.argument("panel").Base())
	src := m.integer(m.argument("src").Base())
	step := m.stride(m.argument("stride"))
	m.repeat("row", m.integer(m.argument("k")), 1, func() {
		m.emit("VLD1.P (%s)(%s), [V0.S4, V1.S4, V2.S4, V3.S4]", src, step)
		m.emit("VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(%s)", panel)
	})
	m.end()
}

// transpose turns 8 rows into 8 columns, 4 floats of each at a time.
func (m *neon) transpose() {
	m.Begin("transpose", "(dst []float32, dstStride int, src []float32, srcStride, quads int)")
	dst := m.integer(m.argument("dst").Base())
	dstStep := m.stride(m.argument("dstStride"))
	src := m.rows(m.integer(m.argument("src").Base()), m.stride(m.argument("srcStride")), 8)
	m.repeat("quad", m.integer(m.argument("quads")), 1, func() {
		upper, lower := m.columns(src[:4]), m.columns(src[4:])
		for j := range upper {
			m.emit("FSTPQ (F%s, F%s), (%s)", upper[j], lower[j], dst)
			m.emit("ADD %s, %s", dstStep, dst)
		}
	})
	m.end()
}

// columns reads the next 4 floats of 4 rows, and returns their columns. Two perfect shuffles transpose them.
func (m *neon) columns(rows []pointer) (v [4]*register) {
	for i, row := range rows {
		v[i] = m.vector()
		m.emit("FMOVQ.P 16(%s), F%s", row, v[i])
	}
	zip := func(name string, x, y *register) *register {
		zipped := m.vector()
		m.apply(encoding{name: name}, y, x, zipped)
		return zipped
	}
	for range 2 {
		v = [4]*register{
			zip("VZIP1", v[0], v[2]), zip("VZIP2", v[0], v[2]),
			zip("VZIP1", v[1], v[3]), zip("VZIP2", v[1], v[3]),
		}
	}
	return v
}
