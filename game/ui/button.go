package ui

import (
	"topple/game/input"
	"topple/game/paint"
)

// A Button is something to press.
type Button struct {
	Label string
	Icon  Icon
	// Note is a second, smaller line. A button that has one is set from the left, and needs NoteHeight.
	Note string
	// Key names the shortcut that does the same. It shows while the mouse is not in use.
	Key string
	// Primary marks what most players want next. It has the accent, and the focus when the screen opens.
	Primary bool
	// Compact shows only the icon, and the label as a tip when the button is pointed at.
	Compact bool
	// Selected marks the one in use among several, such as a tool.
	Selected bool
	Disabled bool
}

// NoteHeight is the height of a Button that has a Note.
const NoteHeight = 9 * Grid

func traitsOf(first, disabled bool) (traits Traits) {
	if first {
		traits |= First
	}
	if disabled {
		traits |= Disabled
	}
	return traits
}

// Button draws a button and reports whether it was chosen.
func (u *UI) Button(r Rect, b Button) bool {
	face, ink, s := u.Blank(r, b)
	switch {
	case b.Compact:
		u.Icon(face, b.Icon.icon, IconSize, ink)
		u.Tip(r, b.Label, s)
	case b.Note != "":
		u.notedLabel(face, b, ink)
	default:
		u.label(face, b, ink)
	}
	if b.Key != "" && u.Input.Last != input.Mouse {
		u.shortcut(r, b.Key)
	}
	return s.Chosen
}

// Blank draws a button with nothing on it, and returns the face to draw on and the colour that shows there.
func (u *UI) Blank(r Rect, b Button) (face Rect, ink paint.Color, s State) {
	s = u.Control(r, b.Label, traitsOf(b.Primary, b.Disabled))
	fill, ink := KeyColor, paint.Cream
	switch {
	case b.Disabled:
		fill, ink = KeyColor.Mix(CardColor, 0.7), Muted.Mix(CardColor, 0.5)
	case b.Primary:
		fill, ink = paint.Accent, paint.Ink
	case b.Selected:
		fill, ink = paint.Cream.Shade(0.92), paint.Ink
	}
	u.chosen(s)
	return u.key(r, fill, s), ink, s
}

// shortcut pins a key to the edge of a button that faces the middle of the window.
func (u *UI) shortcut(button Rect, key string) {
	edge := Rect{button.X, button.Y - Gap/2, button.W, 0}
	if button.Y < u.Bounds.H/2 {
		edge.Y = button.Y + button.H + Gap/2
	}
	u.KeyCap(edge, key)
}

// ButtonWidth returns the width that a button's icon and label need.
func (u *UI) ButtonWidth(b Button) float64 { return u.labelWidth(b) + 2*Space }

func (u *UI) chosen(s State) bool {
	if s.Chosen {
		u.OnCue(CueChoose)
	}
	return s.Chosen
}

// key draws a raised key, and returns its face, which sinks onto its lip when pressed.
func (u *UI) key(r Rect, fill paint.Color, s State) Rect {
	fill = fill.Mix(paint.White, 0.14*s.Glow)
	face := Rect{r.X, r.Y + (lip-1)*s.Sink, r.W, r.H - lip}
	u.Fill(Rect{r.X, r.Y + lip, r.W, r.H - lip}, ControlRadius, fill.Shade(0.6))
	u.Batch.RoundedGradient(u.Px(face), ControlRadius*u.Scale, fill.Mix(paint.White, 0.06), fill.Shade(0.96))
	u.FocusRing(r, ControlRadius, s)
	return face
}

func (u *UI) labelWidth(b Button) float64 {
	return u.Width(b.Label, Strong) + unit(b.Icon.set)*(IconSize+Gap)
}

func (u *UI) label(face Rect, b Button, ink paint.Color) {
	line := face.Pad(Gap/2, 0).Centered(u.labelWidth(b), face.H)
	if b.Icon.set {
		u.Icon(line.CutLeft(IconSize, Gap), b.Icon.icon, IconSize, ink)
	}
	u.Text(line, b.Label, Strong.In(ink))
}

func (u *UI) notedLabel(face Rect, b Button, ink paint.Color) {
	lines := face.Pad(Space, 0).Centered(face.W, 5.5*Grid)
	if b.Icon.set {
		u.Icon(lines.CutLeft(4*Grid, Space), b.Icon.icon, 3.5*Grid, ink)
	}
	u.Text(lines.CutTop(3*Grid, 0), b.Label, Strong.In(ink))
	if b.Disabled { // its note says why, and must stay legible
		ink = Muted
	}
	u.Text(lines, b.Note, Caption.In(ink.Fade(0.78)))
}
