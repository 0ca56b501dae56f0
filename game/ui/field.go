package ui

import (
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
	focused       bool    // in the last frame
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

// beside returns the place one character, or one word, before (-1) or after (1) the caret.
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

// step moves the caret to the left (-1) or the right (1).
func (f *Field) step(way int, in *input.Input) {
	if paint.RightToLeft(f.text) {
		way = -way
	}
	switch from, to := f.selection(); {
	case from == to || in.Shift():
		f.moveTo(f.beside(way, in.Command()), in.Shift())
	case way < 0:
		f.moveTo(from, false)
	default:
		f.moveTo(to, false)
	}
}

// take puts in what was typed.
func (f *Field) take(t input.Typing) {
	if from, to := f.selection(); t.Replaced > 0 && t.Replaced <= from && utf8.RuneStart(f.text[from-t.Replaced]) {
		f.anchor, f.caret = from-t.Replaced, to
	}
	if t.Typed != "" || t.Replaced > 0 {
		f.insert(t.Typed)
	}
}

func (f *Field) edit(in *input.Input) {
	if in.Pasted != "" {
		f.insert(in.Pasted)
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
	text, caret := f.text, f.caret
	// Text goes where the focus was, since the click or the Tab that takes it away also ends a composition.
	if f.focused && u.focus != nil {
		f.take(in.Typing)
	}
	if f.focused = s.Focused; s.Focused {
		u.workField(r, f, s)
	}
	if text != f.text || caret != f.caret {
		f.touched = u.Time
	}
	u.drawField(r, f, s)
	return s.Focused && s.Chosen && (in.Key(ebiten.KeyEnter).Pressed || in.Key(ebiten.KeyNumpadEnter).Pressed)
}

func (u *UI) workField(r Rect, f *Field, s State) {
	in := u.Input
	u.willType = true
	f.edit(in)
	if s.Held {
		x := (u.Pointer.X - r.X - Space + f.shift) * u.Scale
		f.moveTo(u.lineOf(f.text).nearest(x), !in.Left.Pressed || in.Shift())
	}
	if in.AnyPad(input.PadA).Pressed {
		u.keyboard = keyboard{field: f}
	}
}
