package input

import (
	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/paint"
)

// A PadButton is a button of the standard gamepad layout.
type PadButton = ebiten.StandardGamepadButton

// The gamepad's buttons, by the names that most pads print on them.
const (
	PadA      = ebiten.StandardGamepadButtonRightBottom
	PadB      = ebiten.StandardGamepadButtonRightRight
	PadX      = ebiten.StandardGamepadButtonRightLeft
	PadY      = ebiten.StandardGamepadButtonRightTop
	PadLB     = ebiten.StandardGamepadButtonFrontTopLeft
	PadRB     = ebiten.StandardGamepadButtonFrontTopRight
	PadLT     = ebiten.StandardGamepadButtonFrontBottomLeft
	PadRT     = ebiten.StandardGamepadButtonFrontBottomRight
	PadSelect = ebiten.StandardGamepadButtonCenterLeft
	PadStart  = ebiten.StandardGamepadButtonCenterRight
	PadUp     = ebiten.StandardGamepadButtonLeftTop
	PadDown   = ebiten.StandardGamepadButtonLeftBottom
	PadLeft   = ebiten.StandardGamepadButtonLeftLeft
	PadRight  = ebiten.StandardGamepadButtonLeftRight

	padButtons = ebiten.StandardGamepadButtonMax + 1
)

const (
	// deadZone hides the drift of a worn stick.
	deadZone = 0.2
	// A stick presses a direction past pushAt, and lets go below letGoAt, so that it cannot chatter.
	pushAt, letGoAt = 0.6, 0.35
)

// A PadReading is a gamepad's raw state. Sticks run from -1 to 1, with y down.
type PadReading struct {
	Connected         bool
	Buttons           [padButtons]Signal
	Stick, RightStick paint.Point
}

// A Pad is what a gamepad did in this frame. Its sticks are zero inside the dead zone, and grow from there.
type Pad struct {
	Connected         bool
	Buttons           [padButtons]Button
	Stick, RightStick paint.Point
	pushes            [Right + 1]Button // the left stick as four buttons
}

// feed reports whether the pad was used.
func (p *Pad) feed(r *PadReading, dt float64) (used bool) {
	p.Connected, p.Stick, p.RightStick = r.Connected, live(r.Stick), live(r.RightStick)
	for i := range p.Buttons {
		p.Buttons[i].feed(r.Buttons[i], dt)
		used = used || p.Buttons[i].Pressed
	}
	for way, push := range [...]float64{Up: -r.Stick.Y, Down: r.Stick.Y, Left: -r.Stick.X, Right: r.Stick.X} {
		b := &p.pushes[way]
		b.feed(Signal{Down: push > pushAt || b.Down && push > letGoAt}, dt)
		used = used || b.Pressed
	}
	return used
}

func live(stick paint.Point) paint.Point {
	tilt := stick.Len()
	if !(tilt > deadZone) {
		return paint.Point{}
	}
	return stick.Mul((min(tilt, 1) - deadZone) / (1 - deadZone) / tilt)
}

// AnyPad returns a button as if all gamepads were one.
func (in *Input) AnyPad(button PadButton) (b Button) {
	for i := range in.Pads {
		b = b.or(in.Pads[i].Buttons[button])
	}
	return b
}
