package ui

import (
	"testing"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"topple/game/input"
)

func fieldBench(limit int) (*bench, *Field) {
	f := &Field{Name: "name", Limit: limit}
	return newBench(func(u *UI) { u.Field(Rect{0, 0, 300, 48}, f) }), f
}

func TestAFieldEditsAnyScript(t *testing.T) {
	b, f := fieldBench(64)
	want := func(text string) {
		t.Helper()
		if f.Text() != text {
			t.Errorf("the field holds %q, want %q", f.Text(), text)
		}
	}
	b.hands.Next.Typed = "李 Zoe\u0308"
	b.frame()
	b.tap(ebiten.KeyBackspace)
	want("李 Zo")
	b.tap(ebiten.KeyHome)
	b.hands.Next.Pasted = "Я\tи\x00\r\n"
	b.frame()
	want("Я и李 Zo")
	b.tap(ebiten.KeyShiftLeft, ebiten.KeyEnd)
	b.tap(ebiten.KeyControlLeft, ebiten.KeyX)
	if want("Я и"); b.hands.Clipboard != "李 Zo" {
		t.Errorf("cut %q", b.hands.Clipboard)
	}
	b.tap(ebiten.KeyControlLeft, ebiten.KeyBackspace)
	want("Я ")
}

func TestNoEditBreaksAField(t *testing.T) {
	keys := []ebiten.Key{
		ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyHome, ebiten.KeyEnd,
		ebiten.KeyShiftLeft, ebiten.KeyControlLeft, ebiten.KeyA, ebiten.KeyX,
	}
	const limit = 12
	b, f := fieldBench(limit)
	rapid.Check(t, func(t *rapid.T) {
		f.Set("")
		for range 20 {
			b.hands.Next.Pasted = rapid.SampledFrom([]string{"", "", "a", "é 李", "e\u0301", "\xff\n", "a long line that cannot fit"}).Draw(t, "text")
			b.hands.Next.Typing = rapid.SampledFrom([]input.Typing{{}, {}, {Composing: "ㅎ"}, {Typed: "ש", Replaced: 1}, {Replaced: 3}}).Draw(t, "typing")
			b.tap(rapid.SliceOfN(rapid.SampledFrom(keys), 0, 2).Draw(t, "keys")...)
			if len(f.text) > limit || !utf8.ValidString(f.text[:f.caret]) || !utf8.ValidString(f.text[f.caret:]) {
				t.Fatalf("the field holds %q, with the caret at %d", f.text, f.caret)
			}
		}
	})
}

func TestAGamepadTypesOnTheScreen(t *testing.T) {
	b, f := fieldBench(64)
	b.pad(input.PadA, input.PadDown, input.PadA, input.PadRight, input.PadA, input.PadA, input.PadX, input.PadB)
	if b.wantFocus(t, "name"); f.Text() != "qw" {
		t.Errorf("typed %q", f.Text())
	}
}

func TestACompositionShowsButIsKeptOnlyOnceCommitted(t *testing.T) {
	f := &Field{Name: "name", Limit: 64}
	b := newBench(func(u *UI) {
		u.Field(Rect{0, 0, 300, 48}, f)
		u.Button(Rect{0, 60, 100, 48}, Button{Label: "Done"})
	})
	f.Set("한")
	b.frame()
	before := b.hands.Caret
	b.hands.Next.Composing = "글"
	if b.frame(); f.Text() != "한" || b.hands.Caret.Before != "한" || b.hands.Caret.Bounds.Min.X <= before.Bounds.Min.X {
		t.Errorf("the field holds %q, and its caret went from %v to %v", f.Text(), before, b.hands.Caret)
	}
	b.hands.Next.Typed = "글" // the click commits it
	b.mouse(10, 70, true)
	if b.wantFocus(t, "Done"); f.Text() != "한글" {
		t.Errorf("after a click elsewhere the field holds %q", f.Text())
	}
}

func TestAnAccentReplacesTheLetterBeforeTheCaret(t *testing.T) {
	b, f := fieldBench(64)
	f.Set("Zoe!")
	b.tap(ebiten.KeyArrowLeft)
	b.hands.Next.Typing = input.Typing{Typed: "ë", Replaced: 1}
	if b.frame(); f.Text() != "Zoë!" {
		t.Errorf("the field holds %q", f.Text())
	}
}

func TestTheCaretFollowsANameFromRightToLeft(t *testing.T) {
	b, f := fieldBench(64)
	f.Set("שרה")
	b.frame()
	end := b.hands.Caret.Bounds.Min.X
	b.tap(ebiten.KeyArrowRight)
	if caret := b.hands.Caret; caret.Before != "שר" || caret.Bounds.Min.X <= end {
		t.Errorf("from the name's end at %d, the right arrow leads to %+v", end, caret)
	}
	if b.mouse(290, 20, true); b.hands.Caret.Before != "" {
		t.Errorf("a click to the right of the name puts the caret after %q", b.hands.Caret.Before)
	}
}
