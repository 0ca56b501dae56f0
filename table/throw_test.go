package table

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"topple/physics"
	"topple/scenes"
)

func TestAThrowIsAFewBytesAndComesBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		aim := Aim{rapid.Int16Range(-AngleSteps/2, AngleSteps/2-1).Draw(t, "angle"), rapid.Uint8().Draw(t, "power"), rapid.Uint8Max(MaxHeight).Draw(t, "height")}
		move := Throw(Seat(rapid.IntRange(0, 7).Draw(t, "seat")), 100, aim, scenes.BallKind(rapid.IntRange(0, 3).Draw(t, "ball")))
		body := move.Encode(3600 * second)
		got, scheduled, err := DecodeMove(body)
		if got != move || scheduled != 3600*second || err != nil || len(body) > 10 {
			t.Fatalf("%d bytes gave %+v at %d, %v", len(body), got, scheduled, err)
		}
	})
}

func TestTheArcMatchesTheFlight(t *testing.T) {
	for ball := range scenes.Bomb + 1 {
		r, aim := newRoom(t, ann, bo), AimOf(70, 0.8, 20)
		flight := r.Launcher(1).Flight(aim, ball)
		r.throw(bo, aim, ball)
		for step := 1; step < 60; step++ {
			body, _ := r.World.Body(ballID(1, 0))
			if off := body.Position.Sub(flight.At(float32(step) / 60)).Length(); off > 0.001 {
				t.Fatalf("after %d steps a %v ball is %v m off its arc", step, ball, off)
			}
			r.step()
		}
	}
}

func TestASolvedAimPassesThroughItsPoint(t *testing.T) {
	table := newRoom(t, ann, bo)
	rapid.Check(t, func(t *rapid.T) {
		launcher := table.Launcher(Seat(rapid.IntRange(0, 1).Draw(t, "seat")))
		point := physics.Vec{X: rapid.Float32Range(-7, 7).Draw(t, "x"), Y: rapid.Float32Range(0, 7).Draw(t, "y")}
		aim, reaches := launcher.Solve(rapid.Uint8Max(MaxHeight).Draw(t, "height"), scenes.Wooden, point, MaxPower, rapid.Bool().Draw(t, "lob"))
		closest := float32(math.MaxFloat32)
		for ms := range 3000 {
			closest = min(closest, launcher.Flight(aim, scenes.Wooden).At(float32(ms)/1000).Sub(point).Length())
		}
		// Half an angle step alone moves a high lob by 4 cm; a ball is 50 cm wide.
		if !reaches || closest > 0.1 {
			t.Fatalf("reaches is %v, and it misses by %v m", reaches, closest)
		}
	})
}

func TestNonsenseFromAnInputDeviceStillGivesAnAim(t *testing.T) {
	launcher, nan := newRoom(t, ann).Launcher(0), float32(math.NaN())
	for _, aim := range []Aim{
		launcher.Toward(255, physics.Vec{}, 9), launcher.Toward(0, physics.Vec{X: nan}, nan), AimOf(1e30, -1, 0),
		launcher.AimAt(0, scenes.Iron, launcher.Position(0)), launcher.AimAt(0, scenes.Iron, physics.Vec{X: 1e30}),
	} {
		want(t, "valid", aim.valid(), true)
	}
}

func TestThrowsHeldUpByACutAllArrive(t *testing.T) {
	r := newRoom(t, ann)
	throw, cut := Throw(0, 0, skyward, scenes.Wooden), r.Step()
	r.run(40 * second)
	r.step(playOf(ann, throw, cut), playOf(ann, throw, cut+15), playOf(ann, throw, cut+30), playOf(ann, throw, cut+31))
	want(t, "balls, without the one thrown while reloading", r.State.Seats[0].Thrown, 3)
	want(t, "the next throw", r.CanThrow(0), nil)
}

func TestFalseScheduledStepsBuyOnlyTwoSecondsOfThrows(t *testing.T) {
	r := newRoom(t, ann)
	r.run(60 * second)
	throw := Throw(0, 0, skyward, scenes.Wooden)
	for i := range 4 * second {
		r.step(playOf(ann, throw, i*15), playOf(ann, throw, physics.MaxStep-i))
		r.State.Seats[0].Reload.Ready = 0 // even with the scheduled steps' own test out of the way
	}
	want(t, "balls in four seconds", r.State.Seats[0].Thrown, (4+2)*4)
}

func TestTheThirtyFirstBallPushesOutTheOldest(t *testing.T) {
	r, scene := newRoom(t, ann), bare("pen")
	scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Wall, -10, 5, 1, 10), scenes.NewBody(scenes.Wall, 10, 5, 1, 10))
	r.startOn(scenes.Free, scene)
	for range MaxBalls + 1 {
		r.throw(ann, AimOf(0, 0, 20), scenes.Wooden)
	}
	_, oldest := r.World.Body(ballID(0, 0))
	_, next := r.World.Body(ballID(0, 1))
	want(t, "thirty balls, from the second", len(r.State.Round.Balls) == MaxBalls && !oldest && next, true)
}

func TestAFriendsThrowRenumbersNoBall(t *testing.T) {
	alone, together := newRoom(t, ann, bo), newRoom(t, ann, bo)
	together.throw(bo, skyward, scenes.Wooden)
	alone.throw(ann, skyward, scenes.Wooden)
	together.throw(ann, skyward, scenes.Wooden)
	want(t, "ann's ball", together.all(Thrown)[1].A, alone.all(Thrown)[0].A)
}

func TestTwoRebuildsAtOnceAreOneAndVoidAnOlderThrow(t *testing.T) {
	r := newRoom(t, ann, bo)
	fresh := New(0).World.Checksum()
	r.throwAt(ann, 0, 4, scenes.Iron)
	r.run(2 * second)
	r.play(bo, Rebuild(0))
	result, ended := r.Ended()
	want(t, "a round cut short", ended && !result.Finished && result.Throws == 1, true)
	want(t, "the rebuilt world", r.World.Checksum(), fresh)
	r.step(playOf(ann, Rebuild(0), 0), playOf(ann, Throw(0, 0, skyward, scenes.Wooden), r.Step()))
	want(t, "the round", r.State.RoundID, 1)
	want(t, "balls", len(r.State.Round.Balls), 0)
}

func TestAMissingSpecialGivesWayToAnother(t *testing.T) {
	stock := Stock{scenes.Wooden: 1, scenes.Iron: 1}
	want(t, "for a bomb", stock.Pick(scenes.Bomb), scenes.Iron)
	want(t, "for wood", stock.Pick(scenes.Wooden), scenes.Wooden)
	want(t, "with no special", Stock{scenes.Wooden: 1}.Pick(scenes.Iron), scenes.Wooden)
	want(t, "with no wood", Stock{scenes.Bomb: 1}.Pick(scenes.Wooden), scenes.Bomb)
}
