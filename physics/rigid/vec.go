package rigid

import "math"

// Vec is a point or a direction, with y up. Its methods give the same bits on every processor.
type Vec struct{ X, Y float32 }

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y} }

// Sub returns v − u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y} }

// Scale returns v × s.
func (v Vec) Scale(s float32) Vec { return Vec{float32(v.X * s), float32(v.Y * s)} }

// Dot returns the dot product of v and u.
func (v Vec) Dot(u Vec) float32 { return float32(v.X*u.X) + float32(v.Y*u.Y) }

// Cross returns the cross product of v and u, which is positive when u points to the left of v.
func (v Vec) Cross(u Vec) float32 { return float32(v.X*u.Y) - float32(v.Y*u.X) }

// Left returns v turned a quarter turn anticlockwise.
func (v Vec) Left() Vec { return Vec{-v.Y, v.X} }

// Length returns the length of v.
func (v Vec) Length() float32 { return Sqrt(v.Dot(v)) }

// Unit returns the direction of v, or the zero Vec when v is too short to have one.
func (v Vec) Unit() Vec {
	length := v.Length()
	if length < 1e-9 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Rotate returns v turned by r.
func (v Vec) Rotate(r Rot) Vec {
	return Vec{float32(r.Cos*v.X) - float32(r.Sin*v.Y), float32(r.Sin*v.X) + float32(r.Cos*v.Y)}
}

// Unrotate returns v turned back by r.
func (v Vec) Unrotate(r Rot) Vec { return v.Rotate(Rot{r.Cos, -r.Sin}) }

func (v Vec) within(limit float32) Vec { return Vec{within(v.X, limit), within(v.Y, limit)} }

// Rot is an anticlockwise rotation.
type Rot struct{ Cos, Sin float32 }

// RotOf returns the rotation by an angle in radians, with the same bits on every processor.
// RotOf(-a) mirrors RotOf(a) exactly.
func RotOf(angle float32) Rot {
	quarters := math.Round(float64(angle) / (math.Pi / 2))
	rest := float64(angle) - float64(quarters*(math.Pi/2))

	// Within an eighth of a turn, Taylor's series is exact to float32 after six terms.
	cos, sin := 1.0, 1.0
	for n := 12.0; n > 0; n -= 2 {
		cos = 1 - float64(cos*rest*rest/(n*(n-1)))
		sin = 1 - float64(sin*rest*rest/(n*(n+1)))
	}
	axis := Vec{float32(cos), float32(sin * rest)}
	for range int64(quarters) & 3 {
		axis = axis.Left()
	}
	return Rot{axis.X, axis.Y}
}

// Angle returns the rotation in radians, from −π to π, with the same bits on every processor.
func (r Rot) Angle() float32 {
	x, y := math.Abs(float64(r.Cos)), math.Abs(float64(r.Sin))
	if x == 0 && y == 0 {
		return 0
	}
	// Bisect the angle twice, to within a sixteenth of a turn, where the arctangent's series is short.
	for range 2 {
		x += math.Sqrt(float64(x*x) + float64(y*y))
	}
	tan, series := y/x, 0.0
	for n := 21.0; n > 0; n -= 2 {
		series = 1/n - float64(series*tan*tan)
	}
	angle := float64(4 * tan * series)
	if r.Cos < 0 {
		angle = math.Pi - angle
	}
	if r.Sin < 0 {
		angle = -angle
	}
	return float32(angle)
}
