package kernel

import "math"

func plainSet() *Set {
	return &Set{
		Name:      "plain",
		product:   &tiled{rows: 4, cols: plainPanel, lanes: plainPanel, tiles: []tileFunc{tile}, copyPanel: copyPanel},
		transpose: transpose,
		axpy:      axpy, dot: dot, mul: mul, tanh: tanh, tanhBackward: tanhBackward, exp: exp,
		sum: sum, mulAdd: mulAdd, affine: affine, gelu: gelu, geluBackward: geluBackward,
		dropout: dropout, adam: adam, cell: cell, cellBackward: cellBackward,
	}
}

// plainPanel makes a tile's sums fit the registers of any 64-bit processor.
const plainPanel = 2

func tile(c []float32, cStride int, a []float32, aStride int, panel []float32, k int, add bool) {
	var c00, c01, c10, c11, c20, c21, c30, c31 float32
	a0 := a[:k]
	a1 := a[aStride:][:k]
	a2 := a[2*aStride:][:k]
	a3 := a[3*aStride:][:k]
	for i := range a0 {
		b1, b0 := panel[2*i+1], panel[2*i]
		c00, c01 = c00+a0[i]*b0, c01+a0[i]*b1
		c10, c11 = c10+a1[i]*b0, c11+a1[i]*b1
		c20, c21 = c20+a2[i]*b0, c21+a2[i]*b1
		c30, c31 = c30+a3[i]*b0, c31+a3[i]*b1
	}
	for i, sum := range [...]float32{c00, c01, c10, c11, c20, c21, c30, c31} {
		at := i/plainPanel*cStride + i%plainPanel
		if add {
			sum += c[at]
		}
		c[at] = sum
	}
}

func copyPanel(panel, src []float32, stride, k int) {
	for i := range k {
		panel[2*i], panel[2*i+1] = src[i*stride], src[i*stride+1]
	}
}

func transpose(dst []float32, dstStride int, src []float32, srcStride, quads int) {
	for j := range 4 * quads {
		for i := range 8 {
			dst[j*dstStride+i] = src[i*srcStride+j]
		}
	}
}

func axpy(y, x []float32, a float32) {
	for i := range y {
		y[i] += a * x[i]
	}
}

func dot(x, y []float32) (sum float32) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

func mul(z, x, y []float32) {
	for i := range z {
		z[i] = x[i] * y[i]
	}
}

func sum(x []float32) (total float32) {
	for _, v := range x {
		total += v
	}
	return total
}

func mulAdd(z, x, y, addend []float32) {
	for i := range z {
		z[i] = x[i]*y[i] + addend[i]
	}
}

func affine(x []float32, scale, shift float32) {
	for i := range x {
		x[i] = x[i]*scale + shift
	}
}

func gelu(y, x []float32) {
	for i := range y {
		v := float64(max(x[i], -6))
		y[i] = float32(v * math.Erfc(-v/math.Sqrt2) / 2)
	}
}

func geluBackward(dx, dy, x []float32) {
	for i := range dx {
		v := float64(max(x[i], -6))
		dx[i] = dy[i] * float32(math.Erfc(-v/math.Sqrt2)/2+v*math.Exp(-v*v/2)/math.Sqrt(2*math.Pi))
	}
}

func tanhOf(x float32) float32    { return float32(math.Tanh(float64(x))) }
func sigmoidOf(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }

func tanh(x []float32) {
	for i := range x {
		x[i] = tanhOf(x[i])
	}
}

func tanhBackward(dx, dy, y []float32) {
	for i := range dx {
		dx[i] = dy[i] * (1 - y[i]*y[i])
	}
}

func exp(y, x []float32, floor float32) {
	for i := range y {
		y[i] = float32(math.Exp(float64(max(x[i], floor))))
	}
}

func dropout(y, x []float32, first, threshold uint32, scale float32) {
	for i := range y {
		hash := first + uint32(i)
		hash = (hash ^ hash>>16) * 0x7feb352d
		hash = (hash ^ hash>>16) * 0x846ca68b
		y[i] = x[i] * scale
		if hash>>8 < threshold {
			y[i] = 0
		}
	}
}

func adam(g, mean, square []float32, scale, beta1, beta2, epsilon, nudge float32) {
	for i := range g {
		x := g[i]*scale + nudge
		mean[i] = (mean[i]-x)*beta1 + x
		square[i] = (square[i]-x*x)*beta2 + x*x
		g[i] = mean[i] / (float32(math.Sqrt(float64(square[i]))) + epsilon)
	}
}

func cell(h, c, gates, z, before []float32) {
	n := len(h)
	for i := range h {
		input := sigmoidOf(z[i])
		forget := sigmoidOf(z[n+i])
		candidate := tanhOf(z[2*n+i])
		output := sigmoidOf(z[3*n+i])
		gates[i] = input
		gates[n+i] = forget
		gates[2*n+i] = candidate
		gates[3*n+i] = output
		c[i] = input*candidate + forget*before[i]
		h[i] = output * tanhOf(c[i])
	}
}

func cellBackward(gates, dc, dh, dOut, c, before []float32) {
	n := len(dc)
	for i := range dc {
		input := gates[i]
		forget := gates[n+i]
		candidate := gates[2*n+i]
		output := gates[3*n+i]
		squashed, d := tanhOf(c[i]), dh[i]+dOut[i]
		dState := dc[i] + d*output*(1-squashed*squashed)
		gates[i] = dState * candidate * input * (1 - input)
		gates[n+i] = dState * before[i] * forget * (1 - forget)
		gates[2*n+i] = dState * input * (1 - candidate*candidate)
		gates[3*n+i] = d * squashed * output * (1 - output)
		dc[i] = dState * forget
	}
}
