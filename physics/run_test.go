package physics_test

import (
	"encoding/json"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "topple/physics"
)

// The bodies of the yard.
const (
	yardHook    = 10
	yardBob     = 11
	yardSleeper = 12
	yardLost    = 13
	yardBall    = 14
	yardLate    = 15
)

// yard has a tower that a ball hits, a pendulum, a block that sleeps, a body that is soon lost and one that comes late.
func yard() *Description {
	hook, bob := Vec{X: -10, Y: 5}, Vec{X: -13, Y: 5}
	return sleepy(joined(describe(append(tower(3),
		fixed(box(hook.X, hook.Y, 0.5, 0.5)), ball(bob.X, bob.Y, 0.3), box(30, 0.25, 0.5, 0.5), moving(box(199, 0, 1, 1), 9, 0),
		entering(moving(ball(-4, 2, 0.25), 16, 1), 60), entering(box(5, 3, 1, 1), 150))...),
		rod(yardHook, yardBob, hook, bob)))
}

func reports(t *testing.T, r Run, engine Engine) (told []Report) {
	t.Helper()
	must(t, r.On(engine, func(report Report) { told = append(told, report) }))
	return told
}

func snapshotAt(t *testing.T, d *Description, step Step) *From {
	t.Helper()
	return &From{step, reports(t, Run{Description: d, Until: step, SnapshotAt: &step}, NewWorld(0))[0].Snapshot}
}

func stepsOf(told []Report) (steps []Step) {
	for _, report := range told {
		steps = append(steps, report.Step)
	}
	return steps
}

func wantSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("%s (-want +got):\n%s", what, difference)
	}
}

// counted is a world that counts the steps that it is made to take.
type counted struct {
	*World
	steps int
}

func (c *counted) Advance() {
	c.steps++
	c.World.Advance()
}

func TestSnapshotAtIsAStopOnTheWay(t *testing.T) {
	told := reports(t, Run{Description: yard(), Until: 100, SnapshotAt: new(Step(70))}, NewWorld(0))
	wantSame(t, "stops", stepsOf(told), []Step{70, 100})
	if told[0].Snapshot == nil || told[1].Snapshot != nil {
		t.Error("want a snapshot at step 70 and none at the end")
	}
}

func TestSnapshotAskedForWhereTheWorldWaitsIsReportedThereAgain(t *testing.T) {
	w := &counted{World: NewWorld(0)}
	first := reports(t, Run{Description: yard(), Until: 80}, w)[0]
	var again []Report
	must(t, Run{Until: 80, SnapshotAt: new(Step(80))}.Continue(w, func(r Report) { again = append(again, r) }))
	wantSame(t, "the second report", again, []Report{{80, first.Checksum, w.Snapshot()}})
	wantSame(t, "steps taken", w.steps, 80)
}

func TestTakingASnapshotChangesNothing(t *testing.T) {
	watched, alone := start(t, yard()), start(t, yard())
	for range 200 {
		watched.Snapshot()
		wantSame(t, "difference", FirstDifference(watched.run(1).World, alone.run(1).World), "")
	}
}

func TestRunFromASnapshotReachesTheSameChecksums(t *testing.T) {
	l := start(t, yard())
	for !slices.ContainsFunc(l.Impacts(), func(i Impact) bool { return i.B == yardBall }) {
		l.run(1)
	}
	_, unlost := l.Body(yardLost)
	if unlost || !l.body(yardSleeper).Asleep || l.body(yardBob).Velocity.Length() < 1 {
		t.Fatal("at the impact, want a body lost, one asleep and the pendulum in mid-swing")
	}

	whole := reports(t, Run{Description: yard(), Until: 400, Every: 1}, NewWorld(0))
	for _, step := range []Step{0, 59, 60, l.Step(), 150, 300} {
		rest := reports(t, Run{Description: yard(), From: snapshotAt(t, yard(), step), Until: 400, Every: 1}, NewWorld(0))
		wantSame(t, "reports", rest, whole[step:])
	}
}

func TestRunFromASnapshotAddsAndRemovesToMatchItsDescription(t *testing.T) {
	before := start(t, yard()).run(100)
	edited := yard()
	edited.Bodies = slices.Delete(edited.Bodies, yardSleeper, yardSleeper+1)
	edited.Bodies = append(edited.Bodies, with(box(-20, 3, 1, 1), func(b *Body) { b.ID = 99 }))

	w := NewWorld(0)
	reports(t, Run{Description: edited, From: snapshotAt(t, yard(), 100), Until: 100}, w)
	after := lab{w, t, edited}
	wantSame(t, "the thrown ball", after.body(yardBall), before.body(yardBall))
	wantSame(t, "the joints", slices.Collect(after.Joints()), slices.Collect(before.Joints()))
	wantSame(t, "where the new body is", after.body(99).Position, Vec{X: -20, Y: 3})
	for id, what := range map[BodyID]string{yardSleeper: "no longer described", yardLost: "lost", yardLate: "not due"} {
		if _, found := after.Body(id); found {
			t.Errorf("the body that is %s is there", what)
		}
	}
	after.run(50).body(yardLate)
}

