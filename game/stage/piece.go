package stage

import (
	"math"

	"topple/assets"
	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
)

// A piece is a block, prop or plinth, as it is to be drawn now.
type piece struct {
	material scenes.Material
	round    bool
	static   bool
	size     physics.Vec
	at       physics.Vec
	turn     physics.Rot
	quirk    uint32 // random bits that make it differ a little from its neighbours

	presence  float64 // from 1 down to 0 as it shrinks and fades away
	owner     *paint.Player
	wears     paint.Color // the owner's colour, or one on the way to it
	dislodged float64     // from 0 where it started to 1 once it is well away
	flash     float64     // white laid over it, from 0 to 1
}

// materials say how each of the scenes' materials looks: its face, and the chips that fly off it.
var materials = [...]struct {
	face assets.Material
	chip paint.Color
}{
	scenes.Wood:    {assets.Maple, paint.Hex(0xe3b778)},
	scenes.Stone:   {assets.Stone, paint.Hex(0x9aa3b2)},
	scenes.Ice:     {assets.Ice, paint.Hex(0xe2f6fc)},
	scenes.Glass:   {assets.Glass, paint.Hex(0xb5fff1)},
	scenes.Gold:    {assets.Gold, paint.Gold},
	scenes.Penalty: {assets.Penalty, paint.Hex(0xe0457b)},
	scenes.Crown:   {assets.Crown, paint.Hex(0xb877f5)},
	scenes.Steel:   {assets.Steel, paint.Hex(0xffe9b0)},
	scenes.Plinth:  {assets.Plinth, paint.Hex(0xf0dfc0)},
	scenes.Table:   {assets.Oak, paint.Hex(0xcd9355)},
	scenes.Wall:    {assets.Brick, paint.Hex(0xa3866f)},
	scenes.Bumper:  {assets.Bumper, paint.Hex(0x8ff0ab)},
}

// pieceOf returns a scene's body as it stands at the start.
func pieceOf(body *scenes.Body) piece {
	size := vec(body.W, body.H)
	if body.Shape == scenes.Ball {
		size.Y = size.X
	}
	return piece{
		material: body.Material, round: body.Shape == scenes.Ball, static: body.Static,
		size: size, at: vec(body.X, body.Y), turn: physics.RotOf(body.Angle),
		quirk: quirkOf(body), presence: 1,
	}
}

// quirkOf follows from the starting place, so a piece looks the same in play, in the editor and in a
// thumbnail.
func quirkOf(body *scenes.Body) uint32 {
	return (math.Float32bits(body.X)>>9*0x9e3779b1 + math.Float32bits(body.Y)>>9) * 0x85ebca77 >> 16
}

// isTable reports whether the piece is drawn as the table itself, with legs.
func (k *piece) isTable() bool {
	return k.material == scenes.Table && k.static && !k.round && k.turn.Sin == 0 && k.size.X >= 4
}

// bounds is the upright rectangle around the piece.
func (k *piece) bounds() scenes.Rect {
	w, h := k.size.X/2, k.size.Y/2
	if cos, sin := max(k.turn.Cos, -k.turn.Cos), max(k.turn.Sin, -k.turn.Sin); !k.round {
		w, h = w*cos+h*sin, w*sin+h*cos
	}
	return scenes.Rect{Left: k.at.X - w, Right: k.at.X + w, Bottom: k.at.Y - h, Top: k.at.Y + h}
}

// A placing is where a piece's sprites go, in pixels.
type placing struct {
	center, axis paint.Point
	w, h         float64
}

func (p *painter) place(k *piece) placing {
	scale := 0.5 + 0.5*k.presence
	axis := paint.Pt(float64(k.turn.Cos), -float64(k.turn.Sin))
	return placing{p.ToScreen(k.at), axis, p.Pixels(k.size.X) * scale, p.Pixels(k.size.Y) * scale}
}

func (p *painter) form(k *piece) assets.Form {
	return assets.NewForm(roughly(k.size.X), roughly(k.size.Y), k.round, p.pieceDetail)
}

// roughly rounds a length to one of few, so that a heap of odd sizes shares its sprites. They are
// stretched by a tenth at most, and quarter metres up to two are exact.
func roughly(metres float32) float64 {
	fraction, exponent := math.Frexp(float64(metres))
	return math.Ldexp(math.Round(fraction*8)/8, exponent)
}

// wallShadow falls on the wall behind the piece.
func (p *painter) wallShadow(k *piece) {
	at, blur := p.place(k), p.Pixels(2*assets.ShadowBlur)
	strength := k.presence
	if k.material == scenes.Glass {
		strength *= 0.3
	}
	shadow := assets.Shadow(roughly(k.size.X), roughly(k.size.Y), k.round, p.pieceDetail)
	p.Along(shadow, p.ToScreen(p.shadowOf(k.at)), at.axis, at.w+blur, at.h+blur, shadowColor.Fade(strength))
}

