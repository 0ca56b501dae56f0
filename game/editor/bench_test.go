package editor

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"topple/physics"
	"topple/scenes"
)

func drag(b *Bench, from, to physics.Vec) {
	b.Point(from, false)
	b.Press()
	b.Point(to, false)
}

func TestAClickThatSlipsStillPlacesAPiece(t *testing.T) {
	b := NewBench(gate(t), take("Wood Cube"))
	drag(b, physics.Vec{Y: 2.6}, physics.Vec{X: 0.1, Y: 2.7})
	if err := b.Release(false); err != nil || len(b.Tower.Pieces()) != 5 {
		t.Errorf("there are %d pieces (%v)", len(b.Tower.Pieces()), err)
	}
}

func TestADragThatIsCancelledOrEndsOnAButtonChangesNothing(t *testing.T) {
	b := NewBench(gate(t), take("Wood Cube"))
	before, plank, aside := b.Tower.Scene(), physics.Vec{Y: 2.6}, physics.Vec{X: 5, Y: 5}
	if drag(b, plank, aside); len(b.Look().Scene.Bodies) != len(before.Bodies)-1 {
		t.Error("the plank is still drawn where it was")
	}
	b.Cancel()
	_ = b.Release(false)
	drag(b, plank, aside)
	b.Point(aside, true)
	if _ = b.Release(false); b.Tower.Scene() != before || b.Look().Scene != before {
		t.Error("the tower changed")
	}
}

func TestTurningFourTimesBringsAPieceBack(t *testing.T) {
	b := NewBench(New(""), take("Wood Post"))
	post := put(t, b.Tower, "Wood Post", -0.9, 5)
	b.Use(Select)
	drag(b, post.Centre(), post.Centre())
	_ = b.Release(false)
	for range 4 {
		if err := b.Rotate(); err != nil {
			t.Fatal(err)
		}
	}
	wantAt(t, b.Look().Selected, post.Centre().X, post.Centre().Y)
}

func TestWhateverAMakerDoesPiecesLandWhereTheGhostWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := NewBench(anyTower(t), anyPart(t, 0).Group)
		commands := []func() error{b.Rotate, b.Flip, b.Duplicate, b.Mirror, b.Delete, b.DeletePointed, b.Undo, b.Redo}
		release := func(t *rapid.T) {
			look, places := *b.Look(), b.gesture == pressed || b.gesture == carrying
			_ = b.Release(rapid.Bool().Draw(t, "more"))
			for _, ghost := range look.Ghost {
				if places && look.Refusal == nil && !slices.ContainsFunc(b.Tower.Pieces(), ghost.equal) {
					t.Fatalf("nothing landed at the ghost %+v", ghost.Bodies)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"point":   func(t *rapid.T) { b.Point(anyPoint(t), false) },
			"away":    func(t *rapid.T) { b.Point(anyPoint(t), true) },
			"press":   func(*rapid.T) { b.Press() },
			"release": release,
			"drag": func(t *rapid.T) {
				drag(b, anyPoint(t), anyPoint(t))
				release(t)
			},
			"command": func(t *rapid.T) { _ = commands[rapid.IntRange(0, len(commands)-1).Draw(t, "command")]() },
			"take":    func(t *rapid.T) { b.Take(anyPart(t, len(Materials)).Group) },
			"tool":    func(t *rapid.T) { b.Use(Tool(rapid.IntRange(0, int(Erase)).Draw(t, "tool"))) },
			"all":     func(*rapid.T) { b.SelectAll() },
			"paint":   func(*rapid.T) { b.Paint(scenes.Gold) },
			"back":    func(*rapid.T) { b.Back() },
			"": func(t *rapid.T) {
				if stray := b.Look().Selected.Without(b.Tower.Pieces()); len(stray) > 0 {
					t.Fatalf("%d chosen pieces are not in the tower", len(stray))
				}
			},
		})
		if err := b.Tower.Scene().Validate(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAPieceDraggedOntoAButtonDoesNotStayChosen(t *testing.T) {
	b := NewBench(gate(t), take("Wood Cube"))
	drag(b, physics.Vec{Y: 2.6}, physics.Vec{X: 5, Y: 5})
	b.Point(physics.Vec{X: 9, Y: 5}, true)
	_ = b.Release(false)
	b.Point(physics.Vec{X: 0.9, Y: 2}, false)
	if err := b.Delete(); err != nil || b.Tower.At(physics.Vec{X: 0.9, Y: 2}) != nil || b.Tower.At(physics.Vec{Y: 2.7}) == nil {
		t.Errorf("Delete took the plank, and not the post under the pointer (%v)", err)
	}
}
