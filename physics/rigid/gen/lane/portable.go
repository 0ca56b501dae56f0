package lane

import (
	"fmt"
	"math"
	"strings"
)

// goForms spells each operation in Go. The helpers that it calls are in the output's package.
var goForms = map[op]string{
	opAdd:       "%s + %s",
	opSub:       "%s - %s",
	opMul:       "float32(%s * %s)",
	opDiv:       "float32(%s / %s)", // a division by a power of two becomes a product, which could fuse
	opSqrt:      "Sqrt(%s)",
	opMin:       "lesser(%s, %s)",
	opMax:       "greater(%s, %s)",
	opAbs:       "abs(%s)",
	opNeg:       "negated(%s)",
	opTimesSign: "timesSign(%s, %s)",
	opGreater:   "%s > %s",
	opAnd:       "%s && %s",
	opIf:        "choose(%[3]s, %[2]s, %[1]s)",
}

// Portable returns the kernels as Go functions that work through a batch one lane at a time.
func Portable(kernels []*Kernel) string {
	var out strings.Builder
	for _, k := range kernels {
		fmt.Fprintf(&out, "func %sPortable(batches []%s, t *tables) {\n", k.Name, k.Batch)
		out.WriteString("for i := range batches {\nb := &batches[i]\nfor l := range b.lanes() {\n")
		names := goNames{}
		for _, v := range schedule(k.effects) {
			out.WriteString(names.statement(v))
		}
		out.WriteString("}\n}\n}\n\n")
	}
	return out.String()
}

// goNames holds the variable that each computed Value is in.
type goNames map[*Value]string

func (names goNames) statement(v *Value) string {
	if v.inMemory() {
		return ""
	}
	args := make([]any, len(v.args))
	for i, arg := range v.args {
		args[i] = names.operand(arg)
	}
	row := fmt.Sprintf("&t.%s[b.%s[l].row()]", v.rows.table.Name, v.rows.link)
	switch v.op {
	case opSet:
		return fmt.Sprintf("b.%s[l] = %s\n", v.name, args[0])
	case opGather:
		return names.declare(v, row)
	case opColumn:
		return names.declare(v, fmt.Sprintf("%s.%s", args[0], v.args[0].rows.table.Columns[v.place]))
	case opScatter:
		text := names.declare(v, row)
		for i, column := range v.rows.table.Columns {
			text += fmt.Sprintf("%s.%s = %s\n", names[v], column, args[i])
		}
		return text
	}
	return names.declare(v, fmt.Sprintf(goForms[v.op], args...))
}

func (names goNames) declare(v *Value, expression string) string {
	names[v] = fmt.Sprint("v", len(names))
	return fmt.Sprintf("%s := %s\n", names[v], expression)
}

func (names goNames) operand(v *Value) string {
	switch v.op {
	case opConstant:
		return fmt.Sprintf("float32(%v)", math.Float32frombits(v.bits))
	case opField:
		return fmt.Sprintf("b.%s[l]", v.name)
	case opUniform:
		return fmt.Sprintf("t.%s[0]", v.name)
	}
	return names[v]
}
