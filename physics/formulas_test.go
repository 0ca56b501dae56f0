package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	. "topple/physics"
)

func TestProjectileFollowsItsParabola(t *testing.T) {
	l := start(t, describe(moving(ball(0, 0, 0.25), 12, 15))).run(2 * second)
	wantNear(t, "x after 2 s", l.body(0).Position.X, 24.0, 0.001)
	// Substeps of h seconds fall g·t·h/2 further than the curve: 3 cm for each second of flight.
	wantNear(t, "y after 2 s", l.body(0).Position.Y, 15*2-gravity*2*2/2.0, 0.065)
	wantNear(t, "vy after 2 s", l.body(0).Velocity.Y, -15.0, 0.001)
}

func TestBounceHeightIsRestitutionSquared(t *testing.T) {
	for _, bounce := range []float32{0.3, 0.5, 0.85, 1} {
		for _, drop := range []float32{2, 3.3, 5} {
			l := start(t, describe(ground(), bouncy(ball(0, drop+0.2, 0.2), bounce)))
			for len(l.Impacts()) == 0 {
				l.run(1)
			}
			for l.body(1).Velocity.Y > 0 {
				l.run(1)
			}
			want := float64(drop * bounce * bounce)
			wantNear(t, fmt.Sprintf("rebound at %v from %v m", bounce, drop), l.body(1).Position.Y-0.2, want, 0.02*want+0.005)
		}
	}
}

func TestBlockSlidesOnlyPastItsFrictionAngle(t *testing.T) {
	slid := func(degrees float64) float32 {
		return onSlope(t, float32(degrees*math.Pi/180), box(0, 0.125, 1, 0.25)).run(3 * second).drift()
	}
	critical := math.Atan(0.5) * 180 / math.Pi
	wantBelow(t, "creep at 0.2° under the angle", slid(critical-0.2), 0.002)

	steeper := (critical + 1) * math.Pi / 180
	want := gravity * (math.Sin(steeper) - 0.5*math.Cos(steeper)) * 3 * 3 / 2
	wantNear(t, "slide at 1° over it", slid(critical+1), want, 0.02*want)
}

func TestSlidingBlockStopsWhereFrictionSays(t *testing.T) {
	for _, speed := range []float32{3, 6, 12} {
		l := start(t, describe(ground(), moving(box(0, 0.125, 1, 0.25), speed, 0))).run(3 * second)
		want := float64(speed * speed / (2 * 0.5 * gravity))
		wantNear(t, fmt.Sprintf("distance from %v m/s", speed), l.body(1).Position.X, want, 0.015*want)
	}
}

func TestPendulumKeepsItsPeriod(t *testing.T) {
	const length, swing = 3, 0.2
	pivot, bob := Vec{}, Vec{Y: -length}.Rotate(RotOf(swing))
	plank := with(box(bob.X/2, bob.Y/2, 0.25, length), func(b *Body) { b.Angle = swing })
	for name, c := range map[string]struct {
		description *Description
		length      float64 // of the simple pendulum that swings alike
	}{
		"ball on a rod":  {joined(describe(fixed(box(0, 1, 1, 1)), ball(bob.X, bob.Y, 0.25)), rod(0, 1, pivot, bob)), length},
		"plank on a pin": {joined(describe(fixed(box(0, 0, 1, 1)), plank), pin(0, 1, 0, 0)), ((length*length+0.25*0.25)/12 + 1.5*1.5) / 1.5},
	} {
		l := start(t, c.description)
		var crossings []float64
		for before := l.body(1).Position.X; len(crossings) < 6 && l.Step() < 30*second; {
			after := l.run(1).body(1).Position.X
			if before > 0 && after <= 0 {
				crossings = append(crossings, (float64(l.Step())+float64(after/(before-after)))/second)
			}
			before = after
		}
		want := 2 * math.Pi * math.Sqrt(c.length/gravity) * (1 + swing*swing/16)
		wantNear(t, "period of a "+name, (crossings[len(crossings)-1]-crossings[0])/5, want, 0.002*want)
	}
}

func TestCollisionKeepsMomentum(t *testing.T) {
	momentum := func(l lab) (total Vec) {
		for b := range l.Bodies() {
			total = total.Add(b.Velocity.Scale(b.Mass))
		}
		return total
	}
	l := start(t, weightless(describe(moving(bouncy(ball(-2, 0.4, 0.3), 0.5), 15, 1), dense(box(0, 0, 0.5, 2), 2))))
	before := momentum(l)
	l.run(second)
	wantBelow(t, "momentum lost in a glancing hit", momentum(l).Sub(before).Length()/before.Length(), 1e-5)
	if l.body(1).Spin > -1 {
		t.Errorf("the plank spins at %v rad/s after a hit above its centre", l.body(1).Spin)
	}

	l = start(t, weightless(describe(moving(bouncy(ball(-2, 0, 0.25), 1), 10, 0), dense(ball(0, 0, 0.25), 9)))).run(second)
	wantNear(t, "the light ball's speed after an elastic hit", l.body(0).Velocity.X, -5.0, 0.01)
	wantNear(t, "the heavy ball's", l.body(1).Velocity.X, 5.0, 0.01)
}

