package session

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"topple/net/wire"
	"topple/predict"
	"topple/scenes"
	"topple/table"
)

var (
	seeds     = flag.Int("seeds", 24, "how many seeds the whole-system simulation runs")
	firstSeed = flag.Int("first-seed", 0, "the first of them")
	replays   = flag.Bool("replays", true, "also record and verify every member's replays, which takes over half of the time")
)

// TestWholeSystem plays every mode with both kinds of player, through a random mix of faults.
func TestWholeSystem(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := simulation{room: newRoom(t, uint64(seed))}
			s.run(scenes.Mode(seed % 4))
			s.verify()
		})
	}
}

type simulation struct {
	*room
	flipped bool
	// voided says that a round may have ended under a throw, which then makes no ball.
	voided bool
}

func (s *simulation) between(low, high time.Duration) time.Duration {
	return low + time.Duration(s.random.Int64N(int64(high-low)))
}

func (s *simulation) options() Options {
	options := Options{Predict: s.random.IntN(4) > 0}
	if *replays {
		options.Recorder = &roundTape{t: s.t}
	}
	return options
}

func (s *simulation) anyone() *player {
	present := slices.DeleteFunc(s.present(), func(p *player) bool { return p.options.Watch })
	return present[s.random.IntN(len(present))]
}

func (s *simulation) run(mode scenes.Mode) {
	s.jitter = s.between(0, 20*ms)
	for range 2 + s.random.IntN(7) {
		s.seat(s.between(0, 400*ms), s.options())
	}
	s.play(s.between(0, 3*second))
	if mode != scenes.Free {
		s.voided = true
		_ = s.players[0].play(table.Start(mode, ""))
	}
	for end := s.net.Now() + 20*second; s.net.Now() < end || s.throwsMade() < 20; {
		s.fault()
		s.play(s.between(0, 4*second))
	}
	s.play(2 * second)
	s.settle()
}

func (s *simulation) play(d time.Duration) {
	s.playFor(d, 700*ms)
	// A finished Demolition level waits for Retry.
	if p := s.anyone(); p.awake() && p.hasWorld() && p.model.Table().State.Round.Phase == table.Results {
		_ = p.play(table.Rebuild(p.model.Table().State.RoundID))
	}
}

func (s *simulation) throwsMade() (count int) {
	for _, p := range s.players {
		count += p.stats().ThrowsMade
	}
	return count
}

func (s *simulation) fault() {
	p := s.anyone()
	switch s.random.IntN(12) {
	case 0:
		p.line.Stall(s.between(50*ms, 900*ms))
	case 1:
		p.line.Cut(s.between(second, 14*second))
	case 2:
		p.freeze(s.between(100*ms, 12*second))
	case 3:
		p.line.Deaf = true
		s.net.At(s.net.Now()+s.between(2*second, 4*second), func() { p.line.Deaf = false })
	case 4:
		p.line.RoundTrip = s.between(0, 600*ms)
		p.line.Stall(100 * ms)
	case 5:
		s.depart(p, (*player).kill)
	case 6:
		s.depart(p, (*player).Leave)
	case 7, 8:
		s.welcomeSomeone()
	case 9:
		s.waitForWholeRecords()
		s.restartRelay(s.between(0, 3*second))
	case 10:
		s.flip(p)
	case 11:
		s.voided = true
		p.line.Stall(300 * ms)
		if p.awake() && p.hasWorld() {
			_ = p.play(table.Rebuild(p.model.Table().State.RoundID))
		}
	}
}

// depart leaves at least two players, so that checks always have something to be compared with.
func (s *simulation) depart(p *player, how func(*player)) {
	players := slices.DeleteFunc(s.present(), func(p *player) bool { return p.options.Watch || !p.hasWorld() })
	if len(players) <= 2 {
		p.line.Cut(2 * second)
		return
	}
	s.waitForWholeRecords()
	how(p)
}

// waitForWholeRecords keeps the last copy of the oldest plays from being destroyed, since the checks are
// compared with a run through the whole record.
func (s *simulation) waitForWholeRecords() {
	lacks := func(p *player) bool { return !p.hasWorld() || p.archive.record.From() > 0 }
	for deadline := s.net.Now() + 40*second; slices.ContainsFunc(s.present(), lacks); s.play(200 * ms) {
		if s.net.Now() > deadline {
			s.t.Fatal("a record never became whole")
		}
	}
}

func (s *simulation) welcomeSomeone() {
	options := s.options()
	options.Watch = len(s.players) >= wire.MaxPlayers || s.random.IntN(4) == 0
	s.arrive(s.between(0, 400*ms), options)
	s.anyone().line.Stall(200 * ms)
}

// flip waits for calm, since a wrong world can be found only while another player is there to differ.
func (s *simulation) flip(p *player) {
	s.settle()
	s.flipped = true
	p.flipAt(p.model.Step() + 1 + wire.Step(s.random.IntN(60)))
	s.play(5 * second)
	for step := range p.checks { // a wrong check that a snapshot has overtaken is never made again
		if slices.ContainsFunc(p.faults, func(f predict.Fault) bool { return f.Wrong == p.checks[step] }) {
			delete(p.checks, step)
		}
	}
}

// settle runs until every fault has passed and every play is applied everywhere.
func (s *simulation) settle() {
	calmSince := s.net.Now()
	s.runUntil(60*second, "calm", func() bool {
		for _, p := range s.present() {
			if !p.awake() || p.Status() != Live || p.stats().Unapplied > 0 || p.archive.record.From() > 0 {
				calmSince = s.net.Now()
			}
		}
		return s.net.Now()-calmSince > 2500*ms
	})
}

func (s *simulation) verify() {
	for _, p := range s.players {
		// A newcomer may come while the relay is down. Nobody who has been in may be lost.
		if err := p.link.err; err != nil && !errors.Is(err, ErrLeft) && p.link.everWelcomed {
			s.t.Errorf("%s ended with: %v", p.name, err)
		}
	}
	s.wantChecksAgree()
	if *replays {
		s.wantReplaysEndAsTheRoundsDid()
	}
	if !s.flipped {
		s.wantNoRepairs()
	}
	if s.voided {
		s.wantThrowsOnce()
	} else {
		s.wantEveryThrowMadeABall()
	}
}
