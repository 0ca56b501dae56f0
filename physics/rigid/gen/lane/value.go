// Package lane is a small language for branch-free float32 arithmetic on many lanes at once, and
// its compilers to AVX, NEON and portable Go.
//
// A kernel is ordinary Go that is run once, at generation. Its calls compute nothing: they record
// a graph of Values, which each compiler then writes out. Every operation is one that IEEE 754
// defines to the bit, and none is reordered or fused, so the three outputs agree exactly.
package lane

import "math"

type op int

const (
	// Values that live in memory.
	opConstant op = iota
	opField
	opUniform

	// Arithmetic.
	opAdd
	opSub
	opMul
	opDiv
	opSqrt
	opMin
	opMax
	opAbs
	opNeg
	opTimesSign
	opGreater
	opAnd
	opIf

	// Traffic with the batch and the tables.
	opSet
	opGather
	opColumn
	opScatter

	// What lowering leaves in place of the sign operations, gathers and scatters.
	opXor
	opLoadRow
	opStoreRow
	opZipLow
	opZipHigh
	opZipLowPairs
	opZipHighPairs
)

// Value is one float32, or one truth, in each lane.
type Value struct {
	op     op
	args   []*Value
	serial int // Values are computed in the order in which they were made

	bits  uint32 // of a constant
	name  string // of a field or a uniform
	rows  rows   // that a gather or a scatter reaches
	place int    // which column of a row, or which of four rows
	first int    // the first of the lanes that a vector register holds
}

var serials int

func record(v Value) *Value {
	serials++
	v.serial = serials
	return &v
}

func apply(op op, args ...*Value) *Value { return record(Value{op: op, args: args}) }

func bitPattern(bits uint32) *Value { return record(Value{op: opConstant, bits: bits}) }

// Const returns the same number in every lane.
func Const(number float32) *Value { return bitPattern(math.Float32bits(number)) }

// Add returns a + b.
func (a *Value) Add(b *Value) *Value { return apply(opAdd, a, b) }

// Sub returns a − b.
func (a *Value) Sub(b *Value) *Value { return apply(opSub, a, b) }

// Mul returns a × b.
func (a *Value) Mul(b *Value) *Value { return apply(opMul, a, b) }

// Div returns a / b.
func (a *Value) Div(b *Value) *Value { return apply(opDiv, a, b) }

// Sqrt returns the square root of a.
func (a *Value) Sqrt() *Value { return apply(opSqrt, a) }

// Min returns a where a < b, and otherwise b. That is x86's rule for zeros of either sign.
func (a *Value) Min(b *Value) *Value { return apply(opMin, a, b) }

// Max returns a where a > b, and otherwise b.
func (a *Value) Max(b *Value) *Value { return apply(opMax, a, b) }

// Within returns a, held between −limit and limit.
func (a *Value) Within(limit *Value) *Value { return a.Min(limit).Max(limit.Neg()) }

// Abs returns a without its sign.
func (a *Value) Abs() *Value { return apply(opAbs, a) }

// Neg returns −a.
func (a *Value) Neg() *Value { return apply(opNeg, a) }

// TimesSign returns a where b's sign bit is clear, and −a where it is set.
func (a *Value) TimesSign(b *Value) *Value { return apply(opTimesSign, a, b) }

// Above returns the truth of a > b.
func (a *Value) Above(b *Value) *Value { return apply(opGreater, a, b) }

// Below returns the truth of a < b.
func (a *Value) Below(b *Value) *Value { return b.Above(a) }

// And returns the truth of both a and b.
func (a *Value) And(b *Value) *Value { return apply(opAnd, a, b) }

// If returns yes in the lanes where truth holds and no in the others. Both are computed.
func If(truth, yes, no *Value) *Value { return apply(opIf, no, yes, truth) }

func (a *Value) inMemory() bool { return a.op <= opUniform }

func (a *Value) isEffect() bool { return a.op == opSet || a.op == opScatter || a.op == opStoreRow }
