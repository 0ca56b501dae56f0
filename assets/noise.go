package assets

import "math"

// chance is a number from 0 to 1 that depends only on its arguments.
func chance(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// noise wanders smoothly between −1 and 1, about once in each unit of x and y.
func noise(x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	i, j, u, v := int(left), int(top), x-left, y-top
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	a, b, c, d := chance(i, j), chance(i+1, j), chance(i, j+1), chance(i+1, j+1)
	return 2*(a+(b-a)*u+(c-a)*v+(a-b-c+d)*u*v) - 1
}

// repeat folds v into the span from −period/2 to period/2.
func repeat(v, period float64) float64 { return v - period*math.Floor(v/period+0.5) }
