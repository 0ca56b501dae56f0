package ui

import "topple/game/paint"

// ScrollBar is the width that a scrolling area keeps at its right for the bar.
const ScrollBar = Space

// A Scroll is the position of an area that scrolls up and down. It follows the wheel, its bar and the focus.
type Scroll struct {
	at, target float64
	view       Rect
	height     float64
	placed     bool // it has been drawn twice, so moves are seen and should glide
	drawn      bool
}

// BeginScroll clips what is drawn to r until EndScroll, and returns the area of content of the given
// height, which is ScrollBar narrower than r.
func (u *UI) BeginScroll(s *Scroll, r Rect, height float64) Rect {
	const notch = 8 * Grid
	// The view reaches a little past r, to make room for focus rings.
	s.view, s.height = r.Inset(-Gap), height+2*Gap
	if u.focus != nil && r.Contains(u.Pointer) {
		s.target -= u.Input.Wheel * notch
	}
	if bar := r.CutRight(ScrollBar, 0); s.height > s.view.H {
		u.scrollBar(s, bar)
	}
	s.target = max(0, min(s.target, s.height-s.view.H))
	if s.at = u.Ease(s.at, s.target); !s.placed {
		s.at, s.placed, s.drawn = s.target, s.drawn, true
	}
	u.scrolling = s
	u.Batch.PushClip(u.Px(s.view))
	return Rect{r.X, r.Y - s.at, r.W, height}
}

// EndScroll ends the area that BeginScroll began, and fades its content where there is more to see.
func (u *UI) EndScroll() {
	const fade = 3 * Grid
	s := u.scrolling
	edges := s.view
	edges.CutRight(ScrollBar, 0)
	above, below := CardColor.Shade(1.14).Fade(s.at/fade), CardColor.Fade((s.height-s.view.H-s.at)/fade)
	u.Batch.Gradient(u.Px(edges.CutTop(fade, 0)), above, paint.Color{})
	u.Batch.Gradient(u.Px(edges.CutBottom(fade, 0)), paint.Color{}, below)
	u.Batch.Pop()
	u.scrolling = nil
}

// Shows reports whether any of r can be seen, so that a long list can put off making its pictures.
func (s *Scroll) Shows(r Rect) bool { return r.Y < s.view.Y+s.view.H && r.Y+r.H > s.view.Y }

func (u *UI) scrollBar(s *Scroll, r Rect) {
	state := u.Control(r, "Scroll", unfocusable)
	thumb, hidden := max(4*Grid, r.H*s.view.H/s.height), s.height-s.view.H
	if state.Held {
		s.target = hidden * (u.Pointer.Y - r.Y - thumb/2) / (r.H - thumb)
	}
	track := r.CutRight(0.75*Grid, 0)
	u.Fill(track, track.W, WellColor)
	track.Y, track.H = track.Y+(track.H-thumb)*min(s.at/hidden, 1), thumb
	u.Fill(track, track.W, KeyColor.Mix(paint.Cream, 0.2+0.4*state.Glow))
}

// reveal scrolls until r, as it was last drawn, is in view with a glimpse of what lies beyond.
func (s *Scroll) reveal(r Rect) {
	const glimpse = 5 * Grid
	if s != nil {
		top := r.Y - s.view.Y + s.at
		s.target = min(max(s.target, top+r.H+glimpse-s.view.H), top-glimpse)
	}
}
