// Package fake is an input.Source for tests: hands on a mouse, a keyboard and gamepads, and a clipboard.
package fake

import (
	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/paint"
)

// Hands gives Next as the next Reading. What is held stays held, and all else happens once.
type Hands struct {
	Next      input.Reading
	Clipboard string
	Caret     input.Caret // as given since the last Reading
}

// Read implements input.Source.
func (h *Hands) Read(r *input.Reading) {
	*r = h.Next
	if h.Caret.Bounds.Empty() {
		r.Typing = input.Typing{}
	}
	n := &h.Next
	h.Caret, n.Events = input.Caret{}, input.Events{Cursor: n.Cursor, Unfocused: n.Unfocused}
	n.Left.Struck, n.Right.Struck = false, false
	settle(n.Keys[:])
	for i := range n.Pads {
		settle(n.Pads[i].Buttons[:])
	}
}

func settle(signals []input.Signal) {
	for i := range signals {
		signals[i].Struck = false
	}
}

// Paste implements input.Source.
func (h *Hands) Paste() { h.Next.Pasted = h.Clipboard }

// Copy implements input.Source.
func (h *Hands) Copy(text string) { h.Clipboard = text }

// Compose implements input.Source.
func (h *Hands) Compose(caret input.Caret) { h.Caret = caret }

// Click moves the mouse, and presses and releases its button, all within one frame.
func (h *Hands) Click(at paint.Point) { h.Next.Cursor, h.Next.Left.Struck = at, true }

// Tap presses and releases keys together.
func (h *Hands) Tap(keys ...ebiten.Key) {
	for _, key := range keys {
		h.Next.Keys[key].Struck = true
		if key >= ebiten.KeyA && key <= ebiten.KeyZ {
			h.Next.Letter = 'a' + rune(key-ebiten.KeyA)
		}
	}
}

// TapPad plugs in a gamepad, if need be, and presses and releases one of its buttons.
func (h *Hands) TapPad(pad int, button input.PadButton) {
	h.Next.Pads[pad].Connected, h.Next.Pads[pad].Buttons[button].Struck = true, true
}
