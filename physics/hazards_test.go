package physics_test

import (
	"slices"
	"testing"

	. "topple/physics"
)

func TestFastBallNeverPassesThroughAThinMovingPlank(t *testing.T) {
	for _, c := range []struct{ radius, thickness, speed float32 }{{0.2, 0.25, 20}, {0.2, MinSize, 60}, {MinSize / 2, MinSize, MaxSpeed}} {
		for _, plankSpeed := range []float32{-20, 0, 5} {
			for phase := range 16 {
				thrown := moving(ball(-4-c.speed*float32(phase)/16/second, 0, c.radius), c.speed, 0)
				l := start(t, weightless(describe(moving(box(0, 0, c.thickness, 2), plankSpeed, 0), thrown)))
				for range 30 {
					if l.run(1).body(1).Position.X > l.body(0).Position.X {
						t.Fatalf("%+v: the ball is through a plank at %v m/s by step %d", c, plankSpeed, l.Step())
					}
				}
			}
		}
	}
}

func TestFastBallNeverPassesThroughASpinningPlank(t *testing.T) {
	for phase := range 32 {
		// The plank's top half swings to meet the ball, and is within half a radian of upright when it does.
		plank := with(box(0, 0, 0.25, 3), func(b *Body) { b.Spin, b.Angle, b.Density = 10, -1.2, 20 })
		l := start(t, weightless(describe(plank, moving(ball(-2.4-float32(phase)/50, 1, 0.2), 20, 0))))
		for range 15 {
			plank, thrown := l.run(1).body(0), l.body(1)
			if local := thrown.Position.Sub(plank.Position).Unrotate(plank.Rotation); local.X > -0.2 && local.Y < 1.5 && local.Y > 0 {
				t.Fatalf("phase %d: the ball's centre is at %v in the plank's frame", phase, local)
			}
		}
	}
}

// slantedHit throws a ball at the top of a light plank that leans towards it, so that the ball slides down
// the plank while it whirls round.
func slantedHit(t *testing.T, phase int, pinned bool) lab {
	plank := with(box(0, 0, MinSize, 3), func(b *Body) { b.Angle = float32(50+phase) / 100 })
	d := weightless(describe(plank, moving(ball(-2-float32(phase)/50, 0.45, 0.2), 50, 0), fixed(box(0, 9, 1, 1))))
	if pinned {
		joined(d, pin(0, 2, 0, 0))
	}
	return start(t, d)
}

func TestFastBallNeverSinksThroughAPlankThatItSetsWhirling(t *testing.T) {
	for _, pinned := range []bool{false, true} {
		for phase := range 50 {
			l := slantedHit(t, phase, pinned)
			for last := (Vec{X: -1}); l.Step() < 20; {
				plank, thrown := l.run(1).body(0), l.body(1)
				local := thrown.Position.Sub(plank.Position).Unrotate(plank.Rotation)
				if last.X*local.X < 0 && max(last.Y, -last.Y, local.Y, -local.Y) < 1.4 {
					t.Fatalf("pinned %v, phase %d: the ball goes from %v to %v in the plank's frame", pinned, phase, last, local)
				}
				last = local
			}
		}
	}
}

func TestStruckPlankIsNotDrivenThroughTheWallBehindIt(t *testing.T) {
	for _, gap := range []float32{0, 0.03, 0.1, 0.2} {
		for phase := range 16 {
			iron := moving(dense(ball(-2-float32(phase)/24, 0, 0.3), 8), 40, 0)
			l := start(t, weightless(describe(fixed(box(0.25+gap, 0, 0.25, 3)), box(0, 0, 0.25, 1), iron)))
			for range 20 {
				if sunk := l.run(1).body(1).Position.X - gap; sunk > 0.2 {
					t.Fatalf("gap %v, phase %d: the plank is %v m into the wall", gap, phase, sunk)
				}
			}
			if l.body(2).Position.X > l.body(1).Position.X {
				t.Fatalf("gap %v, phase %d: the ball is through the plank", gap, phase)
			}
		}
	}
}

