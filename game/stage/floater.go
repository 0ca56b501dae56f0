package stage

import (
	"fmt"
	"math"
	"slices"

	"topple/game/paint"
	"topple/physics"
)

const (
	floaterSeconds = 1.1
	maxFloaters    = 32
	// A player's points join those that they scored this lately and this near, so that a collapse
	// counts up in one growing number and not in a blur of ones.
	joinSeconds = 0.5
	joinMetres  = 2.6
	// floaterRoom is how far apart, in metres, floaters start.
	floaterRoom = 0.62
)

// A floater is a score rising from where it was won.
type floater struct {
	player *paint.Player
	points int
	text   string
	at     physics.Vec
	age    float64 // seconds since points were last added
}

func (fx *effects) float(player *paint.Player, points int, at physics.Vec) {
	i := slices.IndexFunc(fx.floaters, func(f floater) bool {
		return f.player == player && f.age < joinSeconds && (f.points > 0) == (points > 0) && f.at.Sub(at).Length() < joinMetres
	})
	if i < 0 {
		if len(fx.floaters) == maxFloaters {
			fx.floaters = slices.Delete(fx.floaters, 0, 1)
		}
		i, fx.floaters = len(fx.floaters), append(fx.floaters, floater{player: player, at: fx.clearOfFloaters(at)})
	}
	f := &fx.floaters[i]
	f.points, f.age = f.points+points, 0
	f.text = fmt.Sprintf("%+d", f.points)
}

// clearOfFloaters returns the first free place at or above a point. Blocks that score by falling off
// the table are out of sight, so it is never below the tabletop.
func (fx *effects) clearOfFloaters(at physics.Vec) physics.Vec {
	at.Y = max(at.Y, 0) + 0.4
	for slices.ContainsFunc(fx.floaters, func(f floater) bool {
		return math.Abs(float64(f.at.X-at.X)) < 2*floaterRoom && math.Abs(float64(f.at.Y-at.Y)) < floaterRoom
	}) {
		at.Y += floaterRoom / 2
	}
	return at
}

func (fx *effects) advanceFloaters(dt float64) {
	for i := range fx.floaters {
		f := &fx.floaters[i]
		if f.age += dt; !fx.calm {
			f.at.Y += float32(1.1 * dt)
		}
	}
	fx.floaters = slices.DeleteFunc(fx.floaters, func(f floater) bool { return f.age >= floaterSeconds })
}

var penaltyColor = paint.Hex(0xff6b8f)

// floater draws a score on a pill of the player's colour, larger for more points.
func (p *painter) floater(f *floater, calm bool) {
	zoom := 0.55 + 0.45*math.Sqrt(clamp((math.Abs(float64(f.points))-1)/16))
	if !calm {
		zoom *= 1 + 0.3*(1-easeOut(f.age/0.2))
	}
	fill, style := f.player.Color, paint.Style{Size: max(14, p.Pixels(0.54*p.unit)), Bold: true, Color: f.player.Mark, Align: paint.Center, Zoom: zoom}
	if f.points < 0 {
		fill, style.Color = paint.Ink, penaltyColor
	}
	height := 2 * math.Round(0.6*style.Size*zoom)
	pill := paint.Around(p.ToScreen(f.at), style.Width(f.text)*zoom+1.4*height, height)
	pill.X = max(p.Frame.X, min(pill.X, p.Frame.Right()-pill.W))
	p.PushTint(paint.White.Fade((floaterSeconds - f.age) / 0.2))
	p.Rounded(pill.Inset(-math.Ceil(height/16)), height, paint.Ink.Fade(0.75))
	p.Rounded(pill, height, fill)
	middle := pill.Center().Y
	p.Turned(f.player.Emblem.Sprite(paint.Step(0.56*height)), paint.Pt(pill.X+0.56*height, middle), 0.56*height, 0.56*height, 0, style.Color)
	p.Text(f.text, paint.Pt(pill.Center().X+0.28*height, middle), style)
	p.Pop()
}
