package rigid

import "math"

// outline is a box with rounded corners: a box has no radius, and a ball has nothing else.
type outline struct {
	half   Vec
	radius float32
	corner float32 // the length of half
}

func outlineOf(shape Shape, size Vec) outline {
	half := size.Scale(0.5)
	if shape == Ball {
		return outline{radius: half.X}
	}
	return outline{half: half, corner: half.Length()}
}

func (o outline) isBall() bool { return o.radius > 0 }

func (o outline) shape() (Shape, Vec) {
	if o.isBall() {
		return Ball, Vec{o.radius, o.radius}.Scale(2)
	}
	return Box, o.half.Scale(2)
}

func (o outline) area() float32 {
	return Mul(4, Mul(o.half.X, o.half.Y)) + Mul(math.Pi, Mul(o.radius, o.radius))
}

// gyration is the moment of inertia for each unit of mass.
func (o outline) gyration() float32 { return o.half.Dot(o.half)/3 + Mul(0.5, Mul(o.radius, o.radius)) }
