package ui

import (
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

// rests reports whether a Resting screen's focus has yet to be asked for.
func (u *UI) rests() bool {
	asked := u.Input.Key(ebiten.KeyTab).Pressed
	for action := range directions {
		asked = asked || u.Input.Action(input.Action(action)).Pressed
	}
	return u.Resting && u.owner.id == 0 && !asked
}

// settle gives the focus to the First control, or to the one nearest to a control that has gone.
// A long list drops the controls that the mouse has scrolled far from, and must not be pulled back then.
func (u *UI) settle() {
	was := *u.owner
	c := cheapest(u.now, func(c *control) float64 {
		if was.id != 0 {
			return c.rect.Center().Sub(was.rect.Center()).Len()
		}
		return -float64(c.traits & First)
	})
	if c == nil {
		return
	}
	if *u.owner = (Focus{c.id, c.rect}); was.id == 0 || u.Input.Last != input.Mouse {
		c.scroll.reveal(c.rect)
	}
}

// Refocus moves the focus to the screen's First control, as when the screen opened.
func (u *UI) Refocus() {
	if u.owner != nil {
		*u.owner = Focus{}
	}
}

// FocusRing draws the ring round a control that has the focus, unless the mouse is in use.
func (u *UI) FocusRing(r Rect, radius float64, s State) {
	const reach = Grid / 2
	if s.Focused && u.Input.Last != input.Mouse {
		u.Outline(r.Inset(-reach), radius+reach, 2.5, paint.Cream)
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