// pastCorner throws a ball at 20 m/s over a block whose top is at y = 0, from several distances so
// that it arrives at every stage of a step, and returns its velocities afterwards.
func pastCorner(t *testing.T, clearance float32, prepare func(Body) Body) (after []Vec) {
	for phase := range 20 {
		thrown := prepare(moving(ball(-2-float32(phase)/60, 0.25+clearance, 0.25), 20, 0))
		after = append(after, start(t, weightless(describe(fixed(box(0.25, -0.5, 0.5, 1)), thrown))).run(20).body(1).Velocity)
	}
	return after
}

func TestBallThatJustMissesACornerFliesOn(t *testing.T) {
	for _, clearance := range []float32{0.001, 0.005, 0.015, 0.05} {
		for _, v := range pastCorner(t, clearance, func(b Body) Body { return b }) {
			if v.Sub(Vec{X: 20}).Length() > 0.01 {
				t.Errorf("a ball that clears a corner by %v m leaves at %v", clearance, v)
			}
		}
	}
}

func TestBallThatGrazesACornerLosesOnlyItsSpeedTowardsIt(t *testing.T) {
	for _, depth := range []float64{0.01, 0.05} {
		cos := 1 - depth/0.25 // of the angle between the contact's normal and the vertical
		along, towards := 20*cos, 20*math.Sqrt(1-cos*cos)
		for name, c := range map[string]struct {
			prepare func(Body) Body
			want    float64
		}{
			"without friction": {slick, along},
			"with friction":    {func(b Body) Body { return b }, along - 0.5*towards},
		} {
			worst := c.want
			for _, v := range pastCorner(t, float32(-depth), c.prepare) {
				if speed := float64(v.Length()); math.Abs(speed-c.want) > math.Abs(worst-c.want) {
					worst = speed
				}
			}
			wantNear(t, fmt.Sprintf("speed after a graze of %v m %s", depth, name), worst, max(c.want, along*2/3), 0.4)
		}
	}
}

func TestRollingBallComesToRest(t *testing.T) {
	rolling := with(moving(ball(0, 0.25, 0.25), 3, 0), func(b *Body) { b.Spin = -3 / 0.25 })
	l := start(t, sleepy(describe(ground(), rolling)))
	l.runUntilAsleep(5)
	const slowing = 0.1 * gravity / 1.5 // rolling resistance over a disc's effective mass
	wantNear(t, "distance rolled", l.body(1).Position.X, 3*3/(2*slowing), 0.05)
}

func TestEnergyNeverGrowsInAPileLeftAlone(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		bodies := []Body{ground(), fixed(box(-4, 10, 1, 20)), fixed(box(4, 10, 1, 20))}
		for i := range 60 {
			x, y := float32(i%5)*1.3-2.6, 1+float32(i/5)*1.3
			piece := box(x, y, 0.25+0.75*random.Float32(), 0.25+0.5*random.Float32())
			if i%4 == 0 {
				piece = bouncy(ball(x, y, 0.2+0.1*random.Float32()), 0.85*random.Float32())
			}
			piece.Angle = 3 * random.Float32()
			bodies = append(bodies, piece)
		}
		l := start(t, describe(bodies...))

		// As the pieces crash down, their contacts are squeezed and give a little back a step or two
		// later. So while they fall, energy is held to what it was a sixth of a second before.
		var energies []float64
		for step := range 5 * second {
			energies = append(energies, l.run(1).energy())
			if step >= 10 && energies[step] > energies[step-10]+0.001*energies[0] {
				t.Errorf("seed %d: energy has grown from %v to %v J by step %d", seed, energies[step-10], energies[step], step)
			}
		}

		landed, highest := l.energy(), 0.0
		for range 20 * second {
			highest = max(highest, l.run(1).energy())
		}
		wantBelow(t, fmt.Sprintf("seed %d: growth of the landed pile's energy, as a share", seed), highest/landed-1, 0.0001)
	}
}

func TestBallRollsOnlyDownASlopeSteeperThanItsRollingResistance(t *testing.T) {
	wantBelow(t, "creep on a slope of 0.09", onSlope(t, 0.09, ball(0, 0.25, 0.25)).run(3*second).drift(), 0.005)
	want := gravity * (math.Sin(0.2) - 0.1*math.Cos(0.2)) / 1.5 * 3 * 3 / 2
	wantNear(t, "roll on a slope of 0.2", onSlope(t, 0.2, ball(0, 0.25, 0.25)).run(3*second).drift(), want, 0.02*want)
}

// onSlope tilts the ground together with a body that rests on it.
func onSlope(t *testing.T, angle float32, body Body) lab {
	d := describe(ground(), body)
	for i, b := range d.Bodies {
		d.Bodies[i].Position, d.Bodies[i].Angle = b.Position.Rotate(RotOf(angle)), angle
	}
	return start(t, d)
}
