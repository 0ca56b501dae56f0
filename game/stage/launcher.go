package stage

import (
	"math"
	"slices"

	"topple/assets"
	"topple/game/paint"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// A launcher is a seat's toy cannon, as it is to be drawn now.
type launcher struct {
	player *paint.Player
	name   string
	rail   scenes.Rail
	height float32
	angle  float32 // of the barrel, anticlockwise from the right
	recoil float32 // how far the barrel is pushed back, as a share of the most

	loaded   ball    // of no radius when there is nothing to throw
	reloaded float64 // from 0 to 1
	local    bool    // it is played on this computer
	away     bool    // its player is disconnected
}

// A launcher's sizes, in metres.
const (
	hubRadius    = 0.35
	barrelLength = 1.64
	barrelGirth  = 0.64
	breechReach  = 0.85 // behind the hub, at full recoil
	muzzleReach  = 0.85 // from the hub to where an arc comes into sight
)

var (
	railColor  = paint.Hex(0xa8824a)
	brassColor = paint.Hex(0xf0c070)
	hubColor   = paint.Hex(0x1d2133)
)

func (l *launcher) at() physics.Vec { return vec(l.rail.X, l.height) }

// rail draws the brass rod on which a launcher slides, standing on the table.
func (p *painter) rail(l *launcher) {
	foot, top := vec(l.rail.X, min(0, l.rail.Low-hubRadius)), vec(l.rail.X, l.rail.High+hubRadius+0.1)
	p.line(p.shadowOf(vec(foot.X, foot.Y+tableBack+0.13)), p.shadowOf(top), 0.1, shadowColor.Fade(0.4))
	p.smudge(foot.Add(vec(0.05, -0.02)), 0.42, 0.15, footColor)
	p.line(foot, top, 0.08, railColor.Shade(0.62))
	p.line(foot.Add(vec(-0.012, 0)), top.Add(vec(-0.012, 0)), 0.028, railColor.Shade(1.15))
	base := p.Rect(scenes.Rect{Left: foot.X - 0.17, Right: foot.X + 0.17, Bottom: foot.Y - 0.03, Top: foot.Y + 0.14})
	p.RoundedGradient(base, p.Pixels(0.06), railColor.Shade(1.25), railColor.Shade(0.6))
	p.disc(top, 0.11, l.player.Color)
	p.prop(assets.Gloss, top, 0.22, 0.22, paint.White)
}

func (p *painter) launcher(l *launcher) {
	at := l.at()
	if l.away {
		p.PushTint(paint.White.Shade(0.5))
		defer p.Pop()
	}
	p.glow(p.shadowOf(at), 1.7*hubRadius, shadowColor)
	barrel, girth := at.Add(polar(0.16-0.2*l.recoil, l.angle)), barrelGirth*(1+0.1*l.recoil)
	// A barrel that points left is mirrored, so that its lit side stays on top.
	mirror := math.Copysign(1, math.Cos(float64(l.angle)))
	for _, part := range [...]struct {
		prop assets.Prop
		tint paint.Color
	}{{assets.Barrel, l.player.Color.Shade(1.05)}, {assets.Muzzle, paint.White}} {
		sprite := part.prop.Sprite(barrelLength*p.detail, barrelGirth*p.detail)
		p.Turned(sprite, p.ToScreen(barrel), p.Pixels(barrelLength), mirror*p.Pixels(girth), -float64(l.angle), part.tint)
	}
	p.disc(at, hubRadius+0.02, hubColor)
	p.reloadRing(l)
	p.icon(l.player.Emblem, at, 0.3, 0, l.player.Color.Fade(0.55))
	if l.loaded.radius > 0 {
		l.loaded.at = at
		p.ball(l.loaded)
	}
}

func (p *painter) reloadRing(l *launcher) {
	center, radius, thickness := p.ToScreen(l.at()), p.Pixels(hubRadius-0.035), p.Pixels(0.05)
	if l.reloaded >= 1 {
		p.Ring(center, radius, thickness, brassColor)
		return
	}
	p.Arc(center, radius, thickness, l.reloaded, 1, brassColor.Mix(hubColor, 0.8))
	p.Arc(center, radius, thickness, 0, l.reloaded, paint.Cream)
}

// nameTags hang under the launchers. One moves down if it would cover a tag in front of it, or the
// hub of a player at this computer.
func (p *painter) nameTags(launchers []launcher) {
	if p.Pixels(hubRadius) < 8 {
		return
	}
	style := paint.Style{Size: max(11, p.Pixels(0.23*p.unit)), Bold: true, Color: paint.Cream, Align: paint.Center}
	taken := make([]paint.Rect, 0, 2*table.MaxSeats)
	for i := range launchers {
		if l := &launchers[i]; l.local {
			taken = append(taken, paint.Around(p.ToScreen(l.at()), p.Pixels(2*hubRadius), p.Pixels(2*hubRadius)))
		}
	}
	for i := range slices.Backward(launchers) {
		l := &launchers[i]
		if l.name == "" || !p.Frame.Contains(p.ToScreen(l.at())) { // a close-up leaves some launchers out
			continue
		}
		tag := p.tagPlace(l, style)
		for slices.ContainsFunc(taken, func(r paint.Rect) bool { return !r.Intersect(tag).Empty() }) {
			tag.Y += tag.H / 8
		}
		taken = append(taken, tag.Inset(-1))
		p.nameTag(l, tag, style)
	}
}

// tagMargin is the space at each end of a name, in sizes of its type.
const tagMargin = 0.55

// tagPlace slides sideways to stay in the frame.
func (p *painter) tagPlace(l *launcher, style paint.Style) paint.Rect {
	width := min(style.Width(l.name), 7.5*style.Size) + 2*tagMargin*style.Size
	tag := paint.Around(p.ToScreen(l.at().Add(vec(0, -hubRadius))).Add(paint.Pt(0, style.Size)), width, 1.5*style.Size)
	tag.X = max(p.Frame.X+2, min(tag.X, p.Frame.Right()-2-tag.W))
	return tag
}

// nameTag is filled with the player's colour if they are at this computer, and else edged with it.
func (p *painter) nameTag(l *launcher, tag paint.Rect, style paint.Style) {
	if l.local {
		p.Rounded(tag, tag.H/2, l.player.Color)
		style.Color = l.player.Mark
	} else {
		p.Rounded(tag, tag.H/2, paint.Ink.Fade(0.85))
		p.Outline(tag, tag.H/2, math.Round(tag.H/18), l.player.Color.Fade(0.8))
	}
	p.Label(l.name, tag.Inset(tagMargin*style.Size-1), style)
}
