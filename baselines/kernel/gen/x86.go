package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is an instruction set of x86, with the number of floats in its vectors and
// of rows in its tile of a product.
type isa struct {
	name        string
	lanes, rows int
}

var (
	avx2   = isa{"AVX2", 8, 4}
	avx512 = isa{"AVX512", 16, 8}
)

type vector = reg.VecVirtual

func (s isa) vector() vector {
	if s == avx512 {
		return b.ZMM()
	}
	return b.YMM()
}

func (s isa) begin(name, signature string) {
	b.TEXT(name+s.name, b.NOSPLIT, "func"+signature)
	b.Pragma("noescape")
}

func end() {
	b.VZEROUPPER()
	b.RET()
}

func base(slice string) op.Mem {
	return op.Mem{Base: b.Load(b.Param(slice).Base(), b.GP64())}
}

func length(slice string) reg.Register { return b.Load(b.Param(slice).Len(), b.GP64()) }

// stride loads a count of floats as a count of bytes.
func stride(name string, into reg.Register) reg.Register {
	b.Load(b.Param(name), into)
	b.SHLQ(op.U8(2), into)
	return into
}

// address is where an argument or a result lies in the frame, which is alike on amd64 and arm64.
func address(c gotypes.Component) op.Mem {
	resolved, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

var tables = map[string]op.Mem{}

// table returns read-only words, which are written the first time they are named.
func table(name string, words ...uint32) op.Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = b.GLOBL(name, b.RODATA|b.NOPTR)
		for i, word := range words {
			b.DATA(4*i, op.U32(word))
		}
	}
	return tables[name]
}

// apply returns x ∘ y in a new register.
func (s isa) apply(instruction func(...op.Op), x, y vector) vector {
	v := s.vector()
	instruction(y, x, v)
	return v
}

// countDown jumps back to label until n runs out.
func countDown(n reg.Register, label string) {
	b.DECQ(n)
	b.JNZ(op.LabelRef(label))
}

func advance(pointers []reg.Register, bytes int) {
	for _, r := range pointers {
		b.ADDQ(op.U8(bytes), r)
	}
}
