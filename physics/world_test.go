package physics_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	. "topple/physics"
)

func TestResetOwesNothingToThePastAndKeepsItsStops(t *testing.T) {
	l := start(t, newStory(1).description).run(101)
	l.Keep()
	before := l.Checksum()
	must(t, l.Reset(yard()))
	wantSame(t, "difference from a new world", FirstDifference(l.run(200).World, start(t, yard()).run(200).World), "")
	wantSame(t, "step", l.Step(), 301)

	if !l.Rewind(101) || l.Checksum() != before {
		t.Fatal("the stop before the Reset is gone")
	}
	wantSame(t, "the old scene, run on", l.run(200).Checksum(), start(t, newStory(1).description).run(301).Checksum())
}

func TestKeepingAStepAgainReplacesIt(t *testing.T) {
	w := NewWorld(2)
	must(t, w.Reset(yard()))
	w.Keep()
	w.Advance()
	w.Keep()
	w.Remove(yardBob)
	w.Keep()
	want := w.Checksum()
	if w.Advance(); !w.Rewind(1) || w.Checksum() != want || !w.Rewind(0) {
		t.Error("want the second stop at step 1, and the one before it still kept")
	}
}

func TestCopyGoesOnAsItsOriginalDoes(t *testing.T) {
	original, copied := start(t, yard()).run(50), start(t, newStory(2).description).run(9)
	original.Keep()
	copied.CopyFrom(original.World)
	wantSame(t, "difference", FirstDifference(original.run(150).World, copied.run(150).World), "")
	if copied.Step() != 200 || copied.Rewind(50) {
		t.Error("want the original's step and none of its stops")
	}
}

func TestOneHitIsOneImpact(t *testing.T) {
	for phase := range 50 {
		l := start(t, describe(ground(), ball(2, 1+float32(phase)/40, 0.25)))
		var impacts []Impact
		for range second {
			impacts = append(impacts, l.run(1).Impacts()...)
		}
		if len(impacts) != 1 {
			t.Fatalf("phase %d: impacts %+v", phase, impacts)
		}
		hit, speed := impacts[0], Sqrt(2*gravity*(0.75+float32(phase)/40))
		if hit.A != 0 || hit.B != 1 || hit.Normal != (Vec{Y: 1}) || hit.Point.Sub(Vec{X: 2}).Length() > 0.01 ||
			math.Abs(float64(hit.Speed-speed)) > 0.3 || math.Abs(float64(hit.Impulse/l.body(1).Mass-speed)) > 0.3 {
			t.Fatalf("a ball that lands at %v m/s makes the impact %+v", speed, hit)
		}
	}
}

func TestTouchingListsWhatPressesEvenAfterARemoval(t *testing.T) {
	l := start(t, describe(ground(), box(0, 0.25, 0.5, 0.5), box(0, 0.75, 0.5, 0.5), box(0.51, 0.25, 0.5, 0.5))).run(10)
	l.Remove(1)
	var got [][2]BodyID
	for a, b := range l.Touching() {
		got = append(got, [2]BodyID{a, b})
	}
	slices.SortFunc(got, func(x, y [2]BodyID) int { return slices.Compare(x[:], y[:]) })
	wantSame(t, "touching", got, [][2]BodyID{{0, 1}, {0, 3}, {1, 2}})
}

func TestFilterLetsABallThroughItsOwnFort(t *testing.T) {
	const ours, theirs = 2, 4
	fort := func(x float32, team uint32) Body {
		return with(box(x, 0, 0.5, 2), func(b *Body) { b.Filter.Category = team })
	}
	thrown := with(moving(ball(-2, 0, 0.25), 10, 0), func(b *Body) { b.Filter.Mask = ^uint32(ours) })
	l := start(t, weightless(describe(fort(0, ours), fort(3, theirs), thrown))).run(second)
	if l.body(0).Velocity != (Vec{}) || l.body(1).Velocity.X < 1 {
		t.Errorf("our fort moves at %v and theirs at %v", l.body(0).Velocity, l.body(1).Velocity)
	}
}

func TestBodyThatLeavesTheWorldIsLostWithItsJoints(t *testing.T) {
	left, right := Vec{X: 190}, Vec{X: 199}
	l := start(t, weightless(joined(describe(moving(ball(190, 0, 0.25), 5, 0), moving(ball(199, 0, 0.25), 5, 0)), rod(0, 1, left, right))))
	for len(l.run(1).Lost()) == 0 && l.Step() < second {
	}
	wantSame(t, "lost", l.Lost(), []BodyID{1})
	wantSame(t, "bodies and joints left", []int{len(slices.Collect(l.Bodies())), len(slices.Collect(l.Joints()))}, []int{1, 0})
	wantSame(t, "lost a step later", len(l.run(1).Lost()), 0)
}

func TestCrowdPastThePairLimitIsHandledAlikeAfterASnapshot(t *testing.T) {
	var crowd []Body
	for i := range 360 { // long planks side by side at a slant, whose bounds make 64,620 pairs
		crowd = append(crowd, with(box(float32(i*7%360)/5, 0, 150, 0.1), func(b *Body) { b.Angle, b.Spin = 0.8, float32(i%3)/50 }))
	}
	l, restored := start(t, describe(crowd...)).run(1), NewWorld(0)
	must(t, restored.Restore(1, l.Snapshot()))
	advance(restored, 2)
	wantSame(t, "difference", FirstDifference(l.run(2).World, restored), "")
	wantChecksum(t, "the crowd", restored, 0x1961f81a4049b5dc)
}

