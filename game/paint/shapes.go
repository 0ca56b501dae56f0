package paint

import (
	"math"

	"topple/assets"
)

// Sprite draws a sprite stretched over r.
func (b *Batch) Sprite(s assets.Sprite, r Rect, tint Color) {
	b.quad(r.corners(), b.atlas.sprite(s), all(tint))
}

// Turned draws a sprite with the given centre and size, turned clockwise by angle radians. A negative
// width or height mirrors it.
func (b *Batch) Turned(s assets.Sprite, center Point, w, h, angle float64, tint Color) {
	b.Along(s, center, Polar(1, angle), w, h, tint)
}

// Along is Turned for a caller that has the direction of the sprite's x axis, of length 1.
func (b *Batch) Along(s assets.Sprite, center, axis Point, w, h float64, tint Color) {
	source := b.atlas.sprite(s)
	if source.Empty() {
		return
	}
	x, y := axis.Mul(w/2*(1+2/source.W)), axis.across().Mul(h/2*(1+2/source.H))
	left, right := center.Sub(x), center.Add(x)
	b.quad([4]Point{left.Sub(y), right.Sub(y), right.Add(y), left.Add(y)}, source.Inset(-1), all(tint))
}

// Warped draws a sprite over any four points, clockwise from its top left. Its edges are hard, so
// that neighbours meet with no seam.
func (b *Batch) Warped(s assets.Sprite, at [4]Point, tints Corners) {
	b.quad(at, b.atlas.sprite(s).Inset(0.5), tints)
}

// Backdrop draws an opaque sprite at its own size, with its top left corner at a whole pixel. Tiles
// drawn before anything else in the frame skip filtering and blending, which is most of their cost.
func (b *Batch) Backdrop(s assets.Sprite, at Point, tints Corners) {
	first := b.backdrop == len(b.indices) && b.state.tint.A == 1
	source := b.atlas.sprite(s)
	b.quad(Rect{at.X, at.Y, source.W, source.H}.corners(), source, tints)
	if first {
		b.backdrop = len(b.indices)
	}
}

// Icon draws an icon in a square of the given side, on whole pixels so that it is sharp.
func (b *Batch) Icon(icon assets.Icon, center Point, side float64, c Color) {
	side = math.Round(side)
	b.Sprite(icon.Sprite(side), Rect{math.Round(center.X - side/2), math.Round(center.Y - side/2), side, side}, c)
}

// Badge draws a seat's emblem on a disc of its colour.
func (b *Batch) Badge(p Player, center Point, diameter float64) {
	// Even sides about a whole pixel keep disc and emblem both sharp and concentric.
	center, radius := Pt(math.Round(center.X), math.Round(center.Y)), math.Round(diameter/2)
	b.Circle(center, radius, p.Color)
	b.Icon(p.Emblem, center, 2*math.Round(radius*0.62), p.Mark)
}

// Fill draws a plain rectangle.
func (b *Batch) Fill(r Rect, c Color) { b.Blend(r, all(c)) }

// Gradient draws a rectangle that shades from top to bottom.
func (b *Batch) Gradient(r Rect, top, bottom Color) { b.Blend(r, downwards(top, bottom)) }

// Blend draws a rectangle with a colour at each corner.
func (b *Batch) Blend(r Rect, colors Corners) {
	if !r.Empty() {
		b.quad(r.corners(), b.atlas.sprite(assets.Rounded(4, 0, 0, 0)).Inset(1.5), colors)
	}
}

// Rounded draws a rectangle with rounded corners, on whole pixels. A large radius makes a pill.
func (b *Batch) Rounded(r Rect, radius float64, c Color) { b.rounded(r, radius, 0, 0, c, c) }

// RoundedGradient is Rounded, shading from top to bottom.
func (b *Batch) RoundedGradient(r Rect, radius float64, top, bottom Color) {
	b.rounded(r, radius, 0, 0, top, bottom)
}

// Outline draws the border of a rounded rectangle, inside r.
func (b *Batch) Outline(r Rect, radius, thickness float64, c Color) {
	b.rounded(r, radius, max(thickness, 0.25), 0, c, c)
}

// Shadow draws a rounded rectangle whose edge fades from blur pixels inside r to blur pixels outside.
func (b *Batch) Shadow(r Rect, radius, blur float64, c Color) {
	b.rounded(r.Inset(-blur), max(radius, blur)+blur, 0, 2*blur, c, c)
}

func (b *Batch) rounded(r Rect, radius, stroke, blur float64, top, bottom Color) {
	if r = r.Snap(); r.Empty() {
		return
	}
	radius = math.Round(2*min(radius, r.W/2, r.H/2)) / 2
	side := 2*math.Ceil(max(radius, stroke)) + 2
	b.nineSlice(assets.Rounded(side, radius, stroke, blur), r, top, bottom, stroke > 0)
}

// nineSlice draws a sprite over r with its corners at their own size, stretching its middle two
// rows and columns.
func (b *Batch) nineSlice(s assets.Sprite, r Rect, top, bottom Color, hollow bool) {
	source := b.atlas.sprite(s)
	if source.Empty() {
		return
	}
	columns, rows := slice(r.X, r.W, source.X, source.W), slice(r.Y, r.H, source.Y, source.H)
	for j, row := range rows {
		colors := downwards(top.Mix(bottom, (row.at-r.Y)/r.H), top.Mix(bottom, (row.at+row.size-r.Y)/r.H))
		for i, column := range columns {
			if part := (Rect{column.at, row.at, column.size, row.size}); !part.Empty() && (!hollow || i != 1 || j != 1) {
				b.quad(part.corners(), Rect{column.from, row.from, column.span, row.span}, colors)
			}
		}
	}
}

// A strip is a third of a nine-slice along one axis: where it is drawn, and where it comes from.
type strip struct{ at, size, from, span float64 }

func slice(at, size, from, span float64) [3]strip {
	corner := min(span/2-1, size/2)
	return [3]strip{
		{at, corner, from, corner},
		{at + corner, size - 2*corner, from + span/2, 0},
		{at + size - corner, corner, from + span - corner, corner},
	}
}

// Circle draws a disc.
func (b *Batch) Circle(center Point, radius float64, c Color) {
	if radius > 0 {
		side := Step(2 * radius)
		b.Along(assets.Rounded(side, side/2, 0, 0), center, Pt(1, 0), 2*radius, 2*radius, c)
	}
}

// Glow draws a soft spot that fades from c at its centre to nothing at the radius.
func (b *Batch) Glow(center Point, radius float64, c Color) {
	b.Sprite(assets.Rounded(64, 32, 0, 32), Around(center, 2*radius, 2*radius), c)
}

// Step rounds a size in pixels up to one of a few, each at most an eighth above the last. A sprite
// that grows or shrinks is then rendered a few times, and not anew in every frame.
func Step(size float64) float64 {
	_, exponent := math.Frexp(size)
	unit := float64(int(1) << max(0, min(exponent-4, 16)))
	return max(1, math.Ceil(size/unit)*unit)
}
