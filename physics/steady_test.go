package physics_test

import (
	"math"
	"testing"

	. "topple/physics"
)

func TestQuietStacksStandForAMinute(t *testing.T) {
	for _, name := range []string{"quiet-pyramid", "quiet-column"} {
		wantBelow(t, name+" drift", start(t, benchScene(t, name)).run(60*second).drift(), 0.025)
	}
}

func TestHeavyBlockRestsOnALightOne(t *testing.T) {
	for _, offCentre := range []float32{0, 0.1} {
		l := start(t, describe(ground(), box(0, 0.25, 0.5, 0.5), dense(box(offCentre, 0.75, 0.5, 0.5), 10))).run(2 * second)
		settled, shake := l.body(2).Position, float32(0)
		for range 10 * second {
			shake = max(shake, l.run(1).body(2).Position.Sub(settled).Length())
		}
		wantBelow(t, "sinking", 0.75-settled.Y, 0.005)
		wantBelow(t, "shaking", shake, 0.0001)
	}
}

func dominoes(count int) []Body {
	bodies := []Body{ground()}
	for i := range count {
		bodies = append(bodies, box(0.9*float32(i), 0.75, 0.25, 1.5))
	}
	return bodies
}

// bridge hangs planks between two piers, sagging in a shallow V.
func bridge(planks int) *Description {
	d := describe(fixed(box(-0.5, 0, 1, 1)), fixed(box(float32(planks)+0.5, 0, 1, 1)))
	previous := BodyID(0)
	for i := range planks {
		plank := with(box(float32(i)+0.5, 0, 1, 0.25), func(b *Body) { b.ID = BodyID(2 + i) })
		d.Bodies = append(d.Bodies, plank)
		joined(d, pin(previous, plank.ID, float32(i), 0))
		previous = plank.ID
	}
	return joined(d, pin(previous, 1, float32(planks), 0))
}

func TestStructuresLeftAloneStandStillAndSleep(t *testing.T) {
	stoneTopped := tower(5)
	for i := len(stoneTopped) - 3; i < len(stoneTopped); i++ {
		stoneTopped[i].Density = 3
	}
	hook, weight := Vec{Y: 5}, Vec{Y: 1}
	for name, d := range map[string]*Description{
		"five storeys":    describe(tower(5)...),
		"stone on top":    describe(stoneTopped...),
		"dominoes":        describe(dominoes(10)...),
		"wrecking ball":   joined(describe(fixed(box(0, 5, 1, 1)), dense(ball(0, 1, 0.5), 8)), rod(0, 1, hook, weight)),
		"balanced seesaw": joined(describe(fixed(box(0, 0.5, 0.5, 1)), box(0, 1, 4, 0.25), box(-1.5, 1.375, 0.5, 0.5), box(1.5, 1.375, 0.5, 0.5)), pin(0, 1, 0, 1)),
	} {
		t.Run(name, func(t *testing.T) {
			l := start(t, sleepy(d))
			wantBelow(t, "seconds until asleep", l.runUntilAsleep(20), 2)
			wantBelow(t, "drift", l.drift(), 0.02)

			d.Sleep = false
			wantBelow(t, "drift in 20 s awake", start(t, d).run(20*second).drift(), 0.02)
		})
	}
}

// widestJoint returns how far apart the two ends of any pin are.
func (l lab) widestJoint() (widest float32) {
	for joint := range l.Joints() {
		widest = max(widest, joint.AnchorA.Sub(joint.AnchorB).Length())
	}
	return widest
}

func TestBridgeCarriesALoadAndSleeps(t *testing.T) {
	l := start(t, sleepy(bridge(6)))
	wantBelow(t, "seconds until the empty bridge sleeps", l.runUntilAsleep(30), 4)
	must(t, l.Add(with(dense(ball(3, 2, 0.3), 8), func(b *Body) { b.ID = 100 })))
	wantBelow(t, "seconds until it sleeps under an iron ball", l.runUntilAsleep(30), 10)
	wantBelow(t, "the widest pin", l.widestJoint(), 0.02)
	if y := l.body(100).Position.Y; y < -0.5 {
		t.Errorf("the ball has fallen through the bridge to y = %v", y)
	}
}

func TestChainHoldsTogetherAsItSwings(t *testing.T) {
	d := bridge(12)
	d.Bodies[1] = with(dense(ball(12.3, 0, 0.3), 8), func(b *Body) { b.ID = 1 })
	l := start(t, d)
	first, widest := l.energy(), float32(0)
	for range 20 * second {
		widest = max(widest, l.run(1).widestJoint())
		if l.energy() > first+1 {
			t.Fatalf("the chain has gained %v J by step %d", l.energy()-first, l.Step())
		}
	}
	wantBelow(t, "the widest pin", widest, 0.06)
}

func TestCollapsedTowerComesToRest(t *testing.T) {
	var slowest float32
	for height := range 10 {
		thrown := moving(bouncy(ball(-4, 0.5+0.5*float32(height), 0.25), 0.3), 14, 2)
		walls := []Body{fixed(box(-10, 10, 1, 20)), fixed(box(10, 10, 1, 20)), thrown}
		slowest = max(slowest, start(t, sleepy(describe(append(tower(5), walls...)...))).runUntilAsleep(30))
	}
	wantBelow(t, "seconds until all is asleep", slowest, 15)
}

func TestMirroredThrowsDoAlike(t *testing.T) {
	knock := func(height, side float32) (mean float64) {
		l := start(t, describe(append(tower(5), moving(ball(-4*side, height, 0.25), 16*side, 2))...)).run(3 * second)
		for id := range BodyID(15) {
			mean += float64(side*l.body(1+id).Position.X) / 15
		}
		return mean
	}
	// Any one collapse is chaotic, so this asks whether the differences of many average to nothing.
	const throws = 200
	var sum, squares float64
	for i := range throws {
		height := 0.6 + 5.4*float32(i)/throws
		difference := knock(height, 1) - knock(height, -1)
		sum, squares = sum+difference, squares+difference*difference
	}
	wantNear(t, "how much further blocks fly to the right", sum/throws, 0.0, 3*math.Sqrt(squares)/throws)
}

func TestTowerBuiltAtItsRestingPosesDoesNotDip(t *testing.T) {
	d := sleepy(describe(tower(8)...))
	settled := start(t, d)
	settled.runUntilAsleep(3)
	for i, b := range d.Bodies {
		d.Bodies[i].Position, d.Bodies[i].Angle = settled.body(b.ID).Position, settled.body(b.ID).Rotation.Angle()
	}
	l, dip := start(t, d), float32(0)
	for range second {
		dip = max(dip, l.run(1).drift())
	}
	wantBelow(t, "the deepest dip", dip, 0.005)
}
