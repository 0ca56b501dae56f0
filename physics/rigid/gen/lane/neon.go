package lane

import (
	"fmt"
	"strings"
)

// NEON returns the kernels as arm64 assembly that works on four lanes at a time.
func NEON(kernels []*Kernel) string { return assemble(neon{}, kernels) }

// neon keeps the present lanes at R0, the tables in R1, the constants in R2,
// the batch in R5, the batches left in R4, the lanes left in R7 and spilled values at R14.
type neon struct{}

// neonMask is the vector register that is kept free for choosing between two values.
const neonMask = 31

// neonInstruction is an encoding with its three register numbers left zero. Go's assembler has no
// names for vector floating-point arithmetic, so instructions are written as words.
type neonInstruction struct {
	name string
	word uint32
}

var (
	neonSelect = neonInstruction{"bsl", 0x6e601c00}
	neonOr     = neonInstruction{"orr", 0x4ea01c00}

	neonInstructions = map[op]neonInstruction{
		opAdd:          {"fadd", 0x4e20d400},
		opSub:          {"fsub", 0x4ea0d400},
		opMul:          {"fmul", 0x6e20dc00},
		opDiv:          {"fdiv", 0x6e20fc00},
		opSqrt:         {"fsqrt", 0x6ea1f800},
		opGreater:      {"fcmgt", 0x6ea0e400},
		opAnd:          {"and", 0x4e201c00},
		opXor:          {"eor", 0x6e201c00},
		opZipLow:       {"zip1.4s", 0x4e803800},
		opZipHigh:      {"zip2.4s", 0x4e807800},
		opZipLowPairs:  {"zip1.2d", 0x4ec03800},
		opZipHighPairs: {"zip2.2d", 0x4ec07800},
	}
)

func (neon) traits() traits {
	return traits{
		suffix: "NEON", registers: neonMask, registerBytes: 16,
		batch: "%s(R0)", tables: "%s(R1)", constants: "%d(R2)", spills: "%d(R14)",
	}
}

const neonLoop = `TEXT ·%[1]sNEON(SB), 0, $%[2]d-32
	MOVD batches_base+0(FP), R5
	MOVD batches_len+8(FP), R4
	MOVD t+24(FP), R1
	MOVD $constants<>(SB), R2
	ADD $16, RSP, R14
%[3]s	CBZ R4, done

batch:
	MOVD R5, R0
	MOVWU links_count(R5), R7

four:
%[4]s	ADD $16, R0
	SUBS $4, R7
	BGT four
	ADD $%[5]s__size, R5
	SUB $1, R4
	CBNZ R4, batch

done:
	RET
`

func (neon) function(r *routine) string {
	four := r.translate(lower(r.Kernel, 0))
	var tables strings.Builder
	for _, name := range r.tableList {
		fmt.Fprintf(&tables, "\tMOVD tables_%s(R1), %s\n", name, r.tableRegister(name))
	}
	frame := (r.spilled + 1) * r.registerBytes // they start past the saved link register
	return fmt.Sprintf(neonLoop, r.Name, frame, &tables, four, r.Batch)
}

func (neon) move(r *routine, from, to operand) {
	if from.address != "" {
		r.line("FMOVQ %s, F%d", from.address, to.register)
	} else {
		r.line("FMOVQ F%d, %s", from.register, to.address)
	}
}

func (m neon) compute(r *routine, v *Value, result operand, args []operand) {
	var in [3]int
	for i, arg := range args {
		in[i] = arg.register
	}
	switch v.op {
	case opLoadRow:
		m.move(r, m.findRow(r, v), result)
	case opStoreRow:
		m.move(r, args[0], m.findRow(r, v))
	case opMax: // fmax and fmin order −0 and +0, which x86 does not
		m.word(r, neonInstructions[opGreater], neonMask, in[0], in[1])
		m.choose(r, result, in[0], in[1])
	case opMin:
		m.word(r, neonInstructions[opGreater], neonMask, in[1], in[0])
		m.choose(r, result, in[0], in[1])
	case opIf:
		m.word(r, neonOr, neonMask, in[2], in[2])
		m.choose(r, result, in[1], in[0])
	default:
		m.word(r, neonInstructions[v.op], result.register, in[0], in[1])
	}
}

// choose gives result the lanes of yes where the mask is set, and of no elsewhere.
func (m neon) choose(r *routine, result operand, yes, no int) {
	m.word(r, neonSelect, neonMask, yes, no)
	m.word(r, neonOr, result.register, neonMask, neonMask)
}

func (neon) findRow(r *routine, v *Value) operand {
	r.line("MOVWU %s, R6", r.linkAddress(v, 0))
	r.line("ADD %s, R6", r.tableRegister(v.rows.table.Name))
	return operand{address: "(R6)"}
}

func (neon) word(r *routine, in neonInstruction, result, first, second int) {
	word := in.word | uint32(second<<16|first<<5|result)
	r.line("WORD $%#08x // %s v%d, v%d, v%d", word, in.name, result, first, second)
}