func TestNothingCatchesOnTheSeamsOfATiledFloor(t *testing.T) {
	for name, slider := range map[string]Body{"box": box(0, 0.25, 0.5, 0.5), "ball": ball(0, 0.25, 0.25)} {
		for _, speed := range []float32{1, 7, 19} {
			bodies := []Body{slick(moving(slider, speed, 0))}
			for i := range 45 {
				bodies = append(bodies, fixed(box(float32(i), -0.5, 1, 1)))
			}
			l := start(t, describe(bodies...))
			for range 2 * second {
				if v := l.run(1).body(0).Velocity; v.X < 0.995*speed || v.Y > 0.05 {
					t.Fatalf("a %s sliding at %v m/s has velocity %v at step %d", name, speed, v, l.Step())
				}
			}
		}
	}
}

func TestSleepingStackFallsWhenItsFootIsRemoved(t *testing.T) {
	l := start(t, sleepy(describe(ground(), box(0, 0.25, 0.5, 0.5), box(0, 0.75, 0.5, 0.5), box(0, 1.25, 0.5, 0.5))))
	l.runUntilAsleep(2)
	l.Remove(1)
	if l.body(3).Asleep {
		t.Error("the top block sleeps on with nothing under its stack")
	}
	l.runUntilAsleep(3)
	wantNear(t, "the top block's height", l.body(3).Position.Y, 0.75, 0.005)
}

func TestJointsAndRemovalsThatComeTogetherWakeEachStackThatTheyTouch(t *testing.T) {
	bodies := []Body{ground()}
	for i := range 5 { // stack i is bodies 2i+1 and 2i+2
		bodies = append(bodies, box(3*float32(i), 0.25, 0.5, 0.5), box(3*float32(i), 0.75, 0.5, 0.5))
	}
	first, other := pin(0, 1, 0, 0), pin(0, 3, 3, 0)
	first.Step, other.Step = 2*second, 2*second
	d := sleepy(joined(describe(bodies...), first, other))
	l := start(t, d)
	wantSame(t, "awake before the joints", l.run(2*second-1).awake(), 0)
	wantSame(t, "awake with them", l.run(1).awake(), 4)

	l.runUntilAsleep(2)
	d.Joints = d.Joints[:1]
	d.Bodies = slices.DeleteFunc(d.Bodies, func(b Body) bool { return b.ID == 5 || b.ID == 7 })
	must(t, l.Adopt(d))
	var awake []BodyID
	for body := range l.Awake() {
		awake = append(awake, body.ID)
	}
	wantSame(t, "awake without one joint and two feet", awake, []BodyID{3, 4, 6, 8})
}

func TestIslandsSleepAndWakeApart(t *testing.T) {
	l := start(t, sleepy(describe(ground(), box(0, 0.25, 0.5, 0.5), box(0, 0.75, 0.5, 0.5), box(5, 0.25, 0.5, 0.5))))
	l.runUntilAsleep(2)
	l.Kick(1, Vec{X: 0.5})
	if l.run(1); l.body(2).Asleep || !l.body(3).Asleep {
		t.Errorf("after a kick, the block above is asleep: %v; the far one: %v", l.body(2).Asleep, l.body(3).Asleep)
	}
}

func TestBallMovesASleepingTowerAsItDoesAWakingOne(t *testing.T) {
	speedAfterHit := func(sleep bool) float32 {
		d := describe(append(tower(3), entering(moving(ball(-3, 1.9, 0.25), 20, 0), 3*second))...)
		d.Sleep = sleep
		return start(t, d).run(3*second + 8).body(4).Velocity.X
	}
	wantNear(t, "the struck post's speed", speedAfterHit(true), speedAfterHit(false), 0.2)
}

func TestIslandsThatWakeInOneStepDoSoAlikeEveryTime(t *testing.T) {
	bodies := []Body{ground()}
	for i := range 12 {
		x := 3*float32(i) - 18
		bodies = append(bodies, box(x, 0.25, 0.5, 0.5), box(x, 0.75, 0.5, 0.5), entering(moving(ball(x+0.1, 2, 0.25), 0, -9), 2*second))
	}
	d := sleepy(describe(bodies...))
	first := start(t, d).run(2 * second)
	if first.awake() != 12 || first.run(10).awake() != 36 {
		t.Fatalf("%d bodies are awake; want the balls, and then every stack", first.awake())
	}
	first.run(second)
	for range 10 {
		if difference := FirstDifference(first.World, start(t, d).run(3*second+10).World); difference != "" {
			t.Fatal(difference)
		}
	}
}
