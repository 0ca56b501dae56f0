package ui

import "topple/game/paint"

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
