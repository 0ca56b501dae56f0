package scenes

import (
	"slices"
	"testing"
)

func TestBlockFallsBelowItsOwnPlinth(t *testing.T) {
	scene := mustParse(t, `{"bodies": [
		{"material": "plinth", "x": -3, "y": 0.5, "w": 2, "h": 1},
		{"material": "plinth", "x": 3, "y": 1, "w": 2, "h": 2},
		{"material": "plinth", "x": 3, "y": 5, "w": 1, "h": 1},
		{"id": "on the left", "x": -3, "y": 7},
		{"id": "under the shelf", "x": 3, "y": 3},
		{"id": "on the shelf", "x": 3, "y": 6},
		{"id": "bridge", "x": 0.5, "y": 3},
		{"id": "on the table", "x": 0, "y": 0.25},
		{"id": "chosen", "x": 3, "y": 3, "fallsBelow": 2.5}
	]}`)
	if got, want := scene.FallLines()[3:], []float32{1, 2, 5.5, 2, 0, 2.5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestViewGrowsToHoldALargeScene(t *testing.T) {
	scene := Default().Clone()
	if got := scene.Camera(); got != usualView {
		t.Errorf("the default tower's view is %v", got)
	}
	upright := NewBody(Wood, 20, 20, 4, 1)
	upright.Angle = 1.5707964
	scene.Bodies = append(scene.Bodies, upright)
	if got, want := scene.Camera(), (Rect{Left: -10, Bottom: -1.25, Right: 23, Top: 22.5}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRailsMirrorEachOther(t *testing.T) {
	scene := Default().Clone()
	for _, launchers := range [][]Rail{nil, {{X: -6, Low: 2, High: 3}}} {
		scene.Launchers = launchers
		rails := scene.Rails()
		for i := 0; i < len(rails); i += 2 {
			left, right := rails[i], rails[i+1]
			if right.X = -right.X; left != right || left.X >= 0 || i > 0 && left.X >= rails[i-2].X {
				t.Errorf("with %v the rails are %v", launchers, rails)
			}
		}
	}
}

func TestBodiesKeepTheirIDsWhenOthersGo(t *testing.T) {
	scene := mustParse(t, pendulum)
	scene.Bodies[0].Players = 4
	few, many := scene.For(3), scene.For(4)
	if len(few.Bodies) != 2 || len(few.Joints) != 0 || len(many.Bodies) != 3 || len(many.Joints) != 1 {
		t.Fatalf("three players meet %+v, and four meet %+v", few, many)
	}
	if few.BodyID(0) != scene.BodyID(1) || few.BodyID(1) != 2 {
		t.Errorf("the ids became %d and %d", few.BodyID(0), few.BodyID(1))
	}
}
