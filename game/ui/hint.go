package ui

import "topple/game/paint"

// A Hint names a key or button, and what it does.
type Hint struct{ Key, Does string }

// HintsWidth measures a row of hints.
func (u *UI) HintsWidth(hints []Hint) (width float64) {
	for _, hint := range hints {
		width += u.KeyWidth(hint.Key) + Gap + u.Width(hint.Does, Tag) + Space
	}
	return max(0, width-Space)
}

// Hints draws keys and what they do, in a row from the left of r.
func (u *UI) Hints(r Rect, hints []Hint) {
	for _, hint := range hints {
		u.KeyCap(r.CutLeft(u.KeyWidth(hint.Key), Gap), hint.Key)
		u.Text(r.CutLeft(u.Width(hint.Does, Tag), Space), hint.Does, Tag.In(paint.Cream.Fade(0.85)))
	}
}

// KeyWidth measures a KeyCap.
func (u *UI) KeyWidth(key string) float64 { return max(3*Grid, u.Width(key, Tag)+1.5*Grid) }

// KeyCap draws the name of a key, as a key, in the middle of r.
func (u *UI) KeyCap(r Rect, key string) {
	r = Rect(paint.Around(r.Center(), u.KeyWidth(key), 3*Grid))
	u.Fill(r, 0.75*Grid, paint.Cream.Fade(0.9))
	u.Text(r, key, Tag.In(paint.Ink).Centered())
}

// Prompt returns the name of the key or the gamepad's button, whichever the player is using.
func (u *UI) Prompt(key, pad string) string {
	if u.Input.Last.IsPad() {
		return pad
	}
	return key
}
