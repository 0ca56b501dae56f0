package stage

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"topple/game/session"
	"topple/net/simnet"
	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// A sighting is a block in one frame: where it is drawn with easing and without, and its velocity.
type sighting struct{ eased, bare, velocity physics.Vec }

// A jump is how far a block is drawn from where its own motion would have put it, in metres.
type jump struct{ eased, bare float32 }

// A guest is a player 200 ms from the relay. Their table is shown on two Stages, and only one of
// them is told of rollbacks.
type guest struct {
	member      *session.Member
	frame       session.Frame
	eased, bare *Stage
	last        map[physics.BodyID]sighting
	jumps       []map[physics.BodyID]jump // for each frame, those of the blocks that moved
	corrections []int                     // frames
}

func newGuest(net *simnet.Network, number int) *guest {
	g := &guest{eased: New(), bare: New()}
	line := net.NewLine(200*time.Millisecond, 10*time.Millisecond)
	g.member = session.NewMember(line, "ABCDEFGHJK", wire.Secret{byte(number + 1)}, session.Options{Name: "Guest", Predict: true, Open: number == 0})
	line.Wake = func() { g.member.Advance(net.Now()) }
	return g
}

func (g *guest) look(now time.Duration) {
	round, wave := g.frame.View.Round, g.frame.View.Wave
	g.frame.Events, g.frame.Corrected = g.frame.Events[:0], false
	g.member.Advance(now)
	g.member.Update(&g.frame)
	if g.frame.View.Round != round || g.frame.View.Wave != wave {
		g.last = nil
	}
	if g.frame.Corrected {
		g.corrections = append(g.corrections, len(g.jumps))
	}
	for _, s := range []*Stage{g.eased, g.bare} {
		s.Advance(frameTime)
		s.Show(&g.frame.View, g.frame.Events, g.frame.Corrected && s == g.eased)
	}
	seen, jumps := map[physics.BodyID]sighting{}, map[physics.BodyID]jump{}
	for i := range g.bare.bodies.live {
		if b := &g.bare.bodies.live[i]; !b.Thrown && !b.Static {
			seen[b.ID] = sighting{g.eased.bodies.live[i].shown(g.eased.lead()).at, b.shown(g.bare.lead()).at, b.pace.at}
			if was, ok := g.last[b.ID]; ok && was != seen[b.ID] {
				jumps[b.ID] = jumpBetween(was, seen[b.ID], g.frame.Corrected)
			}
		}
	}
	g.last, g.jumps = seen, append(g.jumps, jumps)
}

// jumpBetween takes a block's own motion to be the simulation's. Across a correction there is none
// to go by, so it is whichever fits better of the block's velocities before and after.
func jumpBetween(was, is sighting, corrected bool) jump {
	eased, bare := is.eased.Sub(was.eased), is.bare.Sub(was.bare)
	if !corrected {
		return jump{eased: eased.Sub(bare).Length()}
	}
	beyond := func(moved physics.Vec) float32 {
		return min(moved.Sub(was.velocity.Scale(stepSeconds)).Length(), moved.Sub(is.velocity.Scale(stepSeconds)).Length())
	}
	return jump{beyond(eased), beyond(bare)}
}

// worst returns a block's largest jumps in the frames around a correction. They span the longest easing
// to either side, so putting a jump off earns nothing, and both Stages answer for the same corrections.
func (g *guest) worst(frame int, id physics.BodyID) (worst jump) {
	for _, jumps := range g.jumps[max(0, frame-11):min(frame+11, len(g.jumps))] {
		worst = jump{max(worst.eased, jumps[id].eased), max(worst.bare, jumps[id].bare)}
	}
	return worst
}

// play throws at a block about every second and a half. In Free play it rebuilds a fallen tower.
func (g *guest) play(random *rand.Rand) error {
	view := &g.frame.View
	seat := view.SeatOf(g.frame.Me, 0)
	if seat == table.NoSeat || view.Seats[seat].Refusal != nil || random.IntN(75) > 0 {
		return nil
	}
	if view.Mode == scenes.Free && view.Standing.Scoring < view.AtStart.Scoring/3 {
		return g.member.Play(table.Rebuild(view.Round))
	}
	launcher, ball := view.Seats[seat].Launcher, scenes.BallKind(random.IntN(4))
	target := view.Bodies[random.IntN(len(view.Bodies))].Position
	return g.member.Play(table.Throw(seat, view.Round, launcher.AimAt(launcher.Rest, ball, target), ball))
}

func percentile99(values []float32) float32 {
	slices.Sort(values)
	return values[len(values)*99/100]
}

// playAnEvening has four guests play a mode for a minute.
func playAnEvening(t *testing.T, mode scenes.Mode, seed uint64) []*guest {
	net, random := simnet.New(seed), rand.New(rand.NewPCG(seed, 0))
	guests := []*guest{newGuest(net, 0), newGuest(net, 1), newGuest(net, 2), newGuest(net, 3)}
	for frame := range 60 * physics.StepsPerSecond {
		net.RunFor(frameTime)
		for _, g := range guests {
			g.look(net.Now())
			err := g.play(random)
			if frame == 3*physics.StepsPerSecond && mode != scenes.Free && g.frame.Me == g.frame.Leader {
				err = g.member.Play(table.Start(mode, ""))
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return guests
}

func TestEasingCutsTheJumpsOfCorrections(t *testing.T) {
	const seed = 1
	for _, mode := range []scenes.Mode{scenes.Free, scenes.Rush} {
		var eased, bare []float32
		corrections := 0
		for _, g := range playAnEvening(t, mode, seed) {
			corrections += len(g.corrections)
			for _, frame := range g.corrections {
				for id := range g.jumps[frame] {
					worst := g.worst(frame, id)
					eased, bare = append(eased, worst.eased), append(bare, worst.bare)
				}
			}
		}
		if corrections < 100 {
			t.Fatalf("%v had only %d corrections", mode, corrections)
		}
		with, without := percentile99(eased), percentile99(bare)
		t.Logf("%v, seed %d, %d corrections, %d jumps: the 99th percentile is %.3f m with easing and %.3f m without, %.1f×",
			mode, seed, corrections, len(bare), with, without, without/with)
		if without < 4*with {
			t.Errorf("%v: want at least 4×", mode)
		}
	}
}
