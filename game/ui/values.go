package ui

import (
	"math"

	"topple/game/paint"
)

// Labelled draws a label, with a note under it if there is one, and returns the room for a control at its right.
func (u *UI) Labelled(r Rect, label, note string, controlWidth float64) Rect {
	room := r.CutRight(controlWidth, Space)
	if note != "" {
		r = r.Centered(r.W, 5*Grid)
		u.Text(r.CutBottom(2.25*Grid, 0), note, Caption)
	}
	u.Text(r, label, Strong)
	return room
}

// Toggle draws a label and a switch across r, and reports whether the switch was flipped.
func (u *UI) Toggle(r Rect, label, note string, on bool) bool {
	s := u.Control(r, label, 0)
	track := u.Labelled(r, label, note, 7*Grid).Centered(7*Grid, 4*Grid)
	at := u.glide(s, unit(on))
	u.Fill(track, track.H, WellColor.Mix(paint.Accent, at).Mix(paint.White, 0.12*s.Glow))
	u.knob(paint.Pt(track.X+track.H/2+(track.W-track.H)*at, track.Center().Y), Muted.Mix(paint.Cream, at), s)
	u.FocusRing(track, track.H/2, s)
	return u.chosen(s)
}

func (u *UI) knob(center paint.Point, c paint.Color, s State) {
	radius := (1.5*Grid + s.Glow - 2*s.Sink) * u.Scale
	u.Batch.Circle(u.PxPoint(center.Add(paint.Pt(0, 1.5))), radius, paint.Black.Fade(0.3))
	u.Batch.Circle(u.PxPoint(center), radius, c)
}

// Slider draws a track across r for a share from 0 to 1, and returns the share as the player leaves it.
// Keys move it by step.
func (u *UI) Slider(r Rect, name string, share, step float64) float64 {
	s := u.Control(r, name, Sideways)
	track := r.Pad(1.5*Grid, 0).Centered(r.W, Grid)
	switch way := u.Input.Sideways(); {
	case s.Held:
		share = (u.Pointer.X - track.X) / track.W
	case s.Focused && way != 0:
		share = step * math.Round(share/step+float64(way))
		u.OnCue(CueMove)
	}
	share = min(max(share, 0), 1)
	u.Progress(track, share, paint.Accent)
	u.knob(paint.Pt(track.X+track.W*share, track.Center().Y), paint.Cream, s)
	u.FocusRing(r.Centered(r.W, 4*Grid), 2*Grid, s)
	return share
}

// Choice draws options side by side, and returns the one that is selected as the player leaves it.
func (u *UI) Choice(r Rect, name string, options []string, selected int) int {
	const rim = Grid / 2
	s := u.Control(r, name, Sideways)
	inside, n, was := r.Inset(rim), len(options), selected
	pointed := min(max(int((u.Pointer.X-inside.X)/inside.W*float64(n)), 0), n-1)
	switch {
	case s.Chosen && s.Held:
		selected = pointed
	case s.Chosen:
		selected = (selected + 1) % n
	case s.Focused:
		selected = min(max(selected+u.Input.Sideways(), 0), n-1)
	}
	if selected != was {
		u.OnCue(CueChoose)
	}
	u.Well(r)
	if s.Hovered {
		u.Fill(inside.Column(pointed, n, 0), ControlRadius-rim, KeyColor.Fade(0.6+0.4*s.Sink))
	}
	thumb, at := inside.Column(0, n, 0), u.glide(s, float64(selected))
	u.Fill(thumb.Move(thumb.W*at, 0), ControlRadius-rim, paint.Cream)
	for i, option := range options {
		ink := paint.Ink.Mix(Muted, min(math.Abs(at-float64(i)), 1))
		u.Text(inside.Column(i, n, 0), option, Tag.In(ink).Centered())
	}
	u.FocusRing(r, ControlRadius, s)
	return selected
}
