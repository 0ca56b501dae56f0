package lane

import (
	"fmt"
	"slices"
	"strings"
)

// AVX returns the kernels as amd64 assembly that works on eight lanes at a time.
func AVX(kernels []*Kernel) string { return assemble(avx{}, kernels) }

// avx keeps the batch in R14 and the present lanes at SI, the tables in DI, the batches left in CX,
// the lanes left in DX and spilled values at BX.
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
	MOVQ batches_base+0(FP), R14
	MOVQ batches_len+8(FP), CX
	MOVQ t+24(FP), DI
	LEAQ 31(SP), BX
	ANDQ $-32, BX
%[3]s	TESTQ CX, CX
	JZ done

batch:
	MOVQ R14, SI
	MOVL links_count(SI), DX
%[6]s
eight:
%[4]s	ADDQ $32, SI
	SUBL $8, DX
	JG eight

next:
	ADDQ $%[5]s__size, R14
	DECQ CX
	JNZ batch

done:
	VZEROUPPER
	RET
`

func (avx) function(r *routine) string {
	eight, sixteen := r.translate(lower(r.Kernel, 0)), ""
	if r.Braided {
		both := r.translate(braid(lower(r.Kernel, 0), lower(r.Kernel, 8)))
		sixteen = "\tCMPL DX, $8\n\tJLE eight\n" + both + "\tJMP next\n"
	}
	var tables strings.Builder
	for _, name := range r.tableList {
		fmt.Fprintf(&tables, "\tMOVQ tables_%s(DI), %s\n", name, r.tableRegister(name))
	}
	frame := (r.spilled + 1) * r.registerBytes // one more leaves room to align them
	return fmt.Sprintf(avxLoop, r.Name, frame, &tables, eight, r.Batch, sixteen)
}

func (m avx) move(r *routine, from, to operand) { r.line("VMOVUPS %s, %s", m.spell(from), m.spell(to)) }

func (m avx) compute(r *routine, v *Value, result operand, args []operand) {
	switch v.op {
	case opLoadRow: // a register holds two rows: a lane's, and the one four lanes on
		r.line("VMOVUPS %s, X%d", m.findRow(r, v, 0), result.register)
		r.line("VINSERTF128 $1, %s, Y%d, Y%[2]d", m.findRow(r, v, 4), result.register)
	case opStoreRow:
		r.line("VMOVUPS X%d, %s", args[0].register, m.findRow(r, v, 0))
		r.line("VEXTRACTF128 $1, Y%d, %s", args[0].register, m.findRow(r, v, 4))
	default:
		var operands []string
		for _, arg := range slices.Backward(args) {
			operands = append(operands, m.spell(arg))
		}
		r.line("%s %s, %s", avxMnemonics[v.op], strings.Join(operands, ", "), m.spell(result))
	}
}

func (avx) findRow(r *routine, v *Value, lane int) string {
	r.line("MOVL %s, AX", r.linkAddress(v, lane))
	return "(" + r.tableRegister(v.rows.table.Name) + ")(AX*1)"
}

func (avx) spell(o operand) string {
	if o.address != "" {
		return o.address
	}
	return fmt.Sprint("Y", o.register)
}