func TestBodiesCollideOnceTheirPinIsNoLongerDescribed(t *testing.T) {
	pinned := joined(describe(fixed(box(0, 0, 4, 1)), box(0, 0.7, 0.5, 0.5)), pin(0, 1, 0, 0.7))
	free := describe(pinned.Bodies...)
	w := NewWorld(0)
	reports(t, Run{Description: free, From: snapshotAt(t, pinned, 30), Until: 120}, w)
	wantNear(t, "the freed block's height", lab{w, t, free}.body(1).Position.Y, 0.75, 0.005)
}

func TestWorldKeepsItsLatestStops(t *testing.T) {
	w := NewWorld(4)
	for _, report := range reports(t, Run{Description: yard(), Until: 90, Every: 3}, w) {
		if report.Snapshot != nil {
			t.Fatal("a kept stop's bytes were reported")
		}
	}
	for _, c := range []struct {
		step Step
		kept bool
	}{{78, false}, {89, false}, {90, true}, {81, true}} {
		if w.Rewind(c.step) != c.kept {
			t.Errorf("a stop at step %d: %v; want %v", c.step, !c.kept, c.kept)
		}
	}
}

func TestRunFromAKeptStopDiscardsLaterOnes(t *testing.T) {
	w := &counted{World: NewWorld(12)}
	first := reports(t, Run{Description: yard(), Until: 90, Every: 3}, w)
	again := reports(t, Run{Description: yard(), From: &From{Step: 57}, Until: 66, Every: 3}, w)
	wantSame(t, "reports", again, first[19:22])
	wantSame(t, "steps taken", w.steps, 90+9)
	if w.Rewind(90) {
		t.Error("the stop at step 90 outlived a return to step 57")
	}
}

func TestRunFromAStopThatWasNotKeptStartsOver(t *testing.T) {
	w := NewWorld(2)
	first := reports(t, Run{Description: yard(), Until: 90, Every: 30}, w)
	wantSame(t, "reports", reports(t, Run{Description: yard(), From: &From{Step: 30}, Until: 90, Every: 30}, w), first)
}

func TestRunFromASnapshotGoesStraightToUntil(t *testing.T) {
	w := &counted{World: NewWorld(0)}
	told := reports(t, Run{Description: yard(), From: snapshotAt(t, yard(), 100), Until: 3700}, w)
	wantSame(t, "stops", stepsOf(told), []Step{3700})
	wantSame(t, "steps taken in the one call", w.steps, 3600)

	if (Run{Description: yard(), From: snapshotAt(t, yard(), 100), Until: 99}).On(w, func(Report) {}) == nil {
		t.Error("a run that ends before it starts is accepted")
	}
}

// standIn is an engine that has no snapshots.
type standIn struct{ step Step }

func (s *standIn) Start(*Description) error { s.step = 0; return nil }
func (s *standIn) Advance()                 { s.step++ }
func (s *standIn) Step() Step               { return s.step }
func (s *standIn) Checksum() uint64         { return uint64(s.step) }

func TestEngineWithoutSnapshotsStartsFromTheDescriptionAndReportsNone(t *testing.T) {
	r := Run{Description: yard(), From: snapshotAt(t, yard(), 50), Until: 70, Every: 40, SnapshotAt: new(Step(60))}
	wantSame(t, "reports", reports(t, r, &standIn{step: 5}), []Report{{40, 40, nil}, {60, 60, nil}, {70, 70, nil}})
}

func TestSnapshotHasATextFormAndAnIndex(t *testing.T) {
	from := snapshotAt(t, yard(), 100)
	text, err := json.Marshal(from)
	must(t, err)
	var read From
	must(t, json.Unmarshal(text, &read))
	wantSame(t, "after a trip through JSON", &read, from)

	index, err := read.Snapshot.Index()
	must(t, err)
	wantSame(t, "index", index, Index{
		Bodies:  []BodyID{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, yardHook, yardBob, yardSleeper, yardBall},
		Joints:  []JointID{0},
		Entered: []BodyID{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, yardHook, yardBob, yardSleeper, yardLost, yardBall},
	})
}

func TestWorldsOnWorkersAndInlineAgreeInAnyMix(t *testing.T) {
	d := yard()
	want := start(t, d).run(4 * 50).Checksum()
	var all sync.WaitGroup
	for mix := range 1 << 4 {
		all.Go(func() {
			// Each leg restores the last one's snapshot, on a worker if its bit of the mix is set.
			var from *From
			for leg := range 4 {
				until := Step(50 * (leg + 1))
				travel := func() {
					err := Run{Description: d, From: from, Until: until, SnapshotAt: &until}.On(NewWorld(0), func(r Report) {
						if from = (&From{r.Step, r.Snapshot}); leg == 3 && r.Checksum != want {
							t.Errorf("mix %04b ends with another checksum", mix)
						}
					})
					if err != nil {
						t.Error(err)
					}
				}
				var worker sync.WaitGroup
				if mix>>leg&1 == 1 {
					worker.Go(travel)
				} else {
					travel()
				}
				worker.Wait()
			}
		})
	}
	all.Wait()
}
