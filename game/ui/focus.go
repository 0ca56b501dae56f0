package ui

import (
	"hash/maphash"
	"iter"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/paint"
)

// A Focus remembers which control of a screen the keyboard and gamepads are on.
type Focus struct {
	id   controlID
	rect Rect // if the control goes away, the one nearest to where it was takes over
}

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
	if u.owner != nil && !u.owner.holds(u.now) {
		u.owner.settle(u.now)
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

func (u *UI) navigate() {
	from := find(u.before, u.focus.id)
	if from == nil {
		return
	}
	if to := u.destination(from); to != nil && to != from {
		*u.focus = Focus{to.id, to.rect}
		to.scroll.reveal(to.rect)
		u.OnCue(CueMove)
	}
}

var directions = [...]paint.Point{input.Up: {Y: -1}, input.Down: {Y: 1}, input.Left: {X: -1}, input.Right: {X: 1}}

func (u *UI) destination(from *control) *control {
	if u.Input.Key(ebiten.KeyTab).Repeated && !u.Input.Alt() {
		return next(u.before, from, u.Input.Shift())
	}
	for action, way := range directions {
		if u.Input.Action(input.Action(action)).Repeated && (way.X == 0 || from.traits&Sideways == 0) {
			return towards(u.before, from, way)
		}
	}
	return nil
}

// next returns the focusable control drawn after from, or before it, going round at the ends.
func next(list []control, from *control, backwards bool) *control {
	at, step := slices.IndexFunc(list, func(c control) bool { return c.id == from.id }), 1
	if backwards {
		step = len(list) - 1
	}
	for range list {
		if at = (at + step) % len(list); list[at].focusable() {
			return &list[at]
		}
	}
	return nil
}

// towards returns the nearest control in a direction, favouring those in line with from. A list that
// scrolls is gone through to its end before the focus leaves it.
func towards(list []control, from *control, way paint.Point) *control {
	const leavingScroll = 1e5
	return cheapest(list, func(c *control) float64 {
		offset := c.rect.Center().Sub(from.rect.Center())
		ahead, aside := offset.X*way.X+offset.Y*way.Y, math.Abs(offset.X*way.Y+offset.Y*way.X)
		length, breadth := (c.rect.W+from.rect.W)/2, (c.rect.H+from.rect.H)/2
		if way.X == 0 {
			length, breadth = breadth, length
		}
		if ahead < length-1 || c.scroll != from.scroll && c.visible.H <= 0 {
			return math.Inf(1)
		}
		cost := ahead - length + 4*max(0, aside-breadth+Gap) + aside/100
		if from.scroll != nil && c.scroll != from.scroll {
			cost += leavingScroll
		}
		return cost
	})
}

func cheapest(list []control, cost func(*control) float64) (best *control) {
	least := math.Inf(1)
	for i := range list {
		if c := &list[i]; c.focusable() && cost(c) < least {
			best, least = c, cost(c)
		}
	}
	return best
}

func (f *Focus) holds(list []control) bool {
	c := find(list, f.id)
	return c != nil && c.focusable()
}

// settle gives the focus to the First control, or to the one nearest to a control that has gone.
func (f *Focus) settle(list []control) {
	c := cheapest(list, func(c *control) float64 {
		if f.id != 0 {
			return c.rect.Center().Sub(f.rect.Center()).Len()
		}
		return -float64(c.traits & First)
	})
	if c != nil {
		*f = Focus{c.id, c.rect}
		c.scroll.reveal(c.rect)
	}
}

// Refocus moves the focus to the screen's First control, as when the screen opened.
func (u *UI) Refocus() {
	if u.owner != nil {
		*u.owner = Focus{}
	}
}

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

// FocusRing draws the ring round a control that has the focus, unless the mouse is in use.
func (u *UI) FocusRing(r Rect, radius float64, s State) {
	const reach = Grid / 2
	if s.Focused && u.Input.Last != input.Mouse {
		u.Outline(r.Inset(-reach), radius+reach, 2.5, paint.Cream)
	}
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

// Focused returns the name of the control that had the focus in the frame just drawn.
func (u *UI) Focused() string {
	if u.owner != nil {
		if c := find(u.now, u.owner.id); c != nil {
			return c.name
		}
	}
	return ""
}

func unit(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
