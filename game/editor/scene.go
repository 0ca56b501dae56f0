package editor

import (
	"strconv"

	"topple/physics"
	"topple/scenes"
)

// Scene returns the tower as a scene, which the caller must not change. It is the same pointer until
// the tower changes, and any goroutine may read it.
func (t *Tower) Scene() *scenes.Scene {
	if t.scene == nil {
		t.scene = t.SceneWithout(nil)
		t.fitModes(t.scene)
	}
	return t.scene
}

// SceneWithout returns the tower for drawing while some of its pieces are lifted.
func (t *Tower) SceneWithout(lifted Group) *scenes.Scene {
	scene := t.base.Clone()
	scene.Title = t.Title()
	scene.Bodies = make([]scenes.Body, 0, len(t.stage.Bodies)+t.Pieces().bodies())
	t.stage.addTo(scene)
	for _, piece := range t.Pieces().Without(lifted) {
		piece.addTo(scene)
	}
	return scene
}

// addTo names bodies by their places in the list, where the stage's come first.
func (p *Piece) addTo(scene *scenes.Scene) {
	first := len(scene.Bodies)
	scene.Bodies = append(scene.Bodies, p.Bodies...)
	for _, tie := range p.Ties {
		a, b := tie.on[0].place(first), tie.on[1].place(first)
		joint := scenes.Joint{Kind: tie.Kind, Step: tie.step, A: scenes.ID(strconv.Itoa(a)), B: scenes.ID(strconv.Itoa(b))}
		if joint.At = offCentre(tie.Ends[0], scene.Bodies[a]); tie.Kind == scenes.Distance {
			joint.To = offCentre(tie.Ends[1], scene.Bodies[b])
		}
		scene.Joints = append(scene.Joints, joint)
	}
}

func (e end) place(first int) int {
	if e.stage {
		return e.body
	}
	return first + e.body
}

// offCentre returns nil for a body's centre, which a scene file leaves unsaid.
func offCentre(p physics.Vec, body scenes.Body) *scenes.Point {
	if p.X == body.X && p.Y == body.Y {
		return nil
	}
	return &scenes.Point{X: p.X, Y: p.Y}
}
