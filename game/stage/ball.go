package stage

import (
	"topple/assets"
	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// A ball is a thrown or loaded ball, as it is to be drawn now.
type ball struct {
	kind   scenes.BallKind
	owner  *paint.Player
	at     physics.Vec
	radius float32
	angle  float32
	alarm  float64 // how brightly a lit bomb is flashing, from 0 to 1
}

// shells say what lies over each kind of ball's coloured core, and how large that and the emblem are,
// as shares of the ball.
var shells = [...]struct {
	prop               assets.Prop
	side, core, emblem float32
}{
	scenes.Wooden: {assets.WoodenBall, 1, 0.98, 0.56},
	scenes.Iron:   {assets.IronBall, 1, 0.8, 0.42},
	scenes.Rubber: {assets.RubberBall, 1, 1, 0.5},
	scenes.Bomb:   {assets.BombBall, assets.BombMargin, 0.8, 0.42},
}

func (p *painter) ball(b ball) {
	shell, width := shells[b.kind], 2*b.radius
	center, pixels := p.ToScreen(b.at), p.Pixels(width)
	side := paint.Step(1.1 * pixels)
	p.disc(b.at, b.radius*shell.core, b.owner.Color)
	cover := float64(shell.side)
	p.Turned(shell.prop.Sprite(side*cover, side*cover), center, pixels*cover, pixels*cover, -float64(b.angle), paint.White)
	p.icon(b.owner.Emblem, b.at, width*shell.emblem, b.angle, b.owner.Mark)
	p.Turned(assets.Gloss.Sprite(side, side), center, pixels, pixels, 0, paint.White)
	if b.alarm > 0 {
		p.glow(b.at, 3*b.radius, paint.Accent.Fade(0.8*b.alarm).Light())
		p.disc(b.at, b.radius, paint.Cream.Fade(0.75*b.alarm))
	}
}

// fuse is where a bomb's fuse ends.
func (b ball) fuse() physics.Vec {
	return b.at.Add(vec(0.22, 1.49).Scale(b.radius).Rotate(physics.RotOf(b.angle)))
}

// DrawBall draws a seat's ball at a place and size in pixels, for showing a stock of them. A bomb's
// fuse stands a little above it.
func DrawBall(b *paint.Batch, center paint.Point, diameter float64, kind scenes.BallKind, seat table.Seat) {
	p := painter{Batch: b, Camera: Camera{origin: center, scale: diameter}}
	p.ball(ball{kind: kind, owner: playerIn(max(seat, 0)), radius: 0.5})
}
