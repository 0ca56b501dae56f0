package physics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	. "topple/physics"
)

// story is a seeded scene with something of everything, and the things that are done to it.
type story struct {
	description *Description
	seed        uint64
}

func newStory(seed uint64) story {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float32) float32 { return low + Mul(high-low, random.Float32()) }

	bodies := append(tower(3), fixed(box(-6, 5, 0.5, 0.5)), dense(ball(-8, 4, 0.4), 8), // 10 and 11
		fixed(box(7, 0.4, 0.5, 0.8)), box(7, 0.9, 4, 0.25), // 12 and 13
		box(20, 0.25, 0.5, 0.5), box(20, 0.75, 0.5, 0.5), // far enough away to sleep
		moving(box(190, 0, 1, 1), 9, 0)) // soon lost
	for range 25 {
		piece := box(between(-10, 10), between(4, 9), between(0.25, 2), between(0.25, 0.8))
		if random.IntN(3) == 0 {
			piece.Shape, piece.Size.X, piece.Restitution = Ball, between(0.4, 0.6), between(0, 0.85)
		}
		piece.Step, piece.Angle, piece.Spin = Step(random.IntN(300)), between(-4, 4), between(-8, 8)
		piece.Velocity, piece.Density = Vec{X: between(-15, 15), Y: between(-10, 5)}, between(0.5, 5)
		piece.Friction, piece.Filter = between(0, 1), Filter{Category: 1 << random.IntN(2), Mask: 1 + 2*random.Uint32N(2)}
		bodies = append(bodies, piece)
	}
	late := rod(3, 9, Vec{Y: 1.1}, Vec{Y: 3.6})
	late.Step = 20
	return story{sleepy(joined(describe(bodies...), rod(10, 11, Vec{X: -6, Y: 5}, Vec{X: -8, Y: 4}), pin(12, 13, 7, 0.9), late)), seed}
}

// tell takes a world on, removing and kicking bodies at steps that depend only on the seed.
func (s story) tell(w *World, steps int) {
	for range steps {
		random := rand.New(rand.NewPCG(s.seed, uint64(w.Step())))
		victim := BodyID(1 + random.IntN(len(s.description.Bodies)))
		switch random.IntN(60) {
		case 0:
			w.Remove(victim)
		case 1:
			w.Kick(victim, Vec{X: float32(random.IntN(5) - 2), Y: 2})
		}
		w.Advance()
	}
}

func TestSnapshotAtAnyStepMatchesTheOriginal200StepsOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStory(rapid.Uint64().Draw(t, "seed"))
		original, restored := NewWorld(0), NewWorld(0)
		must(t, original.Reset(s.description))
		s.tell(original, rapid.IntRange(0, 500).Draw(t, "step"))
		must(t, restored.Restore(original.Step(), original.Snapshot()))
		s.tell(original, 200)
		s.tell(restored, 200)
		if difference := FirstDifference(original, restored); difference != "" {
			t.Fatal(difference)
		}
	})
}

func TestRewindingAtEveryStopChangesNothing(t *testing.T) {
	s := newStory(7)
	straight, rewound := start(t, s.description), start(t, s.description)
	random := rand.New(rand.NewPCG(7, 7))
	for range 150 {
		rewound.Keep()
		s.tell(straight.World, 3)
		s.tell(rewound.World, 3)
		rewound.Rewind(max(0, straight.Step()-3*Step(1+random.IntN(12))))
		for rewound.Step() < straight.Step() {
			rewound.Keep()
			s.tell(rewound.World, 3)
		}
		if difference := FirstDifference(straight.World, rewound.World); difference != "" {
			t.Fatalf("at step %d: %s", straight.Step(), difference)
		}
	}
}

// Replays hold only plays, so these checksums must never change, on any processor or in any release.
func TestPinnedChecksums(t *testing.T) {
	for name, want := range map[string]uint64{
		"dozen":  0xbabaf6707f338a20,
		"tower":  0x26be9a154a87775e,
		"castle": 0xe6082cf76f2e98fa,
	} {
		wantChecksum(t, name, start(t, benchScene(t, name)).run(600).World, want)
	}
	for seed, want := range []uint64{0x09bc4cb9b4ba6a55, 0xc33fe2eb719617e3, 0x938dab576de94480, 0xb8becf96f8700fa8} {
		s := newStory(uint64(seed))
		l := start(t, s.description)
		s.tell(l.World, 900)
		wantChecksum(t, fmt.Sprint("story ", seed), l.World, want)
	}
	wantChecksum(t, "the ball that is held back", slantedHit(t, 36, true).run(20).World, 0x180994397693e1b2)
}

func wantChecksum(t *testing.T, what string, w *World, want uint64) {
	t.Helper()
	if got := w.Checksum(); got != want {
		t.Errorf("%s has checksum %#016x at step %d; want %#016x", what, got, w.Step(), want)
	}
}
