package lane

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// machine is what differs between instruction sets.
type machine interface {
	// traits gives its fixed facts.
	traits() traits
	// function returns a kernel's whole text: its loop over batches, around what translate gives.
	function(r *routine) string
	// move copies a register to memory or memory to a register.
	move(r *routine, from, to operand)
	// compute writes one lowered operation.
	compute(r *routine, v *Value, result operand, args []operand)
}

type traits struct {
	suffix        string
	registers     int
	registerBytes int
	// secondInMemory says that an instruction can read its second argument straight from memory.
	secondInMemory bool
	// Formats of an offset from the batch, the tables, the constants and the spilled values.
	batch, tables, constants, spills string
}

// operand is a vector register, or an address when it has one.
type operand struct {
	register int
	address  string
}

// routine is one kernel on its way to assembly.
type routine struct {
	*Kernel
	traits
	machine   machine
	constants *[]uint32 // shared by a file's routines
	body      strings.Builder
	tableList []string // in the order of the general registers that point to them
	spilled   int

	uses    map[*Value][]int // the instructions still to come that read each value
	holds   []*Value         // by register
	address map[*Value]string
}

// assemble returns a file of assembly with every kernel in it.
func assemble(m machine, kernels []*Kernel) string {
	var out strings.Builder
	var constants []uint32
	out.WriteString("#include \"go_asm.h\"\n#include \"textflag.h\"\n\n")
	for _, k := range kernels {
		r := &routine{Kernel: k, traits: m.traits(), machine: m, constants: &constants}
		fmt.Fprintf(&out, "// func %s%s(batches []%s, t *tables)\n%s\n", k.Name, r.suffix, k.Batch, m.function(r))
	}
	size := m.traits().registerBytes
	for i, bits := range constants {
		for offset := 0; offset < size; offset += 8 {
			fmt.Fprintf(&out, "DATA constants<>+%d(SB)/8, $0x%08x%08[2]x\n", i*size+offset, bits)
		}
	}
	fmt.Fprintf(&out, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(constants)*size)
	return out.String()
}

// translate returns the instructions for a lowered program, choosing registers as it goes.
func (r *routine) translate(program []*Value) string {
	r.body.Reset()
	r.uses, r.address, r.holds = map[*Value][]int{}, map[*Value]string{}, make([]*Value, r.registers)
	for i, v := range program {
		for _, arg := range v.args {
			r.uses[arg] = append(r.uses[arg], i)
		}
	}
	for _, v := range program {
		if v.inMemory() {
			r.address[v] = r.home(v)
		} else {
			r.instruction(v)
		}
	}
	return r.body.String()
}

// home returns the address of a constant, field or uniform. The Go toolchain supplies the offsets.
func (r *routine) home(v *Value) string {
	switch v.op {
	case opConstant:
		return fmt.Sprintf(r.traits.constants, r.registerBytes*enrol(r.constants, v.bits))
	case opUniform:
		return fmt.Sprintf(r.tables, "tables_"+v.name)
	}
	return r.inBatch(v.name, v.first)
}

// inBatch returns the address of one lane of a field.
func (r *routine) inBatch(field string, lane int) string {
	if !strings.Contains(field, ".") {
		field = r.Batch + "." + field
	}
	return fmt.Sprintf(r.batch, fmt.Sprintf("(%s+%d)", strings.Replace(field, ".", "_", 1), 4*lane))
}

func (r *routine) instruction(v *Value) {
	args := r.fetch(v)
	for _, arg := range v.args {
		r.uses[arg] = r.uses[arg][1:]
	}
	switch {
	case v.op == opSet:
		r.machine.move(r, args[0], operand{address: r.home(v)})
	case v.isEffect():
		r.machine.compute(r, v, operand{}, args)
	default:
		r.machine.compute(r, v, r.claim(v), args)
	}
}

// fetch brings an instruction's arguments to where it can read them.
func (r *routine) fetch(v *Value) []operand {
	args := slices.Clone(v.args)
	if commutes := v.op == opAdd || v.op == opMul; commutes && !slices.Contains(r.holds, args[0]) {
		slices.Reverse(args)
	}
	operands := make([]operand, len(args))
	for i, arg := range args {
		switch register := slices.Index(r.holds, arg); {
		case register >= 0:
			operands[i] = operand{register: register}
		case i == 1 && r.secondInMemory:
			operands[i] = operand{address: r.address[arg]}
		default:
			operands[i] = r.claim(arg)
			r.machine.move(r, operand{address: r.address[arg]}, operands[i])
		}
	}
	return operands
}

// claim gives v the register whose value is needed latest, and saves that value if it has no home.
func (r *routine) claim(v *Value) operand {
	latest := 0
	for register, held := range r.holds {
		if r.nextUse(held) > r.nextUse(r.holds[latest]) {
			latest = register
		}
	}
	claimed := operand{register: latest}
	if evicted := r.holds[latest]; len(r.uses[evicted]) > 0 && r.address[evicted] == "" {
		r.address[evicted] = fmt.Sprintf(r.spills, r.spilled*r.registerBytes)
		r.spilled++
		r.machine.move(r, claimed, operand{address: r.address[evicted]})
	}
	r.holds[latest] = v
	return claimed
}

func (r *routine) nextUse(v *Value) int {
	if len(r.uses[v]) == 0 {
		return math.MaxInt
	}
	return r.uses[v][0]
}

// tableRegister names the general register that points to a table. Both machines have R8 to R13 free.
func (r *routine) tableRegister(name string) string {
	number := 8 + enrol(&r.tableList, name)
	if number > 13 {
		panic("kernel " + r.Name + " uses more than six tables")
	}
	return fmt.Sprint("R", number)
}

// linkAddress returns where the offset of a lane's row is, counting from the Value's own first lane.
func (r *routine) linkAddress(v *Value, lane int) string {
	return r.inBatch("links."+v.rows.link, v.first+v.place+lane)
}

func (r *routine) line(format string, args ...any) { fmt.Fprintf(&r.body, "\t"+format+"\n", args...) }

// enrol returns the place of item in list, adding it if it is new.
func enrol[T comparable](list *[]T, item T) int {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return slices.Index(*list, item)
}
