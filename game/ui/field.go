package ui

import (
	"image"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/paint"
)

// A Field is one line of text that the player edits. It takes typing in any script, through the
// desktop's input method, and the clipboard. A gamepad gets a keyboard on the screen.
type Field struct {
	Name        string // what it is for
	Placeholder string // shown while it is empty
	Limit       int    // in bytes
	First       bool   // it has the focus when the screen opens

	text          string
	caret, anchor int     // byte offsets; the selection lies between them
	shift         float64 // points scrolled off to the left
	touched       float64 // when the caret last moved, so that it does not blink away meanwhile
}

// Text returns what the field holds.
func (f *Field) Text() string { return f.text }

// Set replaces the text, and puts the caret at its end.
func (f *Field) Set(text string) {
	f.anchor, f.caret = 0, len(f.text)
	f.insert(text)
}

// SelectAll selects the text, so that typing replaces it.
func (f *Field) SelectAll() { f.anchor, f.caret = 0, len(f.text) }

func (f *Field) selection() (from, to int) { return min(f.caret, f.anchor), max(f.caret, f.anchor) }

// insert replaces the selection with as much of text as fits, made into one line.
func (f *Field) insert(text string) {
	from, to := f.selection()
	room := f.Limit - len(f.text) + to - from
	var line strings.Builder
	for _, r := range strings.Trim(text, "\r\n") {
		if r == '\n' || r == '\t' {
			r = ' '
		}
		if line.Len()+utf8.RuneLen(r) > room {
			break
		}
		if !unicode.IsControl(r) {
			line.WriteRune(r)
		}
	}
	f.text = f.text[:from] + line.String() + f.text[to:]
	f.moveTo(from+line.Len(), false)
}

func (f *Field) moveTo(at int, selecting bool) {
	if f.caret = at; !selecting {
		f.anchor = at
	}
}

// beside returns the place one character, or one word, to the left (-1) or right (1) of the caret.
// An accent that is a rune of its own stays with its letter.
func (f *Field) beside(way int, word bool) int {
	at := f.caret + way
	for ; at > 0 && at < len(f.text); at += way {
		r, _ := utf8.DecodeRuneInString(f.text[at:])
		if utf8.RuneStart(f.text[at]) && !unicode.Is(unicode.Mn, r) && (!word || f.text[at-1] == ' ' && r != ' ') {
			break
		}
	}
	return min(max(at, 0), len(f.text))
}

func (f *Field) erase(way int, word bool) {
	if f.caret == f.anchor {
		f.caret = f.beside(way, word)
	}
	f.insert("")
}

func (f *Field) step(way int, in *input.Input) {
	from, to := f.selection()
	switch {
	case from == to || in.Shift():
		f.moveTo(f.beside(way, in.Command()), in.Shift())
	case way < 0:
		f.moveTo(from, false)
	default:
		f.moveTo(to, false)
	}
}

func (f *Field) edit(in *input.Input) {
	if text := in.Typed + in.Pasted; text != "" {
		f.insert(text)
	}
	switch from, to := f.selection(); {
	case in.Key(ebiten.KeyBackspace).Repeated:
		f.erase(-1, in.Command())
	case in.Key(ebiten.KeyDelete).Repeated:
		f.erase(1, in.Command())
	case in.Key(ebiten.KeyArrowLeft).Repeated:
		f.step(-1, in)
	case in.Key(ebiten.KeyArrowRight).Repeated:
		f.step(1, in)
	case in.Key(ebiten.KeyHome).Pressed:
		f.moveTo(0, in.Shift())
	case in.Key(ebiten.KeyEnd).Pressed:
		f.moveTo(len(f.text), in.Shift())
	case in.Shortcut('a'):
		f.SelectAll()
	case in.Shortcut('c') && from < to:
		in.Copy(f.text[from:to])
	case in.Shortcut('x') && from < to:
		in.Copy(f.text[from:to])
		f.insert("")
	}
}

// Field draws a text field and lets the player edit it. It reports whether Enter was pressed in it.
func (u *UI) Field(r Rect, f *Field) (entered bool) {
	in, traits := u.Input, traitsOf(f.First, false)
	if !in.Last.IsPad() {
		traits |= Sideways
	}
	s := u.Control(r, f.Name, traits)
	if s.Focused {
		u.willType = true
		text, caret := f.text, f.caret
		f.edit(in)
		if s.Held {
			x := u.Pointer.X - r.X - Space + f.shift + Body.Size/4
			f.moveTo(len(u.style(Body).Fit(f.text, x*u.Scale)), !in.Left.Pressed || in.Shift())
		}
		if text != f.text || caret != f.caret {
			f.touched = u.Time
		}
		if in.AnyPad(input.PadA).Pressed {
			u.keyboard = keyboard{field: f}
		}
	}
	u.drawField(r, f, s)
	return s.Focused && s.Chosen && (in.Key(ebiten.KeyEnter).Pressed || in.Key(ebiten.KeyNumpadEnter).Pressed)
}

func (u *UI) drawField(r Rect, f *Field, s State) {
	u.Well(r)
	u.Outline(r, ControlRadius, 2, KeyColor.Mix(paint.White, 0.2*s.Glow).Mix(paint.Accent, unit(s.Focused)))
	line, style, preedit := r.Pad(Space, 0), u.style(Body), ""
	if s.Focused {
		preedit = u.Input.Composing
	}
	if f.text == "" && preedit == "" {
		u.Text(line.Pad(2, 0), f.Placeholder, Body.In(Muted.Fade(0.7)))
	}
	width := func(text string) float64 { return style.Width(text) / u.Scale }
	composed := width(f.text[:f.caret])
	caret := composed + width(preedit)
	f.shift = min(max(f.shift, caret-line.W), caret, max(0, width(f.text)+width(preedit)-line.W))
	span := func(from, to float64) paint.Rect {
		return u.Px(Rect{line.X - f.shift + from, line.Center().Y - 1.5*Grid, to - from, 3 * Grid})
	}
	write := func(text string, x float64) {
		u.Batch.Text(text, u.PxPoint(paint.Pt(line.X-f.shift+x, line.Center().Y)), style)
	}
	u.Batch.PushClip(u.Px(line.Pad(-Gap/2, 0)))
	if from, to := f.selection(); s.Focused {
		u.Batch.Fill(span(width(f.text[:from]), width(f.text[:to])), paint.Accent.Fade(0.45))
		u.Batch.Fill(span(composed, caret), paint.Cream.Fade(0.2))
		mark := span(caret, caret+2)
		if u.Calm || math.Mod(u.Time-f.touched, 1) < 0.6 {
			u.Batch.Fill(mark, paint.Cream)
		}
		u.Input.Compose(image.Rect(int(mark.X), int(mark.Y), int(mark.Right())+1, int(mark.Bottom())))
	}
	write(f.text[:f.caret], 0)
	write(preedit, composed)
	write(f.text[f.caret:], caret)
	u.Batch.Pop()
}
