package editor

import (
	"context"

	"topple/physics"
	"topple/scenes"
)

const (
	// steadySteps is how long a tower that never falls asleep must stand.
	steadySteps = 10 * physics.StepsPerSecond
	// culpritSteps is how soon after the first body another must give way to share the blame. Later
	// ones are only knocked down.
	culpritSteps = physics.StepsPerSecond / 6

	// A body has given way when it is this far, in metres, from where it was put, or has turned by
	// the angle with this cosine, about 15°. A tall stack settles by less.
	givenWay, turnedAway = 0.2, 0.966
)

// Unsteady runs a valid scene with no throws, and returns the bodies that give way first: none if
// it stands. Bodies on joints may swing as they like. It gives up when the context ends.
func Unsteady(ctx context.Context, scene *scenes.Scene) (culprits []scenes.Body) {
	description, world := scene.Description(), physics.NewWorld(0)
	if world.Reset(description) != nil {
		return nil
	}
	watched := watchedBodies(scene, description)
	for until := physics.Step(steadySteps); world.Step() < until && ctx.Err() == nil; {
		world.Advance()
		moving := false
		for state := range world.Awake() {
			moving = true
			if body, ok := watched[state.ID]; ok && hasGivenWay(body, state) {
				culprits, until = append(culprits, *body), min(until, world.Step()+culpritSteps)
				delete(watched, state.ID)
			}
		}
		if !moving {
			break
		}
	}
	return culprits
}

func watchedBodies(scene *scenes.Scene, description *physics.Description) map[physics.BodyID]*scenes.Body {
	watched := make(map[physics.BodyID]*scenes.Body, len(scene.Bodies))
	for i := range scene.Bodies {
		if body := &scene.Bodies[i]; body.Step == 0 {
			watched[scene.BodyID(i)] = body
		}
	}
	for _, joint := range description.Joints {
		delete(watched, joint.A)
		delete(watched, joint.B)
	}
	return watched
}

func hasGivenWay(put *scenes.Body, now physics.BodyState) bool {
	was := physics.RotOf(put.Angle)
	return now.Position.Sub(physics.Vec{X: put.X, Y: put.Y}).Length() > givenWay ||
		put.Shape == scenes.Box && was.Cos*now.Rotation.Cos+was.Sin*now.Rotation.Sin < turnedAway
}