// scattered is boxes in rows, too far apart to meet.
func scattered(count int) (bodies []Body) {
	for i := range count {
		bodies = append(bodies, box(float32(i%128)*3-190, float32(i/128)*3, 1, 1))
	}
	return bodies
}

func TestWorldHoldsItsLimitOfBodiesAndNoMore(t *testing.T) {
	bodies := scattered(MaxBodies)
	l := start(t, describe(bodies...)).run(2)
	if l.Add(with(bodies[0], func(b *Body) { b.ID = MaxBodies })) == nil {
		t.Error("one more body is accepted")
	}
	must(t, NewWorld(0).Restore(0, l.Snapshot()))
	if describe(append(bodies, ground())...).Validate() == nil {
		t.Error("a description with one more is accepted")
	}
}

func TestBadDescriptionNamesThePlaceAndTheRange(t *testing.T) {
	for want, spoil := range map[string]func(*Description){
		"body 3: w is -2; sizes run from 0.05 to 200 m":                                   func(d *Description) { d.Bodies[3].Size.X = -2 },
		"body 1: density is 0; densities run from 0.01 to 10000 kg/m²":                    func(d *Description) { d.Bodies[1].Density = 0 },
		"body 2: x is 201; positions run from -200 to 200 m":                              func(d *Description) { d.Bodies[2].Position.X = 201 },
		"body 2: vy is NaN; speeds run from -200 to 200 m/s":                              func(d *Description) { d.Bodies[2].Velocity.Y = float32(math.NaN()) },
		"body 5: id is used by an earlier body; give each body its own":                   func(d *Description) { d.Bodies[5].ID = 4 },
		"joint 0: b names a body that is not in the list of bodies":                       func(d *Description) { d.Joints[0].B = 77 },
		"gravity is -1000; gravities run from -100 to 100 m/s²":                           func(d *Description) { d.Gravity = -1000 },
		"joint 0: b is the same body as a; a joint needs two":                             func(d *Description) { d.Joints[0].B = yardHook },
		"joint 0: step is 0, but its body b enters at step 60; a joint cannot come first": func(d *Description) { d.Joints[0].B = yardBall },
	} {
		d := yard()
		spoil(d)
		if fault, ok := errors.AsType[*FieldError](NewWorld(0).Reset(d)); !ok || fault.Error() != want {
			t.Errorf("got %v; want %s", fault, want)
		}
	}
}

func TestNothingAllocatesOnceWarm(t *testing.T) {
	l, other := start(t, yard()), NewWorld(0)
	snapshot, seen := l.Snapshot(), 0
	play := func() {
		must(t, l.Restore(0, snapshot))
		for range 70 {
			l.Keep()
			l.run(3).Rewind(l.Step() - 3)
			l.run(3).Kick(yardSleeper, Vec{Y: 0.01})
			other.CopyFrom(l.World)
			l.Checksum()
			for range l.Bodies() {
				seen++
			}
			for range l.Awake() {
				seen++
			}
			for range l.Joints() {
				seen++
			}
			for range l.Touching() {
				seen++
			}
		}
		l.Remove(yardBall)
	}
	for range 12 { // until every buffer has had its turn with the largest state
		play()
	}
	wantSame(t, "allocations", testing.AllocsPerRun(3, play), 0)
}

func TestMemoryIsInProportionToTheScene(t *testing.T) {
	original := start(t, describe(tower(8)...)).run(10)
	allocated := func(use func(*World)) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		w := NewWorld(0)
		w.CopyFrom(original.World)
		use(w)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc-before.TotalAlloc) / 1024
	}
	wantBelow(t, "KB for a copy of 25 bodies", allocated(func(*World) {}), 8)
	wantBelow(t, "KB for one that steps", allocated(func(w *World) { advance(w, 10) }), 64)
}

// BenchmarkAdvance is for profiling. To compare with other engines, run build/bench.
func BenchmarkAdvance(b *testing.B) {
	for _, name := range []string{"tower", "castle", "heap"} {
		d, w := benchScene(b, name), NewWorld(0)
		b.Run(name, func(b *testing.B) {
			for step := 0; b.Loop(); step++ {
				if step%600 == 0 {
					must(b, w.Start(d))
				}
				w.Advance()
			}
		})
	}
}

// BenchmarkAllAtOnce changes every body of a sleeping world in one step, at the limit of bodies and at
// a tenth of it, to show how the time grows.
func BenchmarkAllAtOnce(b *testing.B) {
	for _, bodies := range []int{MaxBodies / 10, MaxBodies} {
		d, asleep, w := sleepy(weightless(describe(scattered(bodies)...))), NewWorld(0), NewWorld(0)
		for a := BodyID(0); int(a)+1 < bodies; a += 2 {
			late := rod(a, a+1, d.Bodies[a].Position, d.Bodies[a+1].Position)
			late.Step = second + 1
			joined(d, late)
		}
		must(b, asleep.Start(d))
		advance(asleep, second)
		b.Run(fmt.Sprint("join ", bodies), func(b *testing.B) {
			for b.Loop() {
				w.CopyFrom(asleep)
				w.Advance()
			}
		})
		b.Run(fmt.Sprint("remove ", bodies), func(b *testing.B) {
			for b.Loop() {
				w.CopyFrom(asleep)
				must(b, w.Adopt(describe()))
			}
		})
	}
}
