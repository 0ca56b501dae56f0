package ui

import (
	"hash/maphash"
	"iter"
	"math"
	"slices"

	"topple/game/input"
	"topple/game/paint"
)

// A controlID is a hash of a control's name, and of how many came before it with that name.
type controlID uint64

var idSeed = maphash.MakeSeed()

// Traits say how a control takes part in focus.
type Traits uint8

// The traits.
const (
	First    Traits = 1 << iota // it has the focus when the screen opens
	Sideways                    // left and right are its own, and do not move the focus
	Disabled
	unfocusable
	cover // no control at all: it only keeps the pointer from what is beneath
)

// A control is a widget as it was laid out in one frame.
type control struct {
	id            controlID
	name          string
	rect, visible Rect
	traits        Traits
	scroll        *Scroll
	glow, sink    float64
	value         float64 // the widget's own eased number
}

func (c *control) focusable() bool { return c.traits&(Disabled|unfocusable|cover) == 0 }

// controls routes input by the last frame's layout, since this frame's is not known until it is drawn.
type controls struct {
	now, before   []control
	focus         *Focus // of the screen being drawn, if it gets input
	owner, former *Focus // whose controls now and before are
	hovered, held controlID
	inert         control
}

// State is what a control should show, and whether it was chosen, in this frame.
type State struct {
	Chosen  bool // clicked, or accepted while it had the focus
	Hovered bool
	Held    bool // the mouse went down on it and has not come up before this frame
	Focused bool
	// Glow and Sink ease between 0 and 1, with being pointed at and being pressed.
	Glow, Sink float64
	control    *control // good until the next control is made
}

func (u *UI) beginControls() {
	u.before, u.now = u.now, u.before[:0]
	u.focus, u.former, u.owner = nil, u.owner, nil
}

func (u *UI) endControls() {
	if !u.Input.Left.Down {
		u.held = 0
	}
	if u.owner != nil && !u.owner.holds(u.now) && !u.rests() {
		u.settle()
	}
	u.focus = nil
}

// Attend gives input to the controls drawn from here on. Call it once a frame, with the Focus of
// the screen in front.
func (u *UI) Attend(focus *Focus) {
	if u.keyboard.field != nil && focus != &u.keyboard.focus {
		return
	}
	u.focus, u.owner = focus, focus
	if u.former != focus {
		u.before, u.held = u.before[:0], 0
	}
	u.point()
	u.navigate()
}

func (u *UI) point() {
	was := u.hovered
	u.hovered = 0
	if c := u.under(); c != nil && c.traits&(cover|Disabled) == 0 {
		u.hovered = c.id
		if was != c.id && u.Input.Moved && !u.Input.Left.Down {
			u.OnCue(CueMove)
		}
		if u.Input.Left.Pressed && c.focusable() {
			*u.focus = Focus{c.id, c.rect}
		}
	}
	if u.Input.Left.Pressed {
		u.held = u.hovered
	}
}

func (u *UI) under() *control {
	for i := range slices.Backward(u.before) {
		if u.before[i].visible.Contains(u.Pointer) {
			return &u.before[i]
		}
	}
	return nil
}

// Covered reports whether the pointer is on a control or a card, and so not on the stage behind.
func (u *UI) Covered() bool { return u.under() != nil }

// Clickable reports whether the pointer is on a control.
func (u *UI) Clickable() bool { return u.hovered != 0 }

// Cover keeps the pointer from what was drawn under r.
func (u *UI) Cover(r Rect) { u.Control(r, "", cover) }

func find(list []control, id controlID) *control {
	for i := range list {
		if list[i].id == id {
			return &list[i]
		}
	}
	return nil
}

// Control makes an area work like a button, for a widget that draws itself. The name tells it from the
// others between frames, and is what a script calls it.
func (u *UI) Control(r Rect, name string, traits Traits) State {
	if u.focus == nil {
		u.inert = control{value: math.NaN()}
		return State{control: &u.inert}
	}
	c := u.register(r, name, traits)
	in := u.Input
	s := State{Hovered: u.hovered == c.id && in.Last == input.Mouse, Held: u.held == c.id, control: c}
	if s.Focused = u.focus.id == c.id && c.focusable(); s.Focused {
		u.focus.rect = r
	}
	accept := in.Action(input.Accept)
	s.Chosen = traits&Disabled == 0 && (s.Held && u.hovered == c.id && in.Left.Released || s.Focused && accept.Pressed)
	c.glow = u.Ease(c.glow, unit(s.Hovered || s.Focused && in.Last != input.Mouse))
	if c.sink = u.Ease(c.sink, 0); s.Chosen || s.Held && s.Hovered {
		c.sink = 1
	}
	s.Glow, s.Sink = c.glow, c.sink
	return s
}

func (u *UI) register(r Rect, name string, traits Traits) *control {
	id := controlID(maphash.String(idSeed, name)) | 1
	for find(u.now, id) != nil {
		id += 2
	}
	c := control{id: id, value: math.NaN()}
	if was := find(u.before, id); was != nil {
		c = *was
	}
	if u.PointerOnly {
		traits |= unfocusable
	}
	c.name, c.rect, c.visible, c.traits, c.scroll = name, r, r, traits, u.scrolling
	if c.scroll != nil {
		c.visible = Rect(paint.Rect(r).Intersect(paint.Rect(c.scroll.view)))
	}
	u.now = append(u.now, c)
	return &u.now[len(u.now)-1]
}

// glide eases a control's own number, which starts at its first target.
func (u *UI) glide(s State, target float64) float64 {
	if math.IsNaN(s.control.value) {
		s.control.value = target
	}
	s.control.value = u.Ease(s.control.value, target)
	return s.control.value
}

// Controls gives the name and area of each control that could be clicked in the frame just drawn.
func (u *UI) Controls() iter.Seq2[string, Rect] {
	return func(yield func(string, Rect) bool) {
		for i := range u.now {
			if c := &u.now[i]; c.traits&(cover|Disabled) == 0 && c.visible.H > 0 && !yield(c.name, c.visible) {
				return
			}
		}
	}
}

func unit(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
