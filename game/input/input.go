// Package input tells, once a frame, what the mouse, keyboard and gamepads did.
//
// A Source gives raw readings, from the window or from a test, and an Input turns them into presses,
// repeats and menu actions. A press and its release within one frame both count.
package input

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/paint"
)

// MaxPads is one gamepad for each seat.
const MaxPads = 8

// A Device is something that one person holds: the mouse, the keyboard, or gamepad FirstPad+n.
type Device int

// The devices.
const (
	Mouse Device = iota
	Keyboard
	FirstPad
	DeviceCount = FirstPad + MaxPads
)

// IsPad reports whether the device is a gamepad.
func (d Device) IsPad() bool { return d >= FirstPad }

// A Source is where input comes from, and the way to the clipboard and the input method.
type Source interface {
	// Read fills in an empty Reading with what happened since the last.
	Read(*Reading)
	// Paste asks for the clipboard's text, which comes in a later Reading.
	Paste()
	// Copy puts text on the clipboard. A failure comes in a later Reading.
	Copy(text string)
	// Compose lets the input method work at a caret until the next Reading.
	Compose(Caret)
}

// A Caret is where typed text goes.
type Caret struct {
	Bounds image.Rectangle // in pixels
	Before string          // the text that leads up to it
}

// Typing is text for the field that last called Compose.
type Typing struct {
	Typed     string
	Replaced  int    // bytes before the caret that Typed takes the place of
	Composing string // what the input method has not yet committed
}

// A Signal is one button in a Reading.
type Signal struct {
	Struck bool // it went down since the last Reading, even if it came up again
	Down   bool
}

// A Reading is the raw state of every device.
type Reading struct {
	Events
	Left, Right Signal
	Keys        [ebiten.KeyMax + 1]Signal
	Pads        [MaxPads]PadReading
}

// Events is the part of a Reading that needs no memory of earlier ones.
type Events struct {
	Typing
	Cursor    paint.Point // in pixels
	Wheel     float64     // notches, positive away from the user
	Letter    rune        // a to z, if a key that has that letter in the player's layout was struck
	Pasted    string
	Dropped   []string // paths of files dropped on the window
	Unfocused bool     // another window has the keyboard
	Err       error    // the clipboard, the input method or a gamepad failed
}

// Input is this frame's input.
type Input struct {
	Source
	Events
	Left, Right Button
	Pads        [MaxPads]Pad
	// Moved says that the cursor is not where it was in the last frame.
	Moved bool
	// Last is the device most recently used, which decides what hints and highlights show.
	Last Device

	keys    [ebiten.KeyMax + 1]Button
	taken   [ebiten.KeyMax + 1]bool // by the input method, until they come up
	reading Reading
	started bool
}

// New returns an Input on which nothing has happened.
func New(source Source) *Input { return &Input{Source: source} }

// Update takes the next Reading, dt seconds after the last.
func (in *Input) Update(dt float64) {
	r := &in.reading
	*r = Reading{}
	in.Read(r)
	in.leaveToInputMethod(r)
	in.Moved, in.started = in.started && r.Cursor != in.Cursor, true
	in.Events = r.Events
	in.Left.feed(r.Left, dt)
	in.Right.feed(r.Right, dt)
	if in.Moved || in.Left.Pressed || in.Right.Pressed || in.Wheel != 0 {
		in.Last = Mouse
	}
	for key := range in.keys {
		if in.keys[key].feed(r.Keys[key], dt); in.keys[key].Pressed {
			in.Last = Keyboard
		}
	}
	for i := range in.Pads {
		if in.Pads[i].feed(&r.Pads[i], dt) {
			in.Last = FirstPad + Device(i)
		}
	}
}

// leaveToInputMethod hides the keys that are struck during a composition, or that end one. They stay
// hidden while held, or the Enter that picks a word would then count as a press of its own.
func (in *Input) leaveToInputMethod(r *Reading) {
	composing := in.Composing != "" || r.Composing != ""
	if composing {
		r.Letter = 0
	}
	for key, s := range r.Keys {
		if in.taken[key] = composing && s.Struck || in.taken[key] && s.Down && !s.Struck; in.taken[key] {
			r.Keys[key] = Signal{}
		}
	}
}

// Key returns a key, named for its place on a US keyboard.
func (in *Input) Key(key ebiten.Key) Button { return in.keys[key] }

// Shift reports whether either shift key is held.
func (in *Input) Shift() bool { return in.held(ebiten.KeyShiftLeft, ebiten.KeyShiftRight) }

// Command reports whether Ctrl or Cmd is held. AltGr, which Windows gives as Ctrl and Alt, is not Ctrl.
func (in *Input) Command() bool {
	return in.held(ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyMetaLeft, ebiten.KeyMetaRight) && !in.Alt()
}

// Alt reports whether either alt key is held.
func (in *Input) Alt() bool { return in.held(ebiten.KeyAltLeft, ebiten.KeyAltRight) }

// held counts a key that was only tapped: on a slow frame a whole chord can begin and end. Ebiten itself
// keeps a modifier down for the frame in which it comes up, so Released comes a frame after that.
func (in *Input) held(keys ...ebiten.Key) bool {
	for _, key := range keys {
		if in.keys[key].Down || in.keys[key].Pressed {
			return true
		}
	}
	return false
}

// Shortcut reports whether a lower-case letter was struck with Ctrl or Cmd.
func (in *Input) Shortcut(letter rune) bool { return in.Letter == letter && in.Command() }

// Struck reports whether a lower-case letter was struck without Ctrl or Cmd.
func (in *Input) Struck(letter rune) bool { return in.Letter == letter && !in.Command() }

// A held button repeats after repeatDelay, and then every repeatInterval. Both are in seconds.
const (
	repeatDelay    = 0.4
	repeatInterval = 0.07
)

// A Button is what a key or button did in this frame. Pressed and Released can both be set.
type Button struct {
	Pressed, Released bool
	Down              bool    // at the end of the frame
	Repeated          bool    // pressed, or held long enough to count again
	Held              float64 // seconds since it was pressed
}

func (b *Button) feed(s Signal, dt float64) {
	was := *b
	*b = Button{Pressed: s.Struck || s.Down && !was.Down, Down: s.Down}
	b.Released = was.Down && s.Struck || (was.Down || b.Pressed) && !s.Down
	if b.Down && !b.Pressed {
		b.Held = was.Held + dt
	}
	b.Repeated = b.Pressed || repeats(b.Held) > repeats(was.Held)
}

func repeats(held float64) float64 {
	return max(0, math.Ceil((held-repeatDelay)/repeatInterval))
}

func (b Button) or(c Button) Button {
	return Button{b.Pressed || c.Pressed, b.Released || c.Released, b.Down || c.Down, b.Repeated || c.Repeated, max(b.Held, c.Held)}
}
