package lane

import (
	"fmt"
	"slices"
	"strings"
)

// AVX returns the kernels as amd64 assembly that works on a whole batch at once.
func AVX(kernels []*Kernel) string { return assemble(avx{}, kernels) }

// avx keeps the batch in SI, the tables in DI, the batches left in CX and spilled values at BX.
type avx struct{}

var avxMnemonics = map[op]string{
	opAdd:          "VADDPS",
	opSub:          "VSUBPS",
	opMul:          "VMULPS",
	opDiv:          "VDIVPS",
	opSqrt:         "VSQRTPS",
	opMin:          "VMINPS",
	opMax:          "VMAXPS",
	opGreater:      "VCMPPS $0x1e,",
	opAnd:          "VANDPS",
	opXor:          "VXORPS",
	opIf:           "VBLENDVPS",
	opZipLow:       "VUNPCKLPS",
	opZipHigh:      "VUNPCKHPS",
	opZipLowPairs:  "VUNPCKLPD",
	opZipHighPairs: "VUNPCKHPD",
}

func (avx) traits() traits {
	return traits{
		suffix: "AVX", registers: 16, registerBytes: 32, secondInMemory: true,
		batch: "%s(SI)", tables: "%s(DI)", constants: "constants<>+%d(SB)", spills: "%d(BX)",
	}
}

const avxLoop = `TEXT ·%[1]sAVX(SB), 0, $%[2]d-32
	MOVQ batches_base+0(FP), SI
	MOVQ batches_len+8(FP), CX
	MOVQ t+24(FP), DI
	LEAQ 31(SP), BX
	ANDQ $-32, BX
%[3]s	TESTQ CX, CX
	JZ done

batch:
%[4]s	ADDQ $%[5]s__size, SI
	DECQ CX
	JNZ batch

done:
	VZEROUPPER
	RET
`

func (avx) wrap(r *routine) string {
	var tables strings.Builder
	for _, name := range r.tableList {
		fmt.Fprintf(&tables, "\tMOVQ tables_%s(DI), %s\n", name, r.tableRegister(name))
	}
	frame := (r.spilled + 1) * r.registerBytes // one more leaves room to align them
	return fmt.Sprintf(avxLoop, r.Name, frame, &tables, &r.body, r.Batch)
}

func (m avx) move(r *routine, from, to operand) { r.line("VMOVUPS %s, %s", m.spell(from), m.spell(to)) }

func (m avx) compute(r *routine, v *Value, result operand, args []operand) {
	switch v.op {
	case opLoadRow:
		low, high := m.findRows(r, v)
		r.line("VMOVUPS %s, X%d", low, result.register)
		r.line("VINSERTF128 $1, %s, Y%d, Y%[2]d", high, result.register)
	case opStoreRow:
		low, high := m.findRows(r, v)
		r.line("VMOVUPS X%d, %s", args[0].register, low)
		r.line("VEXTRACTF128 $1, Y%d, %s", args[0].register, high)
	default:
		var operands []string
		for _, arg := range slices.Backward(args) {
			operands = append(operands, m.spell(arg))
		}
		r.line("%s %s, %s", avxMnemonics[v.op], strings.Join(operands, ", "), m.spell(result))
	}
}

// findRows returns the addresses of the two rows that share a register: a lane's, and the one four on.
// A row is 16 bytes and an index scales by 8 at most, so the row numbers are doubled.
func (avx) findRows(r *routine, v *Value) (low, high string) {
	for i, register := range []string{"AX", "DX"} {
		r.line("MOVWLZX %s(SI), %s", linkOffset(v.rows.link, v.place+4*i), register)
		r.line("ADDL %s, %[1]s", register)
	}
	table := r.tableRegister(v.rows.table.Name)
	return "(" + table + ")(AX*8)", "(" + table + ")(DX*8)"
}

func (avx) spell(o operand) string {
	if o.address != "" {
		return o.address
	}
	return fmt.Sprint("Y", o.register)
}
