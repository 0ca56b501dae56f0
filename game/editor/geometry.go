package editor

import (
	"math"

	"topple/physics"
	"topple/scenes"
)

const (
	// touch is how far, in metres, two bodies may reach into each other and still only touch: about a
	// pixel. Contacts are soft, so a scene that was saved at rest has its gaps that much too low.
	touch = 0.02
	// rounding is how far, in metres, a sum of sizes may be off.
	rounding = 0.001
)

// nowhere is the rectangle that any union replaces.
var nowhere = scenes.Rect{Left: math.MaxFloat32, Bottom: math.MaxFloat32, Right: -math.MaxFloat32, Top: -math.MaxFloat32}

func union(a, b scenes.Rect) scenes.Rect {
	return scenes.Rect{Left: min(a.Left, b.Left), Bottom: min(a.Bottom, b.Bottom), Right: max(a.Right, b.Right), Top: max(a.Top, b.Top)}
}

func intersection(a, b scenes.Rect) scenes.Rect {
	return scenes.Rect{Left: max(a.Left, b.Left), Bottom: max(a.Bottom, b.Bottom), Right: min(a.Right, b.Right), Top: min(a.Top, b.Top)}
}

func holds(outer, r scenes.Rect) bool {
	return r.Left >= outer.Left-rounding && r.Right <= outer.Right+rounding && r.Bottom >= outer.Bottom-rounding && r.Top <= outer.Top+rounding
}

// inLine reports whether one rectangle could meet another by moving up or down.
func inLine(a, b scenes.Rect) bool { return a.Left < b.Right && b.Left < a.Right }

// A solid is a body's outline: a turned box, or a disc of radius halfW.
type solid struct {
	x, y, halfW, halfH, cos, sin float64
	round                        bool
}

func solidOf(b *scenes.Body) solid {
	sin, cos := math.Sincos(float64(b.Angle))
	return solid{float64(b.X), float64(b.Y), float64(b.W) / 2, float64(b.H) / 2, cos, sin, b.Shape == scenes.Ball}
}

// reach is how far a box extends from its centre along a unit vector.
func (s solid) reach(x, y float64) float64 {
	return s.halfW*math.Abs(x*s.cos+y*s.sin) + s.halfH*math.Abs(y*s.cos-x*s.sin)
}

// distance is how far a point lies outside the solid, and negative inside it.
func (s solid) distance(p physics.Vec) float64 {
	dx, dy := float64(p.X)-s.x, float64(p.Y)-s.y
	if s.round {
		return math.Hypot(dx, dy) - s.halfW
	}
	along, across := math.Abs(dx*s.cos+dy*s.sin)-s.halfW, math.Abs(dy*s.cos-dx*s.sin)-s.halfH
	return math.Hypot(max(along, 0), max(across, 0)) + min(max(along, across), 0)
}

// A span is the heights strictly between low and high.
type span struct{ low, high float64 }

var noSpan = span{math.Inf(1), math.Inf(-1)}

func (s span) empty() bool { return s.low >= s.high }

func (s span) has(y float64) bool { return s.low < y && y < s.high }

// with returns the span that covers both.
func (s span) with(t span) span {
	if t.empty() {
		return s
	}
	return span{min(s.low, t.low), max(s.high, t.high)}
}

// collision returns the lifts by which a would reach more than slack into b. Both are convex, so
// those lifts are a single span.
func collision(a, b solid, slack float64) span {
	switch {
	case a.round && b.round:
		return throughDisc(a, b.x, b.y, a.halfW+b.halfW-slack)
	case a.round:
		return discOnBox(a, b, slack)
	case b.round:
		s := discOnBox(b, a, slack) // lifting the box is lowering the disc
		return span{-s.high, -s.low}
	}
	return boxOnBox(a, b, slack)
}

// throughDisc returns the lifts that bring the centre of a within a radius of a point.
func throughDisc(a solid, x, y, radius float64) span {
	squared := radius*radius - (a.x-x)*(a.x-x)
	if squared <= 0 {
		return noSpan
	}
	return span{y - a.y - math.Sqrt(squared), y - a.y + math.Sqrt(squared)}
}

// boxOnBox uses the separating axis theorem: boxes overlap only while they do along each of their sides.
func boxOnBox(a, b solid, slack float64) span {
	const level = 1e-6 // a lift moves nothing along an axis that slopes less than this
	s := span{math.Inf(-1), math.Inf(1)}
	for _, axis := range [...][2]float64{{a.cos, a.sin}, {-a.sin, a.cos}, {b.cos, b.sin}, {-b.sin, b.cos}} {
		x, y := axis[0], axis[1]
		apart, reach := (b.x-a.x)*x+(b.y-a.y)*y, a.reach(x, y)+b.reach(x, y)-slack
		if math.Abs(y) >= level {
			s = span{max(s.low, apart/y-reach/math.Abs(y)), min(s.high, apart/y+reach/math.Abs(y))}
		} else if math.Abs(apart) >= reach {
			return noSpan
		}
	}
	return s
}

// discOnBox follows the disc's centre through the box grown by its radius: two longer boxes, and a
// disc at each corner.
func discOnBox(disc, box solid, slack float64) span {
	radius, centre := disc.halfW-slack, solid{x: disc.x, y: disc.y, cos: box.cos, sin: box.sin}
	wide, tall := box, box
	wide.halfW += radius
	tall.halfH += radius
	s := noSpan.with(boxOnBox(centre, wide, 0)).with(boxOnBox(centre, tall, 0))
	for _, corner := range [...][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		along, across := corner[0]*box.halfW, corner[1]*box.halfH
		s = s.with(throughDisc(disc, box.x+along*box.cos-across*box.sin, box.y+along*box.sin+across*box.cos, radius))
	}
	return s
}
