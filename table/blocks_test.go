package table

import (
	"slices"
	"testing"

	"topple/physics"
	"topple/scenes"
)

func TestABlockScoresItsWorthOnceAndVanishesASecondLater(t *testing.T) {
	for material, points := range map[scenes.Material]int{scenes.Wood: 1, scenes.Stone: 1, scenes.Ice: 1, scenes.Gold: 5, scenes.Penalty: -5} {
		r := newRoom(t, ann, bo)
		r.startOn(scenes.Free, shelf(material))
		r.throwAt(bo, 0, 2.25, scenes.Wooden)
		r.run(3 * second)
		scored := r.all(Scored)
		want(t, "scores", len(scored), 1)
		want(t, material.String(), r.view().Seats[1].Score, points)
		want(t, "the ball that earned it", scored[0].B, r.all(Thrown)[0].A)
		want(t, "steps until it vanishes", r.all(Vanished)[0].Step-scored[0].Step, second)
	}
}

func TestCreditRunsDownARowOfDominoes(t *testing.T) {
	scene := bare("dominoes")
	scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Plinth, 0, 1, 5, 2))
	for i := range 5 {
		scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Wood, float32(i)-2.2, 3, 0.25, 2))
	}
	scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Gold, 2.35, 3, 0.25, 2))
	r := newRoom(t, ann)
	r.startOn(scenes.Free, scene)
	aim, _ := r.Launcher(0).Solve(40, scenes.Wooden, physics.Vec{X: -2.2, Y: 3.2}, 90, false)
	r.throw(ann, aim, scenes.Wooden)
	r.run(6 * second)
	for _, hit := range r.all(Hit) {
		want(t, "the ball touches the gold", hit.Seat == 0 && (hit.A == 7 || hit.B == 7), false)
	}
	want(t, "gold left", r.State.Round.Standing.Gold, 0)
	want(t, "the gold's points are ann's", r.view().Seats[0].Score >= 5, true)
}

func TestCreditCrossesLeversThatTurnOnTheSpot(t *testing.T) {
	scene, _ := scenes.Builtin("domino-rally")
	r := newRoom(t, ann)
	r.startOn(scenes.Free, scene)
	r.throw(ann, AimOf(10, 0.1, 62), scenes.Wooden)
	r.run(25 * second)
	want(t, "blocks standing on the three floors", r.State.Round.Standing.Scoring, 0)
	want(t, "any scored for nobody", slices.ContainsFunc(r.all(Scored), func(e Event) bool { return e.Seat != 0 }), false)
}

func TestABlockScoresForTheLastToShoveIt(t *testing.T) {
	scene := bare("slab")
	scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Plinth, 0, 1, 4, 2), scenes.NewBody(scenes.Stone, 0, 2.5, 1, 1))
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Free, scene)
	r.throwAt(ann, 0, 2.5, scenes.Rubber)
	r.run(2 * second)
	want(t, "whose colour it wears", r.view().Bodies[2].Owner, 0)
	for i := 0; i < 4 && r.State.Round.Standing.Scoring > 0; i++ {
		at := r.view().Bodies[2].Position
		r.throwAt(bo, at.X, at.Y, scenes.Iron)
		r.run(2 * second)
	}
	want(t, "scores", [2]int32(r.State.Round.Scores[:2]), [2]int32{0, 1})
}

func TestABlockInMotionIsNotLostToAnothersChain(t *testing.T) {
	scene := bare("rink")
	scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Plinth, 0, 1, 10, 2),
		scenes.NewBody(scenes.Ice, -4.5, 2.5, 1, 1), scenes.NewBody(scenes.Ice, 4.5, 2.5, 1, 1))
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Free, scene)
	r.throwAt(ann, -4.5, 2.5, scenes.Rubber)
	r.run(5)
	r.throwAt(bo, 4.5, 2.5, scenes.Rubber)
	r.runUntil("the blocks meeting", func() bool {
		return slices.ContainsFunc(r.Events(), func(e Event) bool { return e.Kind == Hit && e.A+e.B == 2+3 })
	})
	r.run(2)
	want(t, "whose colours they wear", [2]Seat{r.view().Bodies[2].Owner, r.view().Bodies[3].Owner}, [2]Seat{0, 1})
}

func TestGlassBreaksOnlyOnAHardHitWhichGoesOnThrough(t *testing.T) {
	scene := shelf(scenes.Glass)
	r := newRoom(t, ann)
	r.startOn(scenes.Free, scene)
	r.throwAt(ann, 0, 2.25, scenes.Wooden)
	r.runUntil("a break", func() bool { return len(r.all(Shattered)) == 1 })
	ball, _ := r.World.Body(ballID(0, 0))
	_, present := r.World.Body(scene.BodyID(2))
	want(t, "gone, and scored at once", !present && r.State.Round.Scores[0] == 1, true)
	want(t, "the ball keeps most of its speed", ball.Velocity.X > 15, true)

	scene.Rules.GlassSpeed = 30
	r.startOn(scenes.Free, scene)
	r.throwAt(ann, 0, 2.25, scenes.Wooden)
	r.run(2 * second)
	want(t, "breaks, with tougher glass", len(r.all(Shattered)), 1)
}

func TestABombBurstsAfterItsFuseAndKicksOnlyWhatIsNear(t *testing.T) {
	scene := bare("pit")
	scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Wall, -7.8, 0.5, 0.25, 1), scenes.NewBody(scenes.Wall, -8.7, 0.5, 0.25, 1))
	perch(scene, scenes.Gold, -7.3, 0.9, scenes.NoTeam)
	perch(scene, scenes.Wood, -5.5, 0.9, scenes.NoTeam)
	r := newRoom(t, ann)
	r.startOn(scenes.Free, scene)
	r.throw(ann, AimOf(-90, 0, 0), scenes.Bomb)
	r.run(second / 2)
	want(t, "the fuse shows", r.view().Bodies[7].Lit, true)
	r.run(3 * second)
	want(t, "steps from hit to burst", r.all(Burst)[0].Step-r.all(Hit)[0].Step, 36)
	want(t, "the score", r.State.Round.Scores[0], 5)
	want(t, "the far block is untouched", r.State.Round.Blocks[6], Block{})
}

func TestSteelNeverFalls(t *testing.T) {
	r := newRoom(t, ann)
	r.startOn(scenes.Free, shelf(scenes.Steel))
	r.throwAt(ann, 0, 2.25, scenes.Iron)
	r.run(second)
	want(t, "it was knocked down", r.view().Bodies[2].Position.Y < 2, true)
	want(t, "scores", len(r.all(Scored)), 0)
}
