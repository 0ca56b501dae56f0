package stage

import (
	"math"

	"topple/assets"
	"topple/game/paint"
	"topple/physics"
)

// A painter draws things of the table, given in metres, into a Batch.
type painter struct {
	*paint.Batch
	Camera
	detail      float64     // the scale at which sprites are rendered
	pieceDetail float64     // and pieces, which may be less
	lamp        physics.Vec // where the light comes from
	unit        float32     // a tenth of the view's height above the table: the size of the room's furnishings
	inwards     float32     // 1 if the lamp hangs left of the middle, and -1 if right
	chase       float64     // if not zero, the seconds by which the fairy lights run
}

func newPainter(b *paint.Batch, c Camera) painter {
	width := c.view.Right - c.view.Left
	unit := max(c.view.Top-c.view.Bottom, width*9/16) / 11.25
	return painter{Batch: b, Camera: c, detail: c.detail(), pieceDetail: c.detail(), unit: unit, inwards: 1, lamp: vec(c.view.Left+0.27*width, c.view.Top-1.3*unit)}
}

// suit adapts the painter to a scene.
func (p *painter) suit(setting setting) {
	p.pieceDetail = min(p.detail, setting.finest)
	if setting.lampRight {
		p.lamp.X, p.inwards = p.view.Left+p.view.Right-p.lamp.X, -1
	}
}

// prop draws an upright prop with a size in metres.
func (p *painter) prop(prop assets.Prop, at physics.Vec, w, h float32, tint paint.Color) {
	// One scale for both sides keeps the prop's proportions when a side reaches the limit.
	detail := min(p.detail, assets.MaxSide/float64(max(w, h)))
	sprite := prop.Sprite(float64(w)*detail, float64(h)*detail)
	p.Turned(sprite, p.ToScreen(at), p.Pixels(w), p.Pixels(h), 0, tint)
}

// icon draws an icon with a side in metres, turned anticlockwise.
func (p *painter) icon(icon assets.Icon, at physics.Vec, side, angle float32, tint paint.Color) {
	pixels := p.Pixels(side)
	p.Turned(icon.Sprite(paint.Step(1.1*pixels)), p.ToScreen(at), pixels, pixels, -float64(angle), tint)
}

func (p *painter) disc(at physics.Vec, radius float32, c paint.Color) {
	p.Circle(p.ToScreen(at), p.Pixels(radius), c)
}

func (p *painter) glow(at physics.Vec, radius float32, c paint.Color) {
	p.Glow(p.ToScreen(at), p.Pixels(radius), c)
}

// smudge is a glow squashed to a half width and half height.
func (p *painter) smudge(at physics.Vec, w, h float32, c paint.Color) {
	p.Sprite(assets.Rounded(64, 32, 0, 32), paint.Around(p.ToScreen(at), p.Pixels(2*w), p.Pixels(2*h)), c)
}

func (p *painter) line(from, to physics.Vec, thickness float32, c paint.Color) {
	p.Line(p.ToScreen(from), p.ToScreen(to), p.Pixels(thickness), c)
}

// lit is how much of the lamp's pool of light reaches a point, from 0 to 1.
func (p *painter) lit(at physics.Vec) float64 {
	dx, dy := float64((at.X-p.lamp.X)/p.unit-3.2*p.inwards), float64((at.Y-p.lamp.Y)/p.unit)+5
	falloff := 1 + (dx*dx/1.7+dy*dy)/80
	return 1 / (falloff * falloff * falloff)
}

// beam is how much of the cone of light under the lamp's shade reaches a point, from 0 to 1.
func (p *painter) beam(at physics.Vec) float64 {
	across, down := math.Abs(float64((at.X-p.lamp.X)/p.unit)), float64((p.lamp.Y-at.Y)/p.unit)
	if down < -0.5 {
		return 0
	}
	inside := clamp((1.7 + 1.15*down - across) / (1.9 + 0.55*down))
	return inside * inside * (3 - 2*inside) * clamp(down+0.5) / (1 + (down*down+across*across)/22)
}

// lighting is the tint of something at a point: warm under the lamp, and cool away from it.
func (p *painter) lighting(at physics.Vec) paint.Color {
	return paint.Hex(0xc9c9dc).Mix(paint.Hex(0xfffdf8), min(1, 1.7*p.lit(at)))
}

// shadowOf is where the shadow of something at a point falls on the wall.
func (p *painter) shadowOf(at physics.Vec) physics.Vec {
	return at.Add(vec(0.06+0.016*(at.X-p.lamp.X)/p.unit, -0.13))
}

var shadowColor = paint.Hex(0x0c0d1c).Fade(0.42)

func polar(length, angle float32) physics.Vec {
	sin, cos := math.Sincos(float64(angle))
	return vec(length*float32(cos), length*float32(sin))
}

func clamp(v float64) float64 { return max(0, min(1, v)) }

// easeOut starts fast and slows to a stop as t goes from 0 to 1.
func easeOut(t float64) float64 {
	left := 1 - clamp(t)
	return 1 - left*left*left
}

// overshoot goes a little past 1 before it settles there, like a spring.
func overshoot(t float64) float64 {
	t = clamp(t) - 1
	return 1 + t*t*(2.7*t+1.7)
}
