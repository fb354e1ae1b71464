package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
)

// neon writes arm64 assembly, which avo does not know.
type neon struct {
	text, stubs bytes.Buffer
	// constants is a table of vectors that all routines share.
	constants [][4]uint32
	neonRoutine
}

// A neonRoutine is the routine being written.
type neonRoutine struct {
	signature *gotypes.Signature
	code      []instruction
	pointers  int
	table     pointer // to the constants, once one is used
	loop      neonLoop
}

// A pointer names a general register.
type pointer string

// A register is a vector register, whose number is chosen when its routine ends.
type register struct {
	number int
	// A lasting register is not given to another value after its last use, as a loop comes back to it.
	lasting bool
}

func (r *register) String() string { return fmt.Sprint(r.number) }

// An instruction can be spelled once its registers have their numbers.
type instruction struct {
	// registers lists what it reads, then what it writes.
	registers []*register
	spell     func() string
}

func (m *neon) Begin(name, signature string) {
	parsed, err := gotypes.ParseSignature("func" + signature)
	if err != nil {
		panic(err)
	}
	m.neonRoutine = neonRoutine{signature: parsed}
	fmt.Fprintf(&m.stubs, "\n//go:noescape\nfunc %sNEON%s\n", name, signature)
	fmt.Fprintf(&m.text, "\n// func %sNEON%s\n", name, signature)
	fmt.Fprintf(&m.text, "TEXT ·%sNEON(SB), NOSPLIT, $0-%d\n", name, parsed.Bytes())
}

func (m *neon) end() {
	m.emit("RET")
	allocate(m.code)
	for _, instruction := range m.code {
		switch line := instruction.spell(); {
		case strings.HasSuffix(line, ":"):
			fmt.Fprintf(&m.text, "\n%s\n", line)
		case line != "":
			fmt.Fprintf(&m.text, "\t%s\n", line)
		}
	}
}

// allocate numbers each register at its first use. A result takes the place of
// an operand that is not used again, which makes most copies vanish.
func allocate(code []instruction) {
	lastUse := map[*register]int{}
	for i, instruction := range code {
		for _, r := range instruction.registers {
			lastUse[r] = i
		}
	}
	var holders [32]*register
	for i, instruction := range code {
		freed := -1
		for _, r := range instruction.registers {
			if r.number < 0 {
				r.number = freed
				if freed < 0 {
					r.number = slices.Index(holders[:], nil)
				}
				holders[r.number] = r // panics if none is left
			}
			if lastUse[r] == i && !r.lasting {
				holders[r.number] = nil
				freed = r.number
			}
		}
	}
}

func (m *neon) vector() *register { return &register{number: -1, lasting: m.loop.floats == 0} }

// pointer gives out R0 to R15. Of the rest, Darwin and Windows reserve R18, the
// linker may use R16 and R17, and Go keeps R27 to R30.
func (m *neon) pointer() pointer {
	if m.pointers == 16 {
		panic("no general register is left")
	}
	m.pointers++
	return pointer(fmt.Sprint("R", m.pointers-1))
}

// emit adds a line of Go's assembly, in which a register prints as its number.
func (m *neon) emit(format string, operands ...any) {
	var registers []*register
	for _, operand := range operands {
		if r, ok := operand.(*register); ok {
			registers = append(registers, r)
		}
	}
	m.code = append(m.code, instruction{registers, func() string { return fmt.Sprintf(format, operands...) }})
}

// encode adds an instruction that Go's assembler lacks, with a comment that
// spells it as Go would. Its registers are Vm (if it has three), Vn and Vd.
func (m *neon) encode(opcode uint32, format string, registers ...*register) {
	m.code = append(m.code, instruction{registers, func() string {
		word := opcode
		shifts := []int{16, 5, 0}[3-len(registers):]
		var numbers []any
		for i, r := range registers {
			word |= uint32(r.number) << shifts[i]
			numbers = append(numbers, r)
		}
		return fmt.Sprintf("WORD $%#08x // %s", word, fmt.Sprintf(format, numbers...))
	}})
}

func (m *neon) argument(name string) gotypes.Component { return m.signature.Params().Lookup(name) }

// integer loads an int, or a part of a slice's header.
func (m *neon) integer(argument gotypes.Component) pointer {
	p := m.pointer()
	m.emit("MOVD %s, %s", address(argument).Asm(), p)
	return p
}

// stride loads a count of floats as a count of bytes.
func (m *neon) stride(argument gotypes.Component) pointer {
	p := m.integer(argument)
	m.emit("LSL $2, %s", p)
	return p
}

// rows returns pointers to n rows that start step bytes apart.
func (m *neon) rows(first, step pointer, n int) []pointer {
	rows := []pointer{first}
	for i := 1; i < n; i++ {
		rows = append(rows, m.pointer())
		m.emit("ADD %s, %s, %s", step, rows[i-1], rows[i])
	}
	return rows
}

// repeat runs body while n is at least step, and takes step from n each time.
func (m *neon) repeat(label string, n pointer, step int, body func()) {
	m.emit("B %sTest", label)
	m.emit("%s:", label)
	body()
	m.emit("SUB $%d, %s", step, n)
	m.emit("%sTest:", label)
	m.emit("CMP $%d, %s", step, n)
	m.emit("BGE %s", label)
}

// lookUp loads a vector from the table, whose address the routine then starts by loading.
func (m *neon) lookUp(words [4]uint32) *register {
	if m.table == "" {
		m.table = m.pointer()
		fmt.Fprintf(&m.text, "\tMOVD $constants<>(SB), %s\n", m.table)
	}
	if !slices.Contains(m.constants, words) {
		m.constants = append(m.constants, words)
	}
	v := m.vector()
	m.emit("FMOVQ %d(%s), F%s // %s", 16*slices.Index(m.constants, words), m.table, v, describe(words))
	return v
}

// describe takes a word for a float if it would be one of a usual size.
func describe(words [4]uint32) string {
	x := math.Float32frombits(words[0])
	switch size := math.Abs(float64(x)); {
	case words[0] != words[1]:
		return fmt.Sprint(words)
	case size > 1e-20 && size < 1e20:
		return fmt.Sprint(x)
	default:
		return fmt.Sprintf("%#x", words[0])
	}
}

// write saves the assembly and its declarations under this name.
func (m *neon) write(name string) error {
	const notice = "// Code generated by go run ./gen. DO NOT EDIT.\n\n"
	m.text.WriteString("\n")
	for i, words := range m.constants {
		for j := 0; j < 4; j += 2 {
			fmt.Fprintf(&m.text, "DATA constants<>+%d(SB)/8, $0x%08x%08x\n", 16*i+4*j, words[j+1], words[j])
		}
	}
	fmt.Fprintf(&m.text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 16*len(m.constants))
	if err := os.WriteFile(name+".s", []byte(notice+"#include \"textflag.h\"\n"+m.text.String()), 0o644); err != nil {
		return err
	}
	return os.WriteFile(name+".go", []byte(notice+"package kernel\n"+m.stubs.String()), 0o644)
}
