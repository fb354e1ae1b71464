package main

import (
	"fmt"
	"slices"
	"strings"
)

const neonLanes = 4

// A neonLoop is the state of the loop over a routine's slices. NEON has no masks,
// so the last few floats go through the body one at a time, in the first lane.
type neonLoop struct {
	slices   []pointer
	counters []*register
	// floats is how many the body takes at a time, and 0 outside it.
	floats int
	// offset is in bytes, from where the slices point.
	offset int
}

// An encoding is an instruction on four lanes. It has no opcode if Go's assembler knows it.
type encoding struct {
	name   string
	opcode uint32
}

var neonInstructions = map[operation]encoding{
	add:              {"VFADD", 0x4e20d400},
	subtract:         {"VFSUB", 0x4ea0d400},
	multiply:         {"VFMUL", 0x6e20dc00},
	divide:           {"VFDIV", 0x6e20fc00},
	smaller:          {"VFMIN", 0x4ea0f400},
	larger:           {"VFMAX", 0x4e20f400},
	addIntegers:      {name: "VADD"},
	subtractIntegers: {name: "VSUB"},
	multiplyIntegers: {"VMUL", 0x4ea09c00},
	and:              {name: "VAND"},
	unless:           {"VBIC", 0x4e601c00},
	xor:              {name: "VEOR"},
	squareRoot:       {"VFSQRT", 0x6ea1f800},
	nearestInteger:   {"VFCVTNS", 0x4e21a800},
	toFloat:          {"VSCVTF", 0x4e21d800},
	shiftLeft:        {name: "VSHL"},
	shiftRight:       {name: "VUSHR"},
	shiftRightSigned: {"VSSHR", 0x4f000400},
}

// addPairs adds neighbouring lanes.
var addPairs = encoding{"VFADDP", 0x6e20d400}

// apply emits e on Vm, Vn and Vd, or on Vn and Vd.
func (m *neon) apply(e encoding, registers ...*register) {
	lanes := "S4"
	if slices.Contains([]string{"VAND", "VBIC", "VEOR"}, e.name) {
		lanes = "B16"
	}
	format := e.name + " " + strings.Repeat("V%s."+lanes+", ", len(registers)-1) + "V%s." + lanes
	if e.opcode != 0 {
		m.encode(e.opcode, format, registers...)
		return
	}
	m.emit(format, registers[0], registers[1], registers[2])
}

func (m *neon) Each(slice string, body func()) {
	n := m.integer(m.argument(slice).Len())
	m.run("vectors", n, neonLanes, body)
	m.run("floats", n, 1, body)
	m.end()
}

// Several sums take turns, since each must wait for its last addition.
func (m *neon) Total(slice string, body func(sum *register)) {
	n := m.integer(m.argument(slice).Len())
	sums := []*register{m.zero(), m.zero(), m.zero(), m.zero()}
	var turns []func()
	for _, sum := range sums {
		turns = append(turns, func() { body(sum) })
	}
	m.run("turns", n, neonLanes, turns...)
	m.run("vectors", n, neonLanes, turns[0])
	m.run("floats", n, 1, turns[0])
	sum := m.Binary(add, m.Binary(add, sums[0], sums[1]), m.Binary(add, sums[2], sums[3]))
	m.apply(addPairs, sum, sum, sum)
	m.apply(addPairs, sum, sum, sum)
	m.emit("FMOVS F%s, %s", sum, address(m.signature.Results().At(0)).Asm())
	m.end()
}

// run gives each body in turn the next floats, for as long as n has enough for all.
func (m *neon) run(label string, n pointer, floats int, bodies ...func()) {
	step := floats * len(bodies)
	m.loop.floats = floats
	m.repeat(label, n, step, func() {
		for i, body := range bodies {
			m.loop.offset = 4 * floats * i
			body()
		}
		for _, slice := range m.loop.slices {
			m.emit("ADD $%d, %s", 4*step, slice)
		}
		for _, counter := range m.loop.counters {
			m.apply(neonInstructions[addIntegers], m.Constant(uint32(step)), counter, counter)
		}
	})
	m.loop.floats = 0
}

func (m *neon) Slice(name string) pointer {
	p := m.integer(m.argument(name).Base())
	m.loop.slices = append(m.loop.slices, p)
	return p
}

func (m *neon) Quarters(name, unit string) [4]pointer {
	parts := m.rows(m.Slice(name), m.stride(m.argument(unit).Len()), 4)
	m.loop.slices = append(m.loop.slices, parts[1:]...)
	return [4]pointer(parts)
}

func (m *neon) Scalar(name string) *register {
	v := m.vector()
	m.emit("FMOVS %s, F%s", address(m.argument(name)).Asm(), v)
	m.emit("VDUP V%s.S[0], V%s.S4", v, v)
	return v
}

func (m *neon) Counter(first string) *register {
	v := m.Binary(addIntegers, m.lookUp([4]uint32{0, 1, 2, 3}), m.Scalar(first))
	m.loop.counters = append(m.loop.counters, v)
	return v
}

func (m *neon) zero() *register {
	v := m.vector()
	m.emit("VMOVI $0, V%s.B16", v)
	return v
}

func (m *neon) Constant(bits uint32) *register { return m.lookUp([4]uint32{bits, bits, bits, bits}) }

// A polynomial overwrites each coefficient here, so a load takes the place of a copy.
func (m *neon) Hold(...float32) {}

// move is the load and store of the body's width. A load of one float clears the other lanes.
func (m *neon) move() string {
	if m.loop.floats == 1 {
		return "FMOVS"
	}
	return "FMOVQ"
}

func (m *neon) Load(from pointer) *register {
	v := m.vector()
	m.emit("%s %d(%s), F%s", m.move(), m.loop.offset, from, v)
	return v
}

func (m *neon) Store(v *register, to pointer) {
	m.emit("%s F%s, %d(%s)", m.move(), v, m.loop.offset, to)
}

func (m *neon) Prefetch(slices ...pointer) {
	for _, slice := range slices {
		m.emit("PRFM %d(%s), PLDL1KEEP", prefetchDistance, slice)
	}
}

func (m *neon) Unary(o operation, x *register) *register {
	v := m.vector()
	m.apply(neonInstructions[o], x, v)
	return v
}

func (m *neon) Binary(o operation, x, y *register) *register {
	if o == unless {
		x, y = y, x
	}
	v := m.vector()
	m.apply(neonInstructions[o], y, x, v)
	return v
}

func (m *neon) Shift(o operation, x *register, bits uint8) *register {
	v, e := m.vector(), neonInstructions[o]
	format := fmt.Sprintf("%s $%d, V%%s.S4, V%%s.S4", e.name, bits)
	if e.opcode == 0 {
		m.emit(format, x, v)
	} else {
		m.encode(e.opcode|uint32(64-bits)<<16, format, x, v)
	}
	return v
}

// NEON adds a product only to its destination, which therefore starts as a copy of addend.
func (m *neon) MultiplyAdd(x, y, addend *register) *register {
	v := m.vector()
	m.code = append(m.code, instruction{[]*register{addend, v}, func() string {
		if addend.number == v.number {
			return ""
		}
		return fmt.Sprintf("VMOV V%s.B16, V%s.B16", addend, v)
	}})
	m.AddProduct(v, x, y)
	return v
}

func (m *neon) AddProduct(sum, x, y *register)      { m.apply(encoding{name: "VFMLA"}, y, x, sum) }
func (m *neon) SubtractProduct(sum, x, y *register) { m.apply(encoding{name: "VFMLS"}, y, x, sum) }
