package ui

import (
	"cmp"
	"image"

	"topple/assets"
	"topple/game/paint"
)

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
