package paint

import (
	"math"

	"topple/assets"
)

// A nib is the slice of a line in the atlas, and how far it reaches to each side of the line.
type nib struct {
	source Rect
	reach  float64
}

// widestNib is the thickness in pixels past which a line is a thinner one, enlarged.
const widestNib = 64

func (b *Batch) nib(thickness float64) nib {
	bar := b.atlas.sprite(assets.Bar(min(thickness, widestNib)))
	if bar.Empty() {
		return nib{}
	}
	return nib{Rect{bar.X + bar.W/2, bar.Y, 0, bar.H}, bar.H / 2 * max(1, thickness/widestNib)}
}

// stroke joins two points. Each comes with the direction, of length 1, across the line there.
func (b *Batch) stroke(n nib, p, acrossP, q, acrossQ Point, from, to Color) {
	dp, dq := acrossP.Mul(n.reach), acrossQ.Mul(n.reach)
	b.quad([4]Point{p.Sub(dp), q.Sub(dq), q.Add(dq), p.Add(dp)}, n.source, Corners{from, to, to, from})
}

// Line draws a smooth straight line with square ends.
func (b *Batch) Line(from, to Point, thickness float64, c Color) {
	b.Curve([]Point{from, to}, thickness, c, c)
}

// Curve draws a line through points that bend gently, shading from one colour to another.
func (b *Batch) Curve(points []Point, thickness float64, from, to Color) {
	b.ribbon(points, b.nib(thickness), 1, from, to)
}

// Streak is a Curve that grows from nothing at its first point to its full thickness at the last.
func (b *Batch) Streak(points []Point, thickness float64, from, to Color) {
	b.ribbon(points, b.nib(math.Round(thickness)), 0, from, to)
}

func (b *Batch) ribbon(points []Point, n nib, firstWidth float64, from, to Color) {
	last := len(points) - 1
	var before Point
	for i, p := range points {
		t, across := float64(i)/float64(last), before
		if along := points[min(i+1, last)].Sub(points[max(i-1, 0)]); along.Len() > 0 {
			across = along.across().Mul((firstWidth + (1-firstWidth)*t) / along.Len())
		}
		if i > 0 {
			b.stroke(n, points[i-1], before, p, across, from.Mix(to, float64(i-1)/float64(last)), from.Mix(to, t))
		}
		before = across
	}
}

// Ring draws a circle's line, centred on the radius.
func (b *Batch) Ring(center Point, radius, thickness float64, c Color) {
	b.Arc(center, radius, thickness, 0, 1, c)
}

// Arc draws part of a Ring. From and to are shares of a turn, clockwise from the top.
func (b *Batch) Arc(center Point, radius, thickness, from, to float64, c Color) {
	if !(radius > 0 && to > from) {
		return
	}
	// This many chords stray under a tenth of a pixel from the circle.
	chords := math.Ceil(min(to-from, 1) * min(7*math.Sqrt(radius), 256))
	n, out := b.nib(thickness), Polar(1, 2*math.Pi*(from-0.25))
	rotation := Polar(1, 2*math.Pi*min(to-from, 1)/chords)
	for range int(chords) {
		next := out.Mul(rotation.X).Add(out.across().Mul(rotation.Y))
		b.stroke(n, center.Add(out.Mul(radius)), out, center.Add(next.Mul(radius)), next, c, c)
		out = next
	}
}
