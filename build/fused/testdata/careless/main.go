// Careless makes the mistakes that the search must find, beside one line that it must let pass.
package main

import (
	"math"
	"os"
)

func half(x float32) float32 { return x / 2 }

func main() {
	x, y := float32(len(os.Args)), float32(os.Getpid())
	println(x*y + 1)
	println(half(x) + y)
	println(math.Sin(float64(x)))
	println(float32(y*y) + 1)
}
