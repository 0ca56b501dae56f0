package throwing

import (
	"math"

	"topple/game/input"
	"topple/game/paint"
	"topple/game/stage"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// fullPull and slack are shares of the window's height: full power, and too short to be a pull.
	fullPull, slack = 1.0 / 5, 1.0 / 80
	// railReach is how near a press must be to the rail, and how far from the launcher, to slide it there, in metres.
	railReach = 0.55
	// heightPerNotch takes the wheel from the rail's foot to its top in 16 notches.
	heightPerNotch = 4
)

// A pull is a drag with the mouse, in pixels.
type pull struct {
	from, to paint.Point
	held     bool
	taut     bool // it is long enough to throw
	click    bool // it has never been that long
}

func (h *Hand) useMouse(m Moment, s *table.SeatView) (throw bool) {
	in := m.Input
	h.height += in.Wheel * heightPerNotch
	if in.Right.Pressed && !h.Cancel() {
		h.nextBall(1, s.Stock)
	}
	// In one frame the button can come up and go down again, or go down and come up.
	if h.pull.held {
		h.drag(m)
		throw = in.Left.Released && h.release(m)
	}
	if in.Left.Pressed && !m.Covered {
		h.press(m)
		throw = throw || !in.Left.Down && h.release(m)
	}
	return throw
}

func (h *Hand) press(m Moment) {
	at := m.Input.Cursor
	h.Device, h.pull = input.Mouse, pull{from: at, to: at, held: true, click: true}
	point, rail := m.Camera.ToTable(at), h.launcher.Rail
	onRail := math.Abs(float64(point.X-rail.X)) < railReach && point.Y > rail.Low-railReach && point.Y < rail.High+railReach
	if onRail && point.Sub(h.launcher.Position(h.Aim().Height)).Length() > railReach {
		h.height = float64(h.launcher.HeightAt(point.Y))
	}
	h.pull.click = !onRail
}

func (h *Hand) drag(m Moment) {
	p := &h.pull
	p.to = m.Input.Cursor
	back := p.from.Sub(p.to).Mul(1 / m.Camera.Frame.H)
	if p.taut = back.Len() > slack; p.taut {
		p.click = false
		h.point(h.launcher.Toward(0, physics.Vec{X: float32(back.X), Y: float32(-back.Y)}, float32(back.Len()/fullPull)))
	}
}

// release reports whether the pull is a throw. One that was brought back to its start is not.
func (h *Hand) release(m Moment) bool {
	was := h.pull
	h.pull = pull{}
	if was.click && m.View.Mode == scenes.Free {
		h.point(h.launcher.AimAt(h.Aim().Height, h.Ball, m.Camera.ToTable(was.from)))
		return true
	}
	return was.taut
}

func (h *Hand) point(aim table.Aim) {
	h.degrees, h.share = float64(aim.Degrees()), float64(aim.Share())
}

// DrawPull draws the elastic from where the mouse was pressed, inside a ring that marks full power.
func (h *Hand) DrawPull(b *paint.Batch, camera stage.Camera, player paint.Player) {
	p := h.pull
	if !p.held || p.click {
		return
	}
	reach := camera.Frame.H * fullPull
	unit, band := reach/48, p.to.Sub(p.from)
	end := p.from.Add(band.Mul(min(1, reach/max(band.Len(), 1))))
	b.Ring(p.from, reach, unit/2, paint.Cream.Fade(0.12))
	if p.taut {
		b.Line(p.from, end, unit*(2-h.share), paint.Cream.Mix(paint.Accent, h.share*h.share).Fade(0.85))
		b.Circle(end, 3.6*unit, paint.Cream)
		b.Circle(end, 2.8*unit, player.Color)
	}
	b.Circle(p.from, 1.6*unit, paint.Cream)
}
