package editor

import (
	"iter"
	"slices"

	"topple/physics"
	"topple/scenes"
)

// sceneName is every tower's Name, so that none is taken for a built-in scene. Players see its Title.
const sceneName = "my-tower"

const (
	railRoom = 0.75 // m kept clear in front of the launchers
	headRoom = 0.5  // m kept clear under the top of the view
	legRoom  = 1.25 // m from the bottom of the usual view to the table's surface
	// leastRoom is the narrowest and lowest area worth building in, in metres.
	leastRoom = 1
)

// world is where the engine lets a body be.
var world = scenes.Rect{Left: -physics.Extent, Bottom: -physics.Extent, Right: physics.Extent, Top: physics.Extent}

// Open starts editing a copy of any valid scene. The copy has no snapshot and no hint, and all its
// bodies are there for any number of players. Opening a tower's own Scene gives the same tower.
func Open(scene *scenes.Scene) *Tower {
	base := scene.Clone()
	t := &Tower{base: base}
	first := &layout{balls: chosenOf(base)}
	if scene.Suits(scenes.Demolition) {
		first.par = scene.Par
	}
	t.stage, first.pieces = split(base)
	t.history = []moment{{cleanTitle(scene.Label()), first}}
	t.area = intersection(union(clearArea(scene), first.pieces.Bounds()), world)
	if !holds(clearArea(scenes.New()), t.area) {
		base.View = new(scene.Camera()) // or it would follow the outermost pieces, and the launchers with it
	}
	base.Name, base.Hint, base.Modes = sceneName, "", nil
	base.Bodies, base.Joints, base.From, base.SnapshotAt = nil, nil, nil, nil
	return t
}

// Keeps reports whether a tower holds all that is in a scene, so that saving an edit over it loses nothing.
func Keeps(scene *scenes.Scene) bool { return Open(scene).Scene().Hash() == scene.Hash() }

// clearArea is between the launchers and within the view, so that building never moves either. Where
// that leaves no room, it is the whole view.
func clearArea(scene *scenes.Scene) scenes.Rect {
	view, rails := scene.Camera(), scene.Rails()
	area := scenes.Rect{
		Left: min(rails[0].X, rails[1].X) + railRoom, Right: max(rails[0].X, rails[1].X) - railRoom,
		Bottom: min(0, view.Bottom+legRoom), Top: view.Top - headRoom,
	}
	if min(area.Right-area.Left, area.Top-area.Bottom) < leastRoom {
		return view
	}
	return area
}

func onStage(b scenes.Body) bool { return b.Step > 0 || b.Static && b.Material == scenes.Table }

// split sorts a scene's bodies into the stage and pieces, and hands each its joints.
func split(scene *scenes.Scene) (stage *Piece, pieces Group) {
	description := scene.Description()
	places := make(map[physics.BodyID]int, len(scene.Bodies))
	for i, body := range description.Bodies {
		places[body.ID] = i
	}
	leaders := leadersOf(scene, description, places)
	stage = &Piece{}
	owners, ends := make([]*Piece, len(scene.Bodies)), make([]end, len(scene.Bodies))
	for i, body := range scene.Bodies {
		switch {
		case onStage(body):
			owners[i] = stage
		case leaders[i] == i:
			owners[i] = &Piece{}
			pieces = append(pieces, owners[i])
		default:
			owners[i] = owners[leaders[i]]
		}
		body.ID, body.Team, body.Players = "", scenes.NoTeam, 0
		ends[i] = end{len(owners[i].Bodies), owners[i] == stage}
		owners[i].Bodies = append(owners[i].Bodies, body)
	}
	for _, joint := range description.Joints {
		a, b := places[joint.A], places[joint.B]
		owner := owners[a]
		if owner == stage {
			owner = owners[b]
		}
		owner.Ties = append(owner.Ties, Tie{scenes.JointKind(joint.Kind), [2]physics.Vec{joint.AnchorA, joint.AnchorB}, [2]end{ends[a], ends[b]}, joint.Step})
	}
	for i, p := range pieces {
		pieces[i] = newPiece(p.Bodies, p.Ties...)
	}
	return newPiece(stage.Bodies, stage.Ties...), slices.Clip(pieces)
}

// leadersOf returns, for each body, the first of its piece. A piece holds the bodies that joints tie
// together, and those that the scene has sunk into each other, so that no two pieces overlap.
func leadersOf(scene *scenes.Scene, description *physics.Description, places map[physics.BodyID]int) []int {
	leaders := make([]int, len(scene.Bodies))
	for i := range leaders {
		leaders[i] = i
	}
	find := func(i int) int {
		for leaders[i] != i {
			leaders[i] = leaders[leaders[i]]
			i = leaders[i]
		}
		return i
	}
	unite := func(a, b int) {
		if !onStage(scene.Bodies[a]) && !onStage(scene.Bodies[b]) {
			a, b = find(a), find(b)
			leaders[max(a, b)] = min(a, b)
		}
	}
	for _, joint := range description.Joints {
		unite(places[joint.A], places[joint.B])
	}
	for a, b := range overlaps(scene.Bodies) {
		unite(a, b)
	}
	for i := range leaders {
		leaders[i] = find(i)
	}
	return leaders
}

// overlaps gives the places of each two bodies that reach into each other.
func overlaps(bodies []scenes.Body) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		bounds, solids := make([]scenes.Rect, len(bodies)), make([]solid, len(bodies))
		for a := range bodies {
			bounds[a], solids[a] = bodies[a].Bounds(), solidOf(&bodies[a])
			for b := range a {
				if inLine(bounds[a], bounds[b]) && collision(solids[a], solids[b], touch).has(0) && !yield(a, b) {
					return
				}
			}
		}
	}
}
