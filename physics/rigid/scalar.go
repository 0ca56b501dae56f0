package rigid

import "math"

// Mul returns a×b, rounded. Go may fuse a bare product into the sum that follows it, on some
// processors only, and so change the last bit; the conversion here forbids that.
func Mul(a, b float32) float32 { return float32(a * b) }

// Sqrt returns the square root of a. IEEE 754 fixes its every bit, unlike those of math.Sin.
func Sqrt(a float32) float32 { return float32(math.Sqrt(float64(a))) }

const signBit = 1 << 31

func abs(a float32) float32 { return math.Float32frombits(math.Float32bits(a) &^ signBit) }

// negated flips the sign bit. Go's own minus does too, except that it leaves a constant zero alone.
func negated(a float32) float32 { return math.Float32frombits(math.Float32bits(a) ^ signBit) }

func timesSign(a, b float32) float32 {
	return math.Float32frombits(math.Float32bits(a) ^ math.Float32bits(b)&signBit)
}

func choose(truth bool, yes, no float32) float32 {
	if truth {
		return yes
	}
	return no
}

// lesser and greater follow the vector units, which return b for two zeros or a NaN.
// The built-in min and max do not.
func lesser(a, b float32) float32  { return choose(a < b, a, b) }
func greater(a, b float32) float32 { return choose(a > b, a, b) }

// within holds a between −limit and limit, even if it is NaN.
func within(a, limit float32) float32 { return greater(lesser(a, limit), -limit) }