// footShadow falls on the tabletop, under something that stands on it or is about to land.
func (p *painter) footShadow(bounds, table scenes.Rect, strength float64) {
	const reach = 1.2
	height := bounds.Bottom - table.Top
	if height > reach || height < -0.2 || bounds.Left < table.Left || bounds.Right > table.Right {
		return
	}
	foot := p.Rect(scenes.Rect{Left: bounds.Left - 0.12, Right: bounds.Right + 0.24, Top: table.Top + 0.16, Bottom: table.Top - 0.17})
	p.Sprite(assets.Shadow(roughly(bounds.Right-bounds.Left), 0.1, false, p.pieceDetail), foot, footColor.Fade(strength*float64(1-height/reach)))
}

var footColor = paint.Hex(0x2a1408).Fade(0.62)

func (p *painter) piece(k *piece) {
	at, form, look := p.place(k), p.form(k), &materials[k.material]
	light := p.lighting(k.at).Fade(1.6 * k.presence)
	tint, faceW := light, at.w
	if !k.static {
		tint = tint.Shade(0.93 + 0.1*float64(k.quirk&15)/15)
	}
	if k.quirk&16 != 0 && k.material <= scenes.Ice {
		faceW = -faceW
	}
	p.Along(form.Face(look.face, int(k.quirk>>5)), at.center, at.axis, faceW, at.h, tint)
	if k.owner != nil {
		p.livery(k, form, at)
	}
	p.bevel(k, form, at, light)
	if k.flash > 0 {
		p.Along(form.Coat(1), at.center, at.axis, at.w, at.h, paint.Cream.Fade(k.flash*k.presence))
	}
}

// livery shows whose a piece is. One hit jars a whole tower, so a piece that has hardly moved gets only
// piping, and the tower stays readable. Once dislodged, plain wood and stone wear a sash with the
// emblem; the other materials have marks of their own that must stay in sight, and get a rim.
func (p *painter) livery(k *piece, form assets.Form, at placing) {
	c := k.wears.Fade(1.6 * k.presence)
	if k.dislodged < 1 {
		p.Along(form.Piping(), at.center, at.axis, at.w, at.h, c.Fade(0.85))
	}
	if c = c.Fade(k.dislodged); k.dislodged == 0 {
		return
	}
	if k.material > scenes.Stone {
		p.Along(form.Coat(0), at.center, at.axis, at.w, at.h, c)
		return
	}
	p.Along(form.Sash(), at.center, at.axis, at.w, at.h, c)
	side := min(0.2, 0.58*min(k.size.X, k.size.Y))
	emblem, pixels := k.owner.Emblem.Sprite(paint.Step(float64(side)*p.detail)), at.w*float64(side/k.size.X)
	p.Along(emblem, at.center, at.axis, pixels, pixels, k.owner.Mark.Fade(0.7*float64(c.A)))
}

// towardsLight points at the light that all bevels catch: above, and a little to the left.
var towardsLight = vec(-0.45, 0.89)

func (p *painter) bevel(k *piece, form assets.Form, at placing, tint paint.Color) {
	if k.round {
		side := paint.Step(at.w)
		p.Turned(assets.Gloss.Sprite(side, side), at.center, at.w, at.h, 0, tint)
		return
	}
	light := towardsLight.Unrotate(k.turn)
	above, left := float64(light.Y), -float64(light.X)
	fromAbove, fromLeft := form.Bevels()
	p.Along(fromAbove, at.center, at.axis, at.w, math.Copysign(at.h, above), tint.Fade(math.Abs(above)))
	p.Along(fromLeft, at.center, at.axis, math.Copysign(at.w, left), at.h, tint.Fade(math.Abs(left)))
}

// rope draws a rod joint as twisted cord. It goes behind the pieces, and its bolts in front.
func (p *painter) rope(from, to physics.Vec) {
	const twist = 0.11
	p.line(p.shadowOf(from), p.shadowOf(to), 0.09, shadowColor.Fade(0.45))
	p.line(from, to, 0.075, paint.Hex(0xd9bd8a))
	along := to.Sub(from)
	slant := along.Unit().Scale(0.025).Add(along.Unit().Left().Scale(0.036))
	twists := min(int(along.Length()/twist), 100)
	for i := range twists {
		at := from.Add(along.Scale((float32(i) + 0.5) / float32(twists)))
		p.line(at.Sub(slant), at.Add(slant), 0.022, paint.Hex(0x8a6a3e))
	}
}

func (p *painter) bolt(at physics.Vec) {
	p.disc(at, 0.105, paint.Hex(0x3d2a14))
	p.disc(at, 0.085, paint.Hex(0xe0aa55))
	p.prop(assets.Gloss, at, 0.17, 0.17, paint.White)
}
