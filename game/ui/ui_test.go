package ui

import (
	"math"
	"strconv"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"topple/game/input"
	"topple/game/input/fake"
	"topple/game/paint"
)

// A bench draws one screen, frame after frame, at two pixels to the point.
type bench struct {
	*UI
	hands  fake.Hands
	focus  Focus
	screen func(u *UI)
}

func newBench(screen func(u *UI)) *bench {
	b := &bench{screen: screen}
	b.UI = New(paint.NewBatch(), input.New(&b.hands))
	b.frame()
	b.frame()
	return b
}

func (b *bench) frame() {
	b.Input.Update(1.0 / 60)
	b.Batch.Reset(2*MinWidth, 2*MinHeight)
	b.Begin(2, 1.0/60)
	b.Attend(&b.focus)
	b.screen(b.UI)
	b.End()
}

func (b *bench) tap(keys ...ebiten.Key) {
	b.hands.Tap(keys...)
	b.frame()
}

func (b *bench) pad(buttons ...input.PadButton) {
	for _, button := range buttons {
		b.hands.TapPad(0, button)
		b.frame()
		b.frame()
		b.frame()
	}
}

func (b *bench) mouse(x, y float64, down bool) {
	b.hands.Next.Cursor, b.hands.Next.Left.Down = paint.Pt(2*x, 2*y), down
	b.frame()
}

func (b *bench) wantFocus(t *testing.T, want string) {
	t.Helper()
	if got := b.Focused(); got != want {
		t.Errorf("the focus is on %q, want %q", got, want)
	}
}

func TestAClickNeedsBothEndsOnTheTopmostControl(t *testing.T) {
	chosen := ""
	b := newBench(func(u *UI) {
		for _, c := range []struct {
			name string
			x    float64
		}{{"under", 0}, {"over", 50}} {
			if u.Button(Rect{c.x, 0, 100, 48}, Button{Label: c.name}) {
				chosen += c.name + " "
			}
		}
		u.Card(Rect{120, 0, 100, 100})
	})
	for _, click := range [][2]float64{{10, 10}, {75, 75}, {10, 75}, {130, 130}, {300, 10}} {
		b.mouse(click[0], 10, true)
		b.mouse(click[1], 10, false)
	}
	b.hands.Click(paint.Pt(20, 20))
	if b.frame(); chosen != "under over under " {
		t.Errorf("chose %q", chosen)
	}
}

func TestArrowsAndTabMoveTheFocusAndSkipWhatIsDisabled(t *testing.T) {
	b := newBench(func(u *UI) {
		cells := Cells{3, 100, 48}
		for i := range 8 {
			u.Button(cells.At(u.Bounds, i), Button{Label: strconv.Itoa(i), Primary: i == 1, Disabled: i == 4})
		}
	})
	b.wantFocus(t, "1")
	for _, step := range []struct {
		key  ebiten.Key
		want string
	}{
		{ebiten.KeyArrowUp, "1"}, {ebiten.KeyArrowLeft, "0"}, {ebiten.KeyArrowDown, "3"}, {ebiten.KeyTab, "5"},
		{ebiten.KeyArrowDown, "7"}, {ebiten.KeyTab, "0"},
	} {
		b.tap(step.key)
		b.wantFocus(t, step.want)
	}
	b.tap(ebiten.KeyShiftLeft, ebiten.KeyTab)
	b.wantFocus(t, "7")
}

func TestTheFocusStaysPutWhenALabelChanges(t *testing.T) {
	label := "Lock"
	b := newBench(func(u *UI) {
		u.Button(Rect{0, 0, 100, 48}, Button{Label: "Start", Primary: true})
		if u.Button(Rect{0, 60, 100, 48}, Button{Label: label}) {
			label = "Unlock"
		}
	})
	b.pad(input.PadDown, input.PadA)
	b.wantFocus(t, "Unlock")
}

func TestAListScrollsToItsFocus(t *testing.T) {
	var scroll Scroll
	var last Rect
	view := Rect{0, 0, 200, 200}
	b := newBench(func(u *UI) {
		list := u.BeginScroll(&scroll, view, Stack(20, RowHeight, Gap))
		for i := range 20 {
			last = list.Row()
			u.Button(last, Button{Label: strconv.Itoa(i)})
		}
		u.EndScroll()
		u.Button(Rect{0, 220, 200, 48}, Button{Label: "Below"})
	})
	for range 19 {
		b.tap(ebiten.KeyArrowDown)
	}
	for range 60 {
		b.frame()
	}
	if b.wantFocus(t, "19"); last.Y+last.H != view.H {
		t.Errorf("the last row ends at %v, want %v", last.Y+last.H, view.H)
	}
	b.tap(ebiten.KeyArrowDown)
	b.wantFocus(t, "Below")
}

func TestSlidersAndChoicesKeepLeftAndRight(t *testing.T) {
	share, picked := 0.5, 0
	b := newBench(func(u *UI) {
		share = u.Slider(Rect{0, 0, 124, 48}, "volume", share, 0.25)
		picked = u.Choice(Rect{0, 60, 308, 48}, "level", []string{"a", "b", "c"}, picked)
		u.Button(Rect{400, 0, 100, 48}, Button{Label: "Beside"})
	})
	if b.pad(input.PadRight, input.PadRight, input.PadRight, input.PadDown, input.PadRight); share != 1 || picked != 1 {
		t.Errorf("by gamepad: share %v, option %d", share, picked)
	}
	b.mouse(100, 10, true)
	b.mouse(32, 300, false)
	b.mouse(290, 80, true)
	if b.mouse(290, 80, false); math.Abs(share-0.2) > 1e-9 || picked != 2 {
		t.Errorf("by mouse: share %v, option %d", share, picked)
	}
}

func TestEveryWindowHoldsTheSmallestLayoutOnWholePixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(400, 8000).Draw(t, "w"), rapid.IntRange(280, 5000).Draw(t, "h")
		scale := ScaleFor(w, h, rapid.Float64Range(1, 3).Draw(t, "device"), rapid.Float64Range(0.75, 1.25).Draw(t, "preference"))
		if float64(w)/scale < MinWidth || float64(h)/scale < MinHeight || math.Mod(scale*Grid, 1) != 0 {
			t.Fatalf("the scale is %v", scale)
		}
	})
}
