// Package ui is the one theme and the few widgets behind every screen.
//
// Widgets are immediate: a screen calls Button in every frame, which draws it and reports whether it
// was chosen, so there is no tree to keep in step with the game. Layout is in points, which become
// whole device pixels only as they are drawn. Every control can be worked by mouse, keyboard and
// gamepad, and a frame that draws what was drawn before allocates nothing.
package ui

import (
	"math"

	"topple/game/input"
	"topple/game/paint"
)

// A Cue is something that the interface did, which deserves a sound.
type Cue int

// The cues.
const (
	CueMove Cue = iota
	CueChoose
	CueBack
)

// A UI draws and works one window's widgets.
type UI struct {
	Batch *paint.Batch
	Input *input.Input
	OnCue func(Cue)
	// Calm asks for reduced motion.
	Calm bool

	Bounds  Rect        // the window
	Scale   float64     // pixels to a point
	Pointer paint.Point // in points
	Dt      float64     // seconds since the last frame
	Time    float64     // seconds since the first

	// Offset shifts what is drawn, in points, for a transition. Controls stay where they will come to rest.
	Offset paint.Point
	// PointerOnly keeps the focus off the controls drawn while it is set, for a screen whose keys do other work.
	PointerOnly bool
	// Resting starts a screen with the focus on nothing, until an arrow or Tab asks for it. Set it in every frame.
	Resting bool

	controls
	scrolling *Scroll
	keyboard  keyboard
	tooltip   tip
	line      line // of the field being drawn, reused
	backUsed  bool
	typing    bool // a field had the focus in the last frame
	willType  bool
}

// New returns a UI that draws into a batch.
func New(batch *paint.Batch, in *input.Input) *UI {
	return &UI{Batch: batch, Input: in, OnCue: func(Cue) {}, Scale: 1}
}

// ScaleFor returns the pixels to a point for a window of the given size in pixels. The interface
// grows with the window, is never smaller than the desktop's own unless it would not fit, and moves
// in eighths so that the grid falls on whole pixels.
func ScaleFor(width, height int, device, preference float64) float64 {
	w, h := float64(width), float64(height)
	natural := max(device, min(w/960, h/720))
	fitting := min(w/MinWidth, h/MinHeight)
	return max(1, min(math.Round(natural*preference*Grid), math.Floor(fitting*Grid))) / Grid
}

// Begin starts a frame, after the Batch was reset and the Input updated. Until Attend, controls are inert.
func (u *UI) Begin(scale, dt float64) {
	frame := u.Batch.Bounds()
	u.Bounds, u.Scale = Rect{W: frame.W / scale, H: frame.H / scale}, scale
	u.Pointer, u.Dt, u.Time = u.Input.Cursor.Mul(1/scale), dt, u.Time+dt
	u.Offset, u.PointerOnly, u.Resting, u.backUsed = paint.Point{}, false, false, false
	u.typing, u.willType = u.willType, false
	u.beginControls()
	if u.keyboard.field != nil {
		u.backUsed = true
	}
}

// End finishes a frame.
func (u *UI) End() {
	u.Offset, u.PointerOnly = paint.Point{}, false
	u.drawKeyboard()
	u.drawTip()
	u.endControls()
}

// Back reports whether the player asked to go back. Only the first caller in a frame is told so.
func (u *UI) Back() bool {
	if u.backUsed || !u.Input.Action(input.Back).Pressed {
		return false
	}
	u.backUsed = true
	u.OnCue(CueBack)
	return true
}

// Typing reports whether a text field has the keyboard, so that letters and pastes are its own.
func (u *UI) Typing() bool { return u.typing }

// Ease returns value moved towards target, most of the way in a tenth of a second.
func (u *UI) Ease(value, target float64) float64 {
	if u.Calm || math.Abs(target-value) < 0.002 {
		return target
	}
	return target + (value-target)*math.Exp(-22*u.Dt)
}

// Arrive returns how far, from 0 to 1, something that takes duration seconds to arrive has come at an age.
func (u *UI) Arrive(age, duration float64) float64 {
	if u.Calm && age >= 0 {
		return 1
	}
	left := 1 - min(max(age/duration, 0), 1)
	return 1 - left*left*left
}

// Pop is Arrive with an overshoot, for the size of something that springs into view.
func (u *UI) Pop(age, duration float64) float64 {
	t := u.Arrive(age, duration)
	return t + 0.45*math.Sin(t*t*math.Pi)
}

// Px returns an area in pixels, for drawing straight into the Batch.
func (u *UI) Px(r Rect) paint.Rect {
	at := u.PxPoint(paint.Pt(r.X, r.Y))
	return paint.Rect{X: at.X, Y: at.Y, W: r.W * u.Scale, H: r.H * u.Scale}.Snap()
}

// PxPoint returns a place in pixels.
func (u *UI) PxPoint(p paint.Point) paint.Point { return p.Add(u.Offset).Mul(u.Scale) }

// stroke returns a line's thickness in whole pixels.
func (u *UI) stroke(points float64) float64 { return max(1, math.Round(points*u.Scale)) }
