package stage

import (
	"math"

	"topple/assets"
	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
)

// The table is seen from slightly above, so its top shows as a band with the pieces standing halfway
// across it. These are in metres from the surface.
const (
	tableBack  = 0.3
	tableFront = -0.24
	tableEdge  = -0.7 // the underside of the slab
	tableApron = -1.05
	tableSlant = 0.3 // how much longer the front edge is than the middle, at each end
	legHeight  = 4.4
	floorLevel = tableEdge - legHeight + 0.7 // where the floor meets the wall
)

// room draws all that is behind the table.
func (p *painter) room() {
	p.wall()
	p.floor()
	p.window()
	p.fairyLights()
	p.pendant()
}

// wall covers the frame in a single opaque pass: tiles of paper, with the light in their corners' tints.
func (p *painter) wall() {
	side := math.Round(max(p.Pixels(0.9*p.unit), p.Frame.H/24, p.Frame.W/48, 8))
	tile := assets.Wallpaper.Sprite(side, side)
	w, _ := tile.Size()
	side = float64(w)
	// The tiles are fixed to the table, so that the wall shakes with it.
	first := func(origin, edge float64) float64 {
		return math.Round(origin) - side*math.Ceil((math.Round(origin)-edge)/side)
	}
	left := first(p.origin.X, p.Frame.X)
	for y := first(p.origin.Y, p.Frame.Y); y < p.Frame.Bottom(); y += side {
		above, below := p.wallColor(left, y), p.wallColor(left, y+side)
		for x := left; x < p.Frame.Right(); x += side {
			nextAbove, nextBelow := p.wallColor(x+side, y), p.wallColor(x+side, y+side)
			p.Backdrop(tile, paint.Pt(x, y), paint.Corners{above, nextAbove, nextBelow, below})
			above, below = nextAbove, nextBelow
		}
	}
}

func (p *painter) wallColor(x, y float64) paint.Color {
	at := p.ToTable(paint.Pt(x, y))
	light := p.lit(at)
	c := paint.Hex(0x232a3d).Mix(paint.Hex(0x3a4363), min(1, 2.2*light))
	c = c.Mix(paint.Hex(0x9c7a6e), 0.3*light*light+0.5*p.beam(at))
	underTable := clamp(float64(0.3-at.Y) / 1.2)
	return c.Shade(1.07 * (1 - 0.35*underTable)) // the paper itself is not quite white
}

// floor shows only in a tall window.
func (p *painter) floor() {
	top := p.ToScreen(vec(0, min(floorLevel, p.view.Bottom))).Y
	band := func(y, h float64) paint.Rect { return paint.Rect{X: p.Frame.X, Y: y, W: p.Frame.W, H: h} }
	p.Gradient(band(top-p.Pixels(0.55), p.Pixels(0.55)), paint.Hex(0x2d3450), paint.Hex(0x20253a))
	p.Fill(band(top-p.Pixels(0.55), p.Pixels(0.06)), paint.Hex(0x394163))
	p.Gradient(band(top, p.Frame.Bottom()-top), paint.Hex(0x1b1620), paint.Hex(0x2e2129))
}

func (p *painter) window() {
	at := vec((p.view.Left+p.view.Right)/2+4.7*p.unit*p.inwards, p.view.Top-4.3*p.unit)
	p.prop(assets.Sky, at, 3.3*p.unit, 4.5*p.unit, paint.White.Fade(0.8))
}

// fairyLights hang in swags along the top of the frame.
func (p *painter) fairyLights() {
	const bulbs = 6 // in a swag
	span, top := 5*p.unit, max(p.view.Top, p.ToTable(paint.Pt(0, p.Frame.Y)).Y)-0.05*p.unit
	if p.Pixels(span) < p.Frame.W/16 {
		return
	}
	left, right := p.ToTable(paint.Pt(p.Frame.X, 0)).X, p.ToTable(paint.Pt(p.Frame.Right(), 0)).X
	for x := p.view.Left - span*float32(math.Ceil(float64((p.view.Left-left)/span))); x < right; x += span {
		var wire [2*bulbs + 1]paint.Point
		for i := range wire {
			t := float32(i) / (2 * bulbs)
			wire[i] = p.ToScreen(vec(x+t*span, top-2.4*p.unit*t*(1-t)))
		}
		p.Curve(wire[:], p.Pixels(0.03*p.unit), wireColor, wireColor)
		p.Circle(wire[0], p.Pixels(0.06*p.unit), wireColor)
		for i := 1; i < len(wire); i += 2 {
			at, c := p.ToTable(wire[i]).Add(vec(0, -0.12*p.unit)), bulbColors[i/2%len(bulbColors)]
			halo := 0.2
			if p.chase != 0 {
				c, halo = paint.Gold, 0.35+0.35*math.Sin(9*p.chase-float64(i)*math.Pi/3)
			}
			p.glow(at, 0.55*p.unit, c.Fade(halo).Light())
			p.prop(assets.Bulb, at, 0.17*p.unit, 0.26*p.unit, c)
		}
	}
}

