// Package throwing turns a mouse, a keyboard or a gamepad into aims and throws, and shares a
// computer's devices among the seats on its sofa.
//
// It decides nothing about the rules: a seat's View says whether it may throw. It sends nothing
// either, so a live table, a replay and the editor all aim in the same way.
package throwing

import (
	"errors"

	"topple/game/input"
	"topple/game/stage"
	"topple/scenes"
	"topple/table"
)

// patience is how long a throw made during a reload waits for it, in seconds. Without it, a player
// who times the ring by eye loses every throw that is a frame early.
const patience = 0.35

// The aim that a launcher starts with.
const (
	firstDegrees = 20
	firstShare   = 0.7
)

// Devices is a set of devices.
type Devices uint16

// AllDevices is for a player who has the computer to themselves.
const AllDevices Devices = 1<<input.DeviceCount - 1

// Has reports whether a device is in the set.
func (set Devices) Has(d input.Device) bool { return set>>d&1 == 1 }

// A Moment is what aiming needs to know of one frame.
type Moment struct {
	Input  *input.Input
	Dt     float64
	View   *table.View
	Camera stage.Camera
	// Covered says that the pointer is on the interface, where a press starts no pull.
	Covered bool
}

// A Hand is one player's aim, which persists from throw to throw. The zero Hand is ready to use.
type Hand struct {
	// Ball is the kind to throw next.
	Ball scenes.BallKind
	// Device is the one that last aimed or threw.
	Device input.Device

	// These are finer than an Aim, so that slow steering adds up.
	degrees, share, height float64

	launcher table.Launcher
	pull     pull
	waiting  float64 // seconds for which a throw will still wait for the reload
}

// Aim returns where the launcher stands and points.
func (h *Hand) Aim() table.Aim {
	return table.AimOf(float32(h.degrees), float32(h.share), uint8(h.height+0.5))
}

// SetAim moves and points the launcher.
func (h *Hand) SetAim(launcher table.Launcher, aim table.Aim) {
	h.launcher, h.degrees, h.share, h.height = launcher, float64(aim.Degrees()), float64(aim.Share()), float64(aim.Height)
}

// Aiming reports whether the arc should show: during a pull, and always for keys and sticks.
func (h *Hand) Aiming() bool { return h.pull.taut || h.Device != input.Mouse }

// Cancel lets go of a pull or a waiting throw, and reports whether there was a pull.
func (h *Hand) Cancel() bool {
	pulling := h.pull.held
	h.pull, h.waiting = pull{}, 0
	return pulling
}

// Follow starts afresh if the seat has another launcher, and takes a ball that is in stock.
func (h *Hand) Follow(s *table.SeatView) {
	if l := s.Launcher; l.Rail != h.launcher.Rail || l.Rest != h.launcher.Rest {
		h.SetAim(l, table.AimOf(firstDegrees, firstShare, l.Rest))
	}
	if h.launcher = s.Launcher; s.Stock[h.Ball] == 0 {
		h.Ball = s.Stock.Pick(scenes.Wooden)
	}
}

// Update aims a seat with some devices. It reports whether to throw now, at Aim, or else why a throw
// that the player made is refused.
func (h *Hand) Update(m Moment, seat table.Seat, devices Devices) (throw bool, refusal error) {
	s := &m.View.Seats[seat]
	h.Follow(s)
	for d := range input.DeviceCount {
		if devices.Has(d) && h.use(d, m, s) {
			h.Device, h.waiting = d, patience
		}
	}
	h.height = min(max(h.height, 0), table.MaxHeight)
	if h.waiting <= 0 {
		return false, nil
	}
	if h.waiting -= m.Dt; h.waiting > 0 && errors.Is(s.Refusal, table.ErrReloading) {
		return false, nil
	}
	h.waiting = 0
	return s.Refusal == nil, s.Refusal
}

// use reports whether the device asks for a throw.
func (h *Hand) use(d input.Device, m Moment, s *table.SeatView) bool {
	if d == input.Mouse {
		return h.useMouse(m, s)
	}
	var c steering
	if d == input.Keyboard {
		c = keyboardSteering(m.Input)
		h.chooseByNumber(m.Input, s.Stock)
	} else {
		c = padSteering(&m.Input.Pads[d-input.FirstPad])
	}
	h.steer(d, c, m.Dt)
	h.nextBall(c.ball, s.Stock)
	return c.throw
}

// nextBall goes forwards or backwards through the kinds that are in stock.
func (h *Hand) nextBall(way int, stock table.Stock) {
	for i := 1; i < len(stock) && way != 0; i++ {
		if kind := (int(h.Ball) + len(stock) + i*way) % len(stock); stock[kind] > 0 {
			h.Ball = scenes.BallKind(kind)
			return
		}
	}
}
