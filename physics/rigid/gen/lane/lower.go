package lane

const signBit = 1 << 31

// lower rewrites a kernel in the operations that vector units have, and returns them in order.
// Signs become bit masks, and a gather becomes four row loads and a transposition.
func lower(k *Kernel, firstLane int) []*Value {
	var effects []*Value
	lowered := map[*Value]*Value{}
	gathered := map[*Value][4]*Value{}
	for _, v := range schedule(k.effects) {
		args := make([]*Value, len(v.args))
		for i, arg := range v.args {
			args[i] = lowered[arg]
		}
		switch v.op {
		case opGather:
			gathered[v] = transpose(loadRows(v.rows))
		case opColumn:
			lowered[v] = gathered[v.args[0]][v.place]
		case opScatter:
			effects = append(effects, storeRows(v.rows, transpose([4]*Value(args)))...)
		case opSet:
			effects = append(effects, record(Value{op: opSet, name: v.name, args: args}))
		default:
			lowered[v] = lowerArithmetic(*v, args)
		}
	}
	program := schedule(effects)
	for _, v := range program {
		v.first = firstLane
	}
	return program
}

// braid takes one operation from each of two equal programs in turn.
func braid(a, b []*Value) (both []*Value) {
	for i := range a {
		both = append(both, a[i], b[i])
	}
	return both
}

func lowerArithmetic(v Value, args []*Value) *Value {
	switch v.op {
	case opAbs:
		return args[0].And(bitPattern(signBit - 1))
	case opNeg:
		return apply(opXor, args[0], bitPattern(signBit))
	case opTimesSign:
		return apply(opXor, args[0], args[1].And(bitPattern(signBit)))
	}
	v.args = args
	return record(v)
}

func loadRows(from rows) (loaded [4]*Value) {
	for i := range loaded {
		loaded[i] = record(Value{op: opLoadRow, rows: from, place: i})
	}
	return loaded
}

func storeRows(to rows, values [4]*Value) (effects []*Value) {
	for i, v := range values {
		effects = append(effects, record(Value{op: opStoreRow, rows: to, place: i, args: []*Value{v}}))
	}
	return effects
}

// transpose turns four rows into four columns, or back. AVX does so in each half of its registers.
func transpose(r [4]*Value) [4]*Value {
	low01, low23 := apply(opZipLow, r[0], r[1]), apply(opZipLow, r[2], r[3])
	high01, high23 := apply(opZipHigh, r[0], r[1]), apply(opZipHigh, r[2], r[3])
	return [4]*Value{
		apply(opZipLowPairs, low01, low23), apply(opZipHighPairs, low01, low23),
		apply(opZipLowPairs, high01, high23), apply(opZipHighPairs, high01, high23),
	}
}
