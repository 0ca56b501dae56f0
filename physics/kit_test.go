package physics_test

import (
	"math"
	"testing"

	. "topple/physics"
	"topple/scenes"
)

const (
	gravity = 15
	second  = StepsPerSecond
)

// ground is a static slab whose top is at y = 0.
func ground() Body { return fixed(box(0, -1, 100, 2)) }

func box(x, y, w, h float32) Body {
	return Body{Position: Vec{X: x, Y: y}, Size: Vec{X: w, Y: h}, Density: 1, Friction: 0.5}
}

func ball(x, y, radius float32) Body {
	return with(box(x, y, 2*radius, 2*radius), func(b *Body) { b.Shape, b.Density = Ball, 3 })
}

func with(b Body, change func(*Body)) Body {
	change(&b)
	return b
}

func fixed(b Body) Body                  { return with(b, func(b *Body) { b.Static = true }) }
func slick(b Body) Body                  { return with(b, func(b *Body) { b.Friction = 0 }) }
func dense(b Body, density float32) Body { return with(b, func(b *Body) { b.Density = density }) }
func bouncy(b Body, bounce float32) Body { return with(b, func(b *Body) { b.Restitution = bounce }) }
func moving(b Body, vx, vy float32) Body {
	return with(b, func(b *Body) { b.Velocity = Vec{X: vx, Y: vy} })
}
func entering(b Body, step Step) Body { return with(b, func(b *Body) { b.Step = step }) }
func pin(a, b BodyID, x, y float32) Joint {
	return Joint{A: a, B: b, AnchorA: Vec{X: x, Y: y}, AnchorB: Vec{X: x, Y: y}}
}

func rod(a, b BodyID, from, to Vec) Joint {
	return Joint{Kind: Distance, A: a, B: b, AnchorA: from, AnchorB: to}
}

// describe numbers bodies by their place, under the game's gravity and with sleeping off.
func describe(bodies ...Body) *Description {
	d := &Description{Gravity: -gravity, Bodies: bodies}
	for i := range bodies {
		d.Bodies[i].ID = BodyID(i)
	}
	return d
}

func joined(d *Description, joints ...Joint) *Description {
	for _, joint := range joints {
		joint.ID = JointID(len(d.Joints))
		d.Joints = append(d.Joints, joint)
	}
	return d
}

func sleepy(d *Description) *Description {
	d.Sleep = true
	return d
}

func weightless(d *Description) *Description {
	d.Gravity = 0
	return d
}

// tower is ground and storeys of two posts under a plank, as the game builds them. A storey is 1.25 m.
func tower(storeys int) []Body {
	bodies := []Body{ground()}
	for storey := range storeys {
		floor := 1.25 * float32(storey)
		bodies = append(bodies, box(-0.625, floor+0.5, 0.25, 1), box(0.625, floor+0.5, 0.25, 1), box(0, floor+1.125, 1.75, 0.25))
	}
	return bodies
}

func benchScene(t testing.TB, name string) *Description {
	t.Helper()
	scene, err := scenes.Load("../build/bench/scenes/" + name + ".json")
	must(t, err)
	return scene.Description()
}

func must(t interface {
	Helper()
	Fatal(...any)
}, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// lab is a world under test.
type lab struct {
	*World
	t           *testing.T
	description *Description
}

func start(t *testing.T, d *Description) lab {
	t.Helper()
	l := lab{NewWorld(12), t, d}
	must(t, l.Reset(d))
	return l
}

func advance(w *World, steps int) {
	for range steps {
		w.Advance()
	}
}

func (l lab) run(steps int) lab {
	advance(l.World, steps)
	return l
}

func (l lab) body(id BodyID) BodyState {
	l.t.Helper()
	body, found := l.Body(id)
	if !found {
		l.t.Fatalf("body %d is gone at step %d", id, l.Step())
	}
	return body
}

// drift returns the furthest that any body is from where it was described.
func (l lab) drift() (furthest float32) {
	for _, b := range l.description.Bodies {
		furthest = max(furthest, l.body(b.ID).Position.Sub(b.Position).Length())
	}
	return furthest
}

func (l lab) awake() (count int) {
	for range l.Awake() {
		count++
	}
	return count
}

// runUntilAsleep returns the seconds that it took, and fails if that is more than the limit.
func (l lab) runUntilAsleep(limit int) float32 {
	l.t.Helper()
	for steps := range limit * second {
		if l.run(1).awake() == 0 {
			return float32(steps+1) / second
		}
	}
	l.t.Fatalf("%d bodies are still awake after %d s", l.awake(), limit)
	return 0
}

// energy returns the kinetic and potential energy of all bodies.
func (l lab) energy() (total float64) {
	for b := range l.Bodies() {
		gyration := b.Size.Dot(b.Size) / 12
		if b.Shape == Ball {
			gyration = b.Size.X * b.Size.X / 8
		}
		total += float64(b.Mass * (b.Velocity.Dot(b.Velocity)/2 + gyration*b.Spin*b.Spin/2 - l.description.Gravity*b.Position.Y))
	}
	return total
}

func wantNear[Got, Want float32 | float64](t *testing.T, what string, got Got, want Want, tolerance float64) {
	t.Helper()
	t.Logf("%s: %.4f against %.4f", what, got, want)
	if !(math.Abs(float64(got)-float64(want)) <= tolerance) {
		t.Errorf("%s is %v; want %v ± %v", what, got, want, tolerance)
	}
}

func wantBelow[Got float32 | float64](t *testing.T, what string, got Got, limit float64) {
	t.Helper()
	t.Logf("%s: %.5f", what, got)
	if !(float64(got) < limit) {
		t.Errorf("%s is %v; want under %v", what, got, limit)
	}
}
