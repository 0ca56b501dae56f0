package editor

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"topple/physics"
	"topple/scenes"
)

func anyTower(t *rapid.T) *Tower {
	if i := rapid.IntRange(-10, len(scenes.All())-1).Draw(t, "scene"); i >= 0 {
		return Open(scenes.All()[i])
	}
	return New("Mine")
}

func anyPoint(t *rapid.T) physics.Vec {
	return physics.Vec{X: float32(rapid.IntRange(-110, 110).Draw(t, "x")) / 10, Y: float32(rapid.IntRange(-20, 110).Draw(t, "y")) / 10}
}

func anyPart(t *rapid.T, shelf int) Part {
	return Kit()[shelf].Parts[rapid.IntRange(0, ShelfLength-1).Draw(t, "part")]
}

// anyEdit does something that the Build screen can, which may be refused.
func anyEdit(t *rapid.T, tower *Tower) {
	a, b := anyPoint(t), anyPoint(t)
	chosen := tower.Within(scenes.Rect{Left: min(a.X, b.X), Right: max(a.X, b.X), Bottom: min(a.Y, b.Y), Top: max(a.Y, b.Y)})
	if len(chosen) > 0 && rapid.Bool().Draw(t, "just one") {
		chosen = chosen[:1]
	}
	land := func(held, lifted Group) {
		landed, refusal := tower.Land(held, lifted, anyPoint(t))
		if err := tower.Swap(lifted, landed); !errors.Is(err, refusal) && !slices.EqualFunc(lifted, landed, (*Piece).equal) {
			t.Fatalf("the ghost said %v, and the edit %v", refusal, err)
		}
	}
	edits := []func(){
		func() { tower.Rename(rapid.String().Draw(t, "name")) },
		func() { tower.SetBall(rapid.IntRange(0, chosenBalls-1).Draw(t, "ball"), scenes.Rubber) },
		func() { land(anyPart(t, rapid.IntRange(0, len(Materials)).Draw(t, "shelf")).Group, nil) },
	}
	if len(chosen) > 0 {
		edits = append(edits,
			func() { land(chosen, chosen) },
			func() { land(chosen, nil) },
			func() { land(chosen.Turned(), chosen) },
			func() { land(chosen.Flipped(), chosen) },
			func() { _ = tower.Mirror(chosen) },
			func() { _ = tower.Swap(chosen, chosen.Painted(rapid.SampledFrom(Materials).Draw(t, "material"))) },
			func() { _ = tower.Swap(chosen, nil) })
	}
	edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]()
}

func TestAnyEditsUndoToTheStartAndRedoToTheEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tower := anyTower(t)
		files := [][]byte{tower.Scene().Encode()} // one for each moment up to now
		for range rapid.IntRange(1, 30).Draw(t, "edits") {
			before := tower.Scene()
			if tower.CanUndo() && rapid.IntRange(0, 5).Draw(t, "undo") == 5 {
				tower.Undo()
				files = files[:len(files)-1]
			} else if anyEdit(t, tower); tower.Scene() != before {
				files = append(files, tower.Scene().Encode())
			}
		}
		want := func(i int) {
			if got := tower.Scene().Encode(); !bytes.Equal(got, files[i]) {
				t.Fatalf("at moment %d the tower is\n%s\nand it was\n%s", i, got, files[i])
			}
		}
		for i := len(files) - 1; i > 0; i-- {
			tower.Undo()
			want(i - 1)
		}
		if tower.CanUndo() {
			t.Fatal("there is more to undo at the start")
		}
		for i := 1; i < len(files); i++ {
			tower.Redo()
			want(i)
		}
	})
}

func TestNoEditMakesAnOverlapOrABadScene(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tower := anyTower(t)
		first := tower.Pieces()
		for range rapid.IntRange(1, 30).Draw(t, "edits") {
			anyEdit(t, tower)
		}
		for _, piece := range tower.Pieces().Without(first) {
			for _, other := range append(tower.Pieces().Without(Group{piece}), tower.stage) {
				wantApart(t, piece, other)
			}
		}
		saved, err := scenes.Parse("tower.json", tower.Scene().Encode())
		if err != nil {
			t.Fatal(err)
		}
		if Open(saved).Scene().Hash() != saved.Hash() {
			t.Fatalf("the tower\n%s\nopens again as\n%s", saved.Encode(), Open(saved).Scene().Encode())
		}
	})
}

// wantApart samples outlines, so that it shares no method with the code that prevents overlaps.
func wantApart(t *rapid.T, p, q *Piece) {
	for _, a := range p.Bodies {
		for _, b := range q.Bodies {
			if inLine(a.Bounds(), b.Bounds()) && (reachesInto(a, b) || reachesInto(b, a)) {
				t.Fatalf("%+v overlaps %+v", a, b)
			}
		}
	}
}

func reachesInto(a, b scenes.Body) bool {
	const samples = 16
	s, target := solidOf(&a), solidOf(&b)
	for i := range samples * samples {
		u, v := 2*float64(i%samples)/(samples-1)-1, 2*float64(i/samples)/(samples-1)-1
		if s.round {
			u, v = u/math.Hypot(u, v), v/math.Hypot(u, v)
		}
		p := physics.Vec{X: float32(s.x + u*s.halfW*s.cos - v*s.halfH*s.sin), Y: float32(s.y + u*s.halfW*s.sin + v*s.halfH*s.cos)}
		if target.distance(p) < -touch-rounding {
			return true
		}
	}
	return false
}

func TestADroppedPieceTouchesSomething(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tower := anyTower(t)
		part := anyPart(t, 0)
		landed, err := tower.Land(part.Group, nil, anyPoint(t))
		holdsUp := func(b scenes.Body) bool {
			return collision(solidOf(&landed[0].Bodies[0]), solidOf(&b), 0).has(-rounding)
		}
		if err == nil && !slices.ContainsFunc(tower.Scene().Bodies, holdsUp) {
			t.Fatalf("the %s at %v could have dropped further", part.Name, landed.Centre())
		}
	})
}
