package ui

import (
	"cmp"
	"image"

	"topple/assets"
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

// A tip is drawn last, over everything.
type tip struct {
	of    Rect
	text  string
	shown float64
}

// Tip names a control that shows no words, while it is pointed at.
func (u *UI) Tip(of Rect, text string, s State) {
	if s.Glow > u.tooltip.shown {
		u.tooltip = tip{of, text, s.Glow}
	}
}

func (u *UI) drawTip() {
	t := u.tooltip
	if u.tooltip = (tip{}); t.shown < 0.05 {
		return
	}
	r := Rect{Y: t.of.Y + t.of.H + Gap, W: u.Width(t.text, Tag) + Space, H: 3.5 * Grid}
	r.X = min(max(t.of.Center().X-r.W/2, Gap), u.Bounds.W-Gap-r.W)
	if r.Y+r.H > u.Bounds.H-Gap {
		r.Y = t.of.Y - Gap - r.H
	}
	u.Fill(r, Grid, paint.Cream.Fade(t.shown))
	u.Text(r, t.text, Tag.In(paint.Ink.Fade(t.shown)).Centered())
}

// A Tile is a picture to choose, with a label under it. Lay tiles out with PictureCells.
type Tile struct {
	Label string
	// Name tells it from the others, where labels can repeat. It is the Label if empty.
	Name string
	// Picture is nil until it is ready. PictureSize says how large it should be.
	Picture *image.RGBA
	// Icon stands in the middle of the picture's place.
	Icon Icon
	// Trailing is the width at the right of the label that the caller draws in.
	Trailing float64
	First    bool
	Selected bool
	Locked   bool
}

const (
	tileBorder = Grid / 2
	tileLabel  = 5 * Grid
)

// PictureSize returns the size in pixels of the picture of a tile in one of these cells.
func (u *UI) PictureSize(c Cells) (w, h int) {
	return int((c.W - 2*tileBorder) * u.Scale), int((c.H - tileBorder - tileLabel) * u.Scale)
}

// Tile draws a tile, and returns whether it was chosen and the Trailing part of its label.
func (u *UI) Tile(r Rect, t Tile) (chosen bool, trailing Rect) {
	s := u.Control(r, cmp.Or(t.Name, t.Label), traitsOf(t.First, t.Locked))
	fill, ink, tint, mark := KeyColor, paint.Cream, paint.White, paint.Gold
	switch {
	case t.Locked:
		fill, ink, mark, tint, t.Icon = KeyColor.Mix(CardColor, 0.55), Muted, Muted, paint.Hex(0x596183), With(assets.IconLock)
	case t.Selected:
		fill, ink = paint.Accent, paint.Ink
	}
	face := u.key(r, fill, s)
	label := face.CutBottom(tileLabel-lip, 0).Pad(1.5*Grid, 0)
	frame := Rect{face.X + tileBorder, face.Y + tileBorder, face.W - 2*tileBorder, face.H - tileBorder}
	u.Picture(frame, t.Picture, ControlRadius-tileBorder, tint)
	if t.Icon.set {
		disc := frame.Centered(6*Grid, 6*Grid)
		u.Fill(disc, disc.H, WellColor.Fade(0.85))
		u.Icon(disc, t.Icon.icon, 3*Grid, mark)
	}
	trailing = label.CutRight(t.Trailing, 0)
	u.Text(label, t.Label, Tag.In(ink))
	return u.chosen(s), trailing
}

// Picture draws an image over r, or an empty place while it is nil.
func (u *UI) Picture(r Rect, img *image.RGBA, radius float64, tint paint.Color) {
	area := u.Px(r)
	if img == nil {
		u.Batch.Rounded(area, radius*u.Scale, WellColor)
		return
	}
	// Where rounding makes r a pixel larger than the picture, stretching it would only blur it.
	if w, h := float64(img.Rect.Dx()), float64(img.Rect.Dy()); area.W-w >= 0 && area.W-w < 2 && area.H-h >= 0 && area.H-h < 2 {
		area.W, area.H = w, h
	}
	u.Batch.Image(img, area, radius*u.Scale, tint)
}

// HeaderHeight is what a Page takes for its title, beside its Padding.
const HeaderHeight = RowHeight + Space

// Page draws a card in the middle of the window with a title and a back button, around content of the
// given size or as much of it as fits. It returns the content's area and the free part of the header,
// and whether the player went back by the button or by key.
func (u *UI) Page(title string, w, h float64) (content, header Rect, back bool) {
	content = u.Card(u.Bounds.Inset(Space).Centered(w+2*Padding, h+HeaderHeight+2*Padding))
	header = content.CutTop(RowHeight, Space)
	wasPointerOnly := u.PointerOnly
	u.PointerOnly = true // Esc and B do the same, so the focus is spared a stop
	back = u.Button(header.CutLeft(RowHeight, Space), Button{Label: "Back", Icon: With(assets.IconBack), Compact: true})
	u.PointerOnly = wasPointerOnly
	u.Text(header.CutLeft(min(header.W, u.Width(title, Heading)), Space).Move(0, -lip/2), title, Heading)
	return content, header, back || u.focus != nil && u.Back()
}

// Prompt returns the name of the key or the gamepad's button, whichever the player is using.
func (u *UI) Prompt(key, pad string) string {
	if u.Input.Last.IsPad() {
		return pad
	}
	return key
}
