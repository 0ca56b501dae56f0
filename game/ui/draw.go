package ui

import (
	"math"

	"topple/assets"
	"topple/game/paint"
)

// An Icon is one of the assets' icons, or none. Make one with With.
type Icon struct {
	icon assets.Icon
	set  bool
}

// With returns an icon for a button or a tile.
func With(icon assets.Icon) Icon { return Icon{icon, true} }

func (u *UI) style(f Font) paint.Style {
	f.Size *= u.Scale
	return paint.Style(f)
}

// Text draws one line in r, centred from top to bottom, and ends it in "…" if it is too wide.
func (u *UI) Text(r Rect, text string, f Font) { u.Batch.Label(text, u.Px(r), u.style(f)) }

// Width measures a line of text, rounded up so that it fits when drawn.
func (u *UI) Width(text string, f Font) float64 {
	return math.Ceil((u.style(f).Width(text) + 1) / u.Scale)
}

// Paragraph draws text wrapped to the width of r, from its top.
func (u *UI) Paragraph(r Rect, text string, f Font) {
	area := u.Px(r)
	area.W = math.Floor(r.W * u.Scale) // as Height measured it, wherever its edges fall
	u.Batch.Paragraph(text, area, u.style(f))
}

// Height measures a paragraph.
func (u *UI) Height(text string, width float64, f Font) (height float64) {
	style := u.style(f)
	for range style.Lines(text, math.Floor(width*u.Scale)) {
		height += style.LineHeight()
	}
	return math.Ceil(height / u.Scale)
}

// Icon draws an icon of the given side in the middle of r.
func (u *UI) Icon(r Rect, icon assets.Icon, side float64, c paint.Color) {
	u.Batch.Icon(icon, u.PxPoint(r.Center()), side*u.Scale, c)
}

// Badge draws a seat's emblem in the middle of r.
func (u *UI) Badge(r Rect, player paint.Player, diameter float64) {
	u.Batch.Badge(player, u.PxPoint(r.Center()), diameter*u.Scale)
}

// Fill draws a rounded rectangle.
func (u *UI) Fill(r Rect, radius float64, c paint.Color) { u.Batch.Rounded(u.Px(r), radius*u.Scale, c) }

// Outline draws the border of a rounded rectangle, inside r.
func (u *UI) Outline(r Rect, radius, thickness float64, c paint.Color) {
	u.Batch.Outline(u.Px(r), radius*u.Scale, u.stroke(thickness), c)
}

// Card draws a panel that keeps the pointer from what is under it, and returns its inside.
func (u *UI) Card(r Rect) Rect {
	u.Batch.Shadow(u.Px(r.Move(0, Grid)), CardRadius*u.Scale, Space*u.Scale, paint.Black.Fade(0.35))
	u.Batch.RoundedGradient(u.Px(r), CardRadius*u.Scale, CardColor.Shade(1.18), CardColor)
	u.Outline(r, CardRadius, 1, paint.Cream.Fade(0.08))
	u.Cover(r)
	return r.Inset(Padding)
}

// Chip draws a small plate to set text on, over the stage.
func (u *UI) Chip(r Rect) {
	u.Fill(r, ControlRadius, WellColor.Fade(0.97))
	u.Outline(r, ControlRadius, 1, paint.Cream.Fade(0.07))
}

// Well draws a sunken area of a card.
func (u *UI) Well(r Rect) { u.Fill(r, ControlRadius, WellColor) }

// Stars draws three stars of the given side in the middle of r, the first few of them lit.
func (u *UI) Stars(r Rect, lit int, side float64) {
	row := Rect(paint.Around(r.Center(), Stack(3, side, side/8), side))
	for i := range 3 {
		c := paint.Ink.Fade(0.55)
		if i < lit {
			c = paint.Gold
		}
		u.Icon(row.Column(i, 3, side/8), assets.IconStar, side, c)
	}
}

// Spinner draws a turning arc that fills r, to say that something is under way.
func (u *UI) Spinner(r Rect) {
	center, radius := u.PxPoint(r.Center()), min(r.W, r.H)*u.Scale*0.42
	u.Batch.Ring(center, radius, radius/3, paint.Cream.Fade(0.12))
	u.Batch.Arc(center, radius, radius/3, u.Time, u.Time+0.3, paint.Accent)
}

// Progress draws a bar that is filled to a share of its width.
func (u *UI) Progress(r Rect, share float64, c paint.Color) {
	u.Fill(r, r.H, WellColor)
	if share > 0 {
		u.Fill(Rect{r.X, r.Y, max(r.H, r.W*min(share, 1)), r.H}, r.H, c)
	}
}
