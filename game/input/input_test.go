package input_test

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/input/fake"
	"topple/game/paint"
)

const frame = 1.0 / 60

func newInput() (*fake.Hands, *input.Input) {
	hands := &fake.Hands{}
	in := input.New(hands)
	in.Update(frame)
	return hands, in
}

func TestAPressAndReleaseWithinOneFrameCounts(t *testing.T) {
	hands, in := newInput()
	hands.Click(paint.Pt(3, 4))
	hands.Tap(ebiten.KeyEnter)
	in.Update(frame)
	for name, b := range map[string]input.Button{"mouse": in.Left, "key": in.Action(input.Accept)} {
		if !b.Pressed || !b.Released || b.Down {
			t.Errorf("%s: got %+v, want pressed, released and up", name, b)
		}
	}
	if in.Update(frame); in.Left != (input.Button{}) {
		t.Errorf("a frame later the mouse is %+v", in.Left)
	}
}

func TestAReleaseAndPressWithinOneFrameCounts(t *testing.T) {
	hands, in := newInput()
	hands.Next.Left.Down = true
	in.Update(frame)
	hands.Next.Left.Struck = true
	if in.Update(frame); !in.Left.Released || !in.Left.Pressed || !in.Left.Down {
		t.Errorf("got %+v, want released, pressed and down", in.Left)
	}
}

func TestAHeldKeyRepeatsAtOnePaceAtAnyRefreshRate(t *testing.T) {
	for _, rate := range []int{30, 60, 240} {
		hands, in := newInput()
		hands.Next.Keys[ebiten.KeyArrowDown].Down = true
		count := 0
		for range rate + 1 {
			if in.Update(1 / float64(rate)); in.Action(input.Down).Repeated {
				count++
			}
		}
		if count != 10 {
			t.Errorf("at %d Hz a second's hold counts %d times, want 10", rate, count)
		}
	}
}

func TestAStickThatTremblesMovesOnce(t *testing.T) {
	hands, in := newInput()
	presses := 0
	for _, x := range []float64{0.1, 0.65, 0.55, 0.62, 0.5, 0.7, 0.15} {
		hands.Next.Pads[2].Stick.X = x
		if in.Update(frame); in.Action(input.Right).Pressed {
			presses++
		}
	}
	if presses != 1 || in.Last != input.FirstPad+2 || in.Pads[2].Stick != (paint.Point{}) {
		t.Errorf("%d presses from device %d, and the resting stick reads %v", presses, in.Last, in.Pads[2].Stick)
	}
}

func TestChords(t *testing.T) {
	for _, c := range []struct {
		keys  []ebiten.Key
		paste bool
	}{
		{[]ebiten.Key{ebiten.KeyControlLeft, ebiten.KeyV}, true},
		{[]ebiten.Key{ebiten.KeyMetaRight, ebiten.KeyV}, true},
		{[]ebiten.Key{ebiten.KeyV}, false},
		{[]ebiten.Key{ebiten.KeyControlLeft, ebiten.KeyAltRight, ebiten.KeyV}, false}, // AltGr+V types @ in Czech
	} {
		hands, in := newInput()
		hands.Tap(c.keys...)
		if in.Update(frame); in.Shortcut('v') != c.paste {
			t.Errorf("%v: pastes is %v", c.keys, !c.paste)
		}
	}
}

func TestTheEnterThatEndsACompositionIsNotAlsoAPress(t *testing.T) {
	hands, in := newInput()
	composes := func(typing input.Typing) {
		in.Compose(input.Caret{Bounds: image.Rect(0, 0, 2, 20)})
		hands.Next.Typing = typing
		in.Update(frame)
	}
	composes(input.Typing{Composing: "とう"})
	hands.Next.Keys[ebiten.KeyEnter] = input.Signal{Struck: true, Down: true}
	for _, typing := range []input.Typing{{Typed: "塔"}, {}, {}} { // a finger stays down for some frames
		if composes(typing); in.Action(input.Accept) != (input.Button{}) {
			t.Fatalf("Enter is %+v", in.Action(input.Accept))
		}
	}
	hands.Next.Keys[ebiten.KeyEnter].Struck = true
	if composes(input.Typing{}); !in.Action(input.Accept).Pressed {
		t.Error("the next Enter does not count")
	}
}

func TestALetterJustAfterAChordIsNoShortcut(t *testing.T) {
	hands, in := newInput()
	hands.Next.Keys[ebiten.KeyControlLeft].Down = true // Ebiten says so even in the frame in which it comes up
	hands.Tap(ebiten.KeyA)
	in.Update(frame)
	hands.Next.Keys[ebiten.KeyControlLeft].Down = false
	hands.Tap(ebiten.KeyX)
	if in.Update(frame); in.Shortcut('x') {
		t.Error("X cuts what Ctrl+A chose")
	}
}
