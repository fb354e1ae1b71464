package kernel

import "math"

func plainSet() *Set {
	return &Set{
		Name:         "plain",
		Precision:    Float32,
		product:      dots{},
		transpose:    transpose,
		axpy:         axpy,
		dot:          dot,
		mul:          mul,
		sum:          sum,
		mulAdd:       mulAdd,
		affine:       affine,
		gelu:         gelu,
		geluBackward: geluBackward,
		tanh:         tanh,
		tanhBackward: tanhBackward,
		exp:          exp,
		dropout:      dropout,
		adam:         adam,
		cell:         cell,
		cellBackward: cellBackward,
	}
}

// The routines start by cutting their slices to one length, which spares their loops the checks of bounds.

func axpy(y, x []float32, a float32) {
	x = x[:len(y)]
	for i := range y {
		y[i] += a * x[i]
	}
}

// Four sums take turns, since each must wait for its last addition.
func dot(x, y []float32) float32 {
	var s0, s1, s2, s3 float32
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		s0 += x[0] * y[0]
		s1 += x[1] * y[1]
		s2 += x[2] * y[2]
		s3 += x[3] * y[3]
	}
	for i := range x {
		s0 += x[i] * y[i]
	}
	return s0 + s1 + s2 + s3
}

func mul(z, x, y []float32) {
	x, y = x[:len(z)], y[:len(z)]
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
	x, y, addend = x[:len(z)], y[:len(z)], addend[:len(z)]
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
	for i, v := range x[:len(y)] {
		size, tail, _ := normalTail(v)
		y[i] = 0.5*v + 0.5*abs(v) - size*tail
	}
}

func geluBackward(dx, dy, x []float32) {
	dy = dy[:len(dx)]
	for i, v := range x[:len(dx)] {
		size, tail, bell := normalTail(v)
		dx[i] = dy[i] * (0.5 + withSignOf(0.5-tail+0.39894228*size*bell, v))
	}
}

func tanh(x []float32) {
	for i := range x {
		x[i] = tanhOf(x[i])
	}
}

func tanhBackward(dx, dy, y []float32) {
	dy, y = dy[:len(dx)], y[:len(dx)]
	for i := range dx {
		dx[i] = dy[i] * (1 - y[i]*y[i])
	}
}

func exp(y, x []float32, floor float32) {
	for i, v := range x[:len(y)] {
		if v < floor {
			v = floor
		}
		y[i] = expOf(v)
	}
}

func dropout(y, x []float32, first, threshold uint32, scale float32) {
	for i, v := range x[:len(y)] {
		hash := first + uint32(i)
		hash = (hash ^ hash>>16) * 0x7feb352d
		hash = (hash ^ hash>>16) * 0x846ca68b
		// A choice between integers needs no branch, which would be mispredicted by design.
		bits := math.Float32bits(v * scale)
		if hash>>8 < threshold {
			bits = 0
		}
		y[i] = math.Float32frombits(bits)
	}
}

func adam(g, mean, square []float32, scale, beta1, beta2, epsilon, nudge float32) {
	mean, square = mean[:len(g)], square[:len(g)]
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
