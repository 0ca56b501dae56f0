package ui

import (
	"image"
	"math"

	"topple/game/input"
	"topple/game/paint"
)

// A line is a field's characters from the left, measured in pixels. Where scripts of both directions
// meet, that is not their order in the text.
type line []paint.Character

// lineOf is good until it is called again.
func (u *UI) lineOf(text string) line {
	u.line = u.style(Body).AppendCharacters(u.line[:0], text)
	return u.line
}

// place returns where a caret stands: at the end of the character before it, or else at the start of the first.
func (l line) place(at int) float64 {
	for _, c := range l {
		if at == 0 && c.From == 0 {
			return c.Start
		} else if c.From < at && at <= c.To {
			return c.End
		}
	}
	return 0
}

// nearest returns the caret that stands nearest to x.
func (l line) nearest(x float64) (at int) {
	least := math.Abs(l.place(0) - x)
	for _, c := range l {
		if off := math.Abs(c.End - x); off < least {
			at, least = c.To, off
		}
	}
	return at
}

func (u *UI) drawField(r Rect, f *Field, s State) {
	u.Well(r)
	u.Outline(r, ControlRadius, 2, KeyColor.Mix(paint.White, 0.2*s.Glow).Mix(paint.Accent, unit(s.Focused)))
	inside, style := r.Pad(Space, 0), u.style(Body)
	text, caret, highlight := f.text, f.caret, paint.Accent.Fade(0.45)
	from, to := f.selection()
	if composing := u.Input.Composing; s.Focused && composing != "" { // it shows in place of the selection
		text, to = text[:from]+composing+text[to:], from+len(composing)
		caret, highlight = to, paint.Cream.Fade(0.2)
	}
	if text == "" {
		u.Text(inside.Pad(2, 0), f.Placeholder, Body.In(Muted.Fade(0.7)))
	}
	line := u.lineOf(text)
	x := line.place(caret) / u.Scale
	f.shift = min(max(f.shift, x-inside.W), x, max(0, style.Width(text)/u.Scale-inside.W))
	origin := u.PxPoint(paint.Pt(inside.X-f.shift, inside.Center().Y))
	span := func(a, b float64) paint.Rect {
		return paint.Around(origin.Add(paint.Pt((a+b)/2, 0)), math.Abs(b-a), 3*Grid*u.Scale).Snap()
	}
	u.Batch.PushClip(u.Px(inside.Pad(-Gap/2, 0)))
	if s.Focused {
		for _, c := range line {
			if c.From >= from && c.From < to {
				u.Batch.Fill(span(c.Start, c.End), highlight)
			}
		}
		u.drawCaret(f, span(x*u.Scale, (x+2)*u.Scale))
	}
	u.Batch.Text(text, origin, style)
	u.Batch.Pop()
}

// drawCaret also tells the input method where to work.
func (u *UI) drawCaret(f *Field, mark paint.Rect) {
	if u.Calm || math.Mod(u.Time-f.touched, 1) < 0.6 {
		u.Batch.Fill(mark, paint.Cream)
	}
	from, _ := f.selection()
	u.Input.Compose(input.Caret{Bounds: image.Rect(int(mark.X), int(mark.Y), int(mark.Right())+1, int(mark.Bottom())), Before: f.text[:from]})
}