var (
	wireColor  = paint.Hex(0x151828)
	bulbColors = [...]paint.Color{paint.Hex(0xffd98c), paint.Hex(0xffab73), paint.Hex(0xfff0c8)}
)

func (p *painter) pendant() {
	shade := p.lamp.Add(vec(0, 0.25*p.unit))
	p.Line(paint.Pt(p.ToScreen(shade).X, p.Frame.Y), p.ToScreen(shade), p.Pixels(0.05*p.unit), wireColor)
	p.glow(p.lamp.Add(vec(0, -0.5*p.unit)), 1.9*p.unit, paint.Hex(0xffb866).Fade(0.22).Light())
	p.prop(assets.Lamp, shade, 1.7*p.unit, 1.1*p.unit, paint.White)
	p.smudge(p.lamp.Add(vec(0, -0.12*p.unit)), 1.1*p.unit, 0.55*p.unit, paint.Hex(0xffdca0).Fade(0.4).Light())
}

// table draws the oak table whose surface is the top of r.
func (p *painter) table(r scenes.Rect) {
	inset := min(2.6, (r.Right-r.Left)/5)
	p.board(r, inset-0.2, inset-0.2, tableEdge, tableApron, 0.2, 0.5)
	for _, x := range [...]float32{r.Left + inset, r.Right - inset} {
		at := vec(x, r.Top+tableEdge-legHeight/2)
		p.smudge(at.Add(vec(0, -legHeight/2)), 0.9, 0.2, shadowColor)
		p.prop(assets.Leg, at, 0.8, legHeight, p.lighting(at).Shade(0.95))
		under := p.Rect(scenes.Rect{Left: x - 0.39, Right: x + 0.39, Top: r.Top + tableEdge, Bottom: r.Top + tableEdge - 0.4})
		p.Gradient(under, paint.Black.Fade(0.6), paint.Color{})
	}
	p.board(r, tableSlant, -tableSlant, tableBack, tableFront, 0.8, 1.2)
	p.board(r, -tableSlant, -tableSlant, tableFront, tableEdge, 0.9, 0.62)
	lip := func(y, thickness float32, c paint.Color) {
		p.line(vec(r.Left-tableSlant, r.Top+y), vec(r.Right+tableSlant, r.Top+y), thickness, c)
	}
	lip(tableFront, 0.045, paint.Hex(0xffdfa8).Fade(0.6))
	lip(tableEdge+0.02, 0.04, paint.Hex(0x2a160c).Fade(0.55))
	for _, end := range [...]struct{ x, out float32 }{{r.Left, -tableSlant}, {r.Right, tableSlant}} {
		p.line(vec(end.x-end.out, r.Top+tableBack), vec(end.x+end.out, r.Top+tableFront), 0.04, paint.Hex(0x8a5a30))
	}
}

// board draws one face of the table between two heights. Each edge has its own inset from the ends of
// the table, and its own brightness.
func (p *painter) board(r scenes.Rect, topInset, bottomInset, top, bottom float32, topLight, bottomLight float64) {
	sprite := assets.Board(p.detail)
	planks := max(1, int((r.Right-r.Left)/5))
	edge := func(i int, inset, y float32) physics.Vec {
		return vec(r.Left+inset+(r.Right-r.Left-2*inset)*float32(i)/float32(planks), r.Top+y)
	}
	for i := range planks {
		from, to := i, i+1
		if i%2 == 1 {
			from, to = to, from // mirrored, so that the grain runs on
		}
		var at [4]paint.Point
		var tints paint.Corners
		for k, corner := range [...]physics.Vec{edge(from, topInset, top), edge(to, topInset, top), edge(to, bottomInset, bottom), edge(from, bottomInset, bottom)} {
			light := [...]float64{topLight, bottomLight}[k/2] * (0.8 + 0.3*p.lit(vec(corner.X, p.lamp.Y-4*p.unit)))
			at[k], tints[k] = p.ToScreen(corner), paint.White.Shade(light)
		}
		p.Warped(sprite, at, tints)
	}
}
