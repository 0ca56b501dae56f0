package lane

import (
	"fmt"
	"maps"
	"slices"
)

// Kernel is a function that is applied to each batch of a slice in turn:
//
//	func(batches []Batch, t *tables)
//
// A batch is a struct that begins with its links, the byte offsets of the rows that each lane works
// on, and goes on with fields of sixteen floats. The tables are slices of rows of four floats, shared
// by all batches. Both types are declared in the package that the output is part of.
type Kernel struct {
	Name  string
	Batch string
	// Braided has AVX work on both halves of a batch together. That pays in a kernel that is one
	// long chain of results, where the processor would otherwise wait for each in turn.
	Braided bool
	effects []*Value
}

// Table is a slice in the tables, with the Go selectors of its rows' four floats.
type Table struct {
	Name    string
	Columns [4]string
}

// rows picks one row of a table for each lane.
type rows struct {
	table Table
	link  string
}

// Get reads a field of the batch, or with the prefix "links." one of its links' own.
// The Value must not be used after a Set of the same field.
func (k *Kernel) Get(field string) *Value { return record(Value{op: opField, name: field}) }

// Set writes a field of the batch.
func (k *Kernel) Set(field string, v *Value) {
	k.effects = append(k.effects, record(Value{op: opSet, name: field, args: []*Value{v}}))
}

// Uniform reads a field of the tables that holds the same number in every lane.
func (k *Kernel) Uniform(field string) *Value { return record(Value{op: opUniform, name: field}) }

// Gather reads, for each lane, the row of a table that one of its links names.
func (k *Kernel) Gather(table Table, link string) (columns [4]*Value) {
	row := record(Value{op: opGather, rows: rows{table, link}})
	for i := range columns {
		columns[i] = record(Value{op: opColumn, args: []*Value{row}, place: i})
	}
	return columns
}

// Scatter writes, for each lane, the row of a table that one of its links names.
// Lanes that name the same row must write the same numbers.
func (k *Kernel) Scatter(table Table, link string, columns [4]*Value) {
	k.effects = append(k.effects, record(Value{op: opScatter, rows: rows{table, link}, args: columns[:]}))
}

// schedule returns the effects and all that they need, in the order in which they were made.
func schedule(effects []*Value) []*Value {
	needed := map[*Value]bool{}
	var need func(*Value)
	need = func(v *Value) {
		if needed[v] {
			return
		}
		needed[v] = true
		for _, arg := range v.args {
			need(arg)
		}
	}
	for _, effect := range effects {
		need(effect)
	}
	return slices.SortedFunc(maps.Keys(needed), func(a, b *Value) int { return a.serial - b.serial })
}

// Check reports a field that is used after it has been overwritten. The compilers read a field
// where it is used, not where Get was called, so they would see the new value.
func (k *Kernel) Check() error {
	lastSet := map[string]int{}
	for _, v := range schedule(k.effects) {
		for _, arg := range v.args {
			if arg.op == opField && arg.serial < lastSet[arg.name] {
				return fmt.Errorf("kernel %s uses the old %s after setting it; set it later", k.Name, arg.name)
			}
		}
		if v.op == opSet {
			lastSet[v.name] = v.serial
		}
	}
	return nil
}
