package throwing

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/paint"
	"topple/scenes"
	"topple/table"
)

// How fast a stick at full tilt, or a key that is held, changes the aim, in a second.
const (
	degreesPerSecond = 70
	sharePerSecond   = 0.8
	heightPerSecond  = 1.2 * table.MaxHeight
)

const (
	// A key starts at slowest of full speed, so that a tap makes a fine change, and has it all after rampUp seconds.
	slowest, rampUp = 0.15, 0.45
	// tap is what a press counts for at once, in seconds at full speed: half a degree.
	tap = 0.5 / degreesPerSecond
	// steepest keeps steered throws from going behind the launcher.
	steepest = 89
)

// A push is one axis of steering: a speed from -1 to 1, and taps that count once.
type push struct{ speed, taps float64 }

func (p push) over(dt float64) float64 { return p.speed*dt + p.taps*tap }

func (p push) and(stick float64) push { return push{p.speed + stick, p.taps} }

// steering is what a keyboard or a gamepad asks for in one frame.
type steering struct {
	up, right, raise push
	ball             int // the next kind, or the one before
	throw            bool
}

func opposed(more, less input.Button) (p push) {
	for i, b := range [...]input.Button{more, less} {
		sign := float64(1 - 2*i)
		if b.Pressed {
			p.taps += sign
		} else if b.Down {
			p.speed += sign * min(1, slowest+b.Held*b.Held/(rampUp*rampUp))
		}
	}
	return p
}

func keyboardSteering(in *input.Input) steering {
	if in.Command() || in.Alt() {
		return steering{}
	}
	return steering{
		up:    opposed(in.Key(ebiten.KeyArrowUp), in.Key(ebiten.KeyArrowDown)),
		right: opposed(in.Key(ebiten.KeyArrowRight), in.Key(ebiten.KeyArrowLeft)),
		raise: opposed(in.Key(ebiten.KeyW), in.Key(ebiten.KeyS)),
		throw: in.Key(ebiten.KeySpace).Pressed,
	}
}

func padSteering(pad *input.Pad) steering {
	b, stick := &pad.Buttons, fine(pad.Stick)
	return steering{
		up:    opposed(b[input.PadUp], b[input.PadDown]).and(-stick.Y),
		right: opposed(b[input.PadRight], b[input.PadLeft]).and(stick.X),
		raise: push{speed: -pad.RightStick.Y},
		ball:  int(opposed(b[input.PadRB], b[input.PadLB]).taps),
		throw: b[input.PadA].Pressed || b[input.PadRT].Pressed,
	}
}

// fine squares each axis: a small tilt is slow, and a push that is nearly straight changes only one thing.
func fine(stick paint.Point) paint.Point {
	return paint.Pt(stick.X*math.Abs(stick.X), stick.Y*math.Abs(stick.Y))
}

// steer adds power for a push towards the other side, which is the way that the arc then grows.
func (h *Hand) steer(d input.Device, c steering, dt float64) {
	h.height += c.raise.over(dt) * heightPerSecond
	if c.up == (push{}) && c.right == (push{}) {
		return
	}
	h.Device = d
	h.degrees = min(max(h.degrees+c.up.over(dt)*degreesPerSecond, -steepest), steepest)
	h.share = min(max(h.share+c.right.over(dt)*sharePerSecond*float64(h.launcher.Facing()), 0), 1)
}

func (h *Hand) chooseByNumber(in *input.Input, stock table.Stock) {
	for kind := range stock {
		if in.Key(ebiten.KeyDigit1+ebiten.Key(kind)).Pressed && stock[kind] > 0 {
			h.Ball = scenes.BallKind(kind)
		}
	}
}
