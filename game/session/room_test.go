package session

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"topple/net/simnet"
	"topple/net/wire"
	"topple/physics"
	"topple/predict"
	"topple/scenes"
	"topple/table"
)

const (
	ms     = time.Millisecond
	second = time.Second
)

// room is a table on a simulated network, with the real relay logic, Model, rules and engine.
type room struct {
	t       testing.TB
	net     *simnet.Network
	random  *rand.Rand
	players []*player
	jitter  time.Duration
}

// player is a member, and what a test has seen of it.
type player struct {
	*Member
	room *room
	name string
	line *simnet.Line

	worker   chan func() // if set, the member runs on that goroutine
	frozenTo time.Duration
	dead     bool
	alarm    time.Duration
	meddle   func(*table.Table)

	frame  Frame
	events []table.Event
	checks map[wire.Step]uint64
	faults []predict.Fault
	throws []table.Move // that it made
	told   wire.Count

	snapshots int // sent for others
}

func newRoom(t testing.TB, seed uint64) *room {
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("seed %d", seed)
		}
	})
	return &room{t: t, net: simnet.New(seed), random: rand.New(rand.NewPCG(seed, 1))}
}

// roomOf seats one predicting player for each round trip, and lets their clocks settle.
func roomOf(t testing.TB, roundTrips ...time.Duration) (*room, []*player) {
	r := newRoom(t, 1)
	for _, roundTrip := range roundTrips {
		r.seat(roundTrip, Options{Predict: true})
	}
	r.runFor(2 * second)
	return r, r.players
}

// arrive starts a member. The first opens the table.
func (r *room) arrive(roundTrip time.Duration, options Options) *player {
	p := &player{room: r, name: string(rune('A' + len(r.players))), checks: map[wire.Step]uint64{}}
	p.line = r.net.NewLine(roundTrip, r.jitter)
	p.line.Wake, p.line.Tap = p.advance, p.watchOutgoing
	options.Name, options.Open = p.name, len(r.players) == 0
	options.OnCheck = func(check wire.Check) { p.checks[check.Step] = check.Sum }
	options.OnRevoke = func(after wire.Step) {
		maps.DeleteFunc(p.checks, func(step wire.Step, _ uint64) bool { return step > after })
		if tape, taping := options.Recorder.(*roundTape); taping && p.archive.record.From() == 0 {
			tape.noteRevoked(p, after)
		}
	}
	options.OnFault = func(fault predict.Fault) { p.faults = append(p.faults, fault) }
	options.meddle = func(t *table.Table) {
		if p.meddle != nil {
			p.meddle(t)
		}
	}
	p.Member = NewMember(p.line, "ABCDEFGHJK", wire.Secret{byte(len(r.players) + 1)}, options)
	r.players = append(r.players, p)
	p.advance()
	return p
}

// seat starts a member, and waits until it is live and its seat is certain.
func (r *room) seat(roundTrip time.Duration, options Options) *player {
	r.t.Helper()
	p := r.arrive(roundTrip, options)
	r.runUntil(6*second, p.name+" to be seated", func() bool {
		return p.Status() == Live && (options.Watch || p.seat() != table.NoSeat)
	})
	return p
}

func (r *room) runFor(d time.Duration) { r.net.RunFor(d) }

func (r *room) runUntil(limit time.Duration, what string, holds func() bool) time.Duration {
	r.t.Helper()
	start := r.net.Now()
	for !holds() {
		if r.net.Now()-start > limit {
			r.t.Fatalf("waited %v for %s", limit, what)
		}
		r.runFor(5 * ms)
	}
	return r.net.Now() - start
}

// playFor lets time pass while each player aims, and tries to throw about once in the given time.
func (r *room) playFor(d, every time.Duration) {
	const tick = 23 * ms // no multiple of a step, so that clicks fall anywhere within one
	for end := r.net.Now() + d; r.net.Now() < end; r.runFor(tick) {
		for _, p := range r.players {
			if p.awake() && p.seat() != table.NoSeat {
				p.Aim(p.seat(), Preview{Pulling: true, Aim: table.Aim{Angle: int16(r.random.IntN(200))}})
			}
			if r.random.Float64() < float64(tick)/float64(every) {
				p.throw()
			}
		}
	}
}

// present returns the members that are still at the table.
func (r *room) present() []*player {
	return slices.DeleteFunc(slices.Clone(r.players), func(p *player) bool { return p.dead || p.Status() == Ended })
}

func (p *player) awake() bool { return !p.dead && p.room.net.Now() >= p.frozenTo }

func (p *player) advance() {
	if !p.awake() {
		return
	}
	if p.worker == nil {
		p.Advance(p.room.net.Now())
	} else {
		p.worker <- func() { p.Advance(p.room.net.Now()) }
		p.worker <- nil // taken once the first is done
	}
	p.events = append(p.events, p.model.TakeEvents()...)
	if at := p.NextAt(); p.Status() != Ended && (at < p.alarm || p.alarm <= p.room.net.Now()) {
		p.alarm = at
		p.room.net.At(at, func() {
			if p.alarm == at {
				p.advance()
			}
		})
	}
}

// onWorker moves the member's stepping, snapshots and rollbacks to a goroutine of its own.
func (p *player) onWorker() {
	p.worker = make(chan func())
	p.room.t.Cleanup(func() { close(p.worker) })
	go func() {
		for do := range p.worker {
			if do != nil {
				do()
			}
		}
	}()
}

// watchOutgoing holds every test to the rule that only certain steps leave a Model.
func (p *player) watchOutgoing(message wire.Message) wire.Message {
	step := wire.Step(0)
	switch m := message.(type) {
	case wire.Check:
		step = m.Step
	case wire.Start:
		step = m.Step
		p.snapshots++
	case wire.Packet:
		for _, play := range m.Plays {
			if move, _, _ := table.DecodeMove(play.Body); play.Count > p.told && move.Kind == table.MoveThrow {
				p.throws = append(p.throws, move)
			}
			p.told = max(p.told, play.Count)
		}
	}
	if step > p.model.CertainStep() {
		p.room.t.Errorf("%s sent a %T of step %d, and only %d is certain", p.name, message, step, p.model.CertainStep())
	}
	return message
}

func (p *player) freeze(d time.Duration) {
	p.frozenTo = p.room.net.Now() + d
	p.room.net.At(p.frozenTo, p.advance)
}

func (p *player) kill() {
	p.dead = true
	p.line.HangUp()
}

func (p *player) seat() table.Seat { return p.model.Certain().SeatOf(p.id, 0) }

func (p *player) stats() predict.Stats { return p.model.Stats() }

func (p *player) play(move table.Move) error {
	p.advance()
	return p.Play(move)
}

// throw throws at about where towers stand, and reports whether the throw was made.
func (p *player) throw() bool {
	if p.advance(); !p.awake() || !p.hasWorld() || p.seat() == table.NoSeat {
		return false
	}
	t, random := p.model.Table(), p.room.random
	target := physics.Vec{X: 4*random.Float32() - 2, Y: 1.5 + 4*random.Float32()}
	aim := t.Launcher(p.seat()).AimAt(uint8(random.IntN(table.MaxHeight)), scenes.Wooden, target)
	return p.Play(table.Throw(p.seat(), t.State.RoundID, aim, scenes.BallKind(random.IntN(4)))) == nil
}

func (p *player) mustThrow() {
	p.room.t.Helper()
	if !p.throw() {
		p.room.t.Fatalf("%s could not throw; it is %v", p.name, p.Status())
	}
}

// ballsOf counts the balls of a seat in this player's world.
func (p *player) ballsOf(seat table.Seat) (count int) {
	for body := range p.model.Table().World.Bodies() {
		if table.Thrower(body.ID) == seat {
			count++
		}
	}
	return count
}

func (p *player) record() []wire.Play { return p.archive.record.Between(0, wire.MaxStep) }

// replay runs a new table through a member's record, and returns its checksum at each check step.
func (p *player) replay() map[wire.Step]uint64 {
	p.room.t.Helper()
	if p.archive.record.From() != 0 {
		p.room.t.Fatalf("%s's record begins at step %d", p.name, p.archive.record.From())
	}
	sums := map[wire.Step]uint64{}
	p.runRecord(func(t *table.Table) {
		if step := wire.Step(t.Step()); step%wire.StepsPerCheck == 0 {
			sums[step] = t.Checksum()
		}
	})
	return sums
}

// runRecord runs a new table through a member's record, and shows it after each step.
func (p *player) runRecord(see func(*table.Table)) *table.Table {
	t, plays := table.New(0), p.record()
	for step := wire.Step(1); step <= p.archive.record.End(); step++ {
		var now []wire.Play
		now, plays = wire.SplitPlays(plays, step)
		t.Advance(now)
		see(t)
	}
	return t
}

// wantChecksAgree requires every check of every member to be the one that the record gives, and that each
// member still present has checked lately.
func (r *room) wantChecksAgree() {
	r.t.Helper()
	witness := slices.MaxFunc(r.present(), func(a, b *player) int { return int(a.archive.record.End() - b.archive.record.End()) })
	right := witness.replay()
	for _, p := range r.present() {
		latest := wire.Step(0)
		for step, sum := range p.checks {
			if latest = max(latest, step); sum != right[step] {
				r.t.Fatalf("%s's check at step %d is %016x, and the record gives %016x", p.name, step, sum, right[step])
			}
		}
		if end := witness.archive.record.End(); latest < end-2*wire.StepsPerCheck {
			r.t.Fatalf("%s (%v) last checked step %d of %d", p.name, p.Status(), latest, end)
		}
	}
}

func (r *room) wantNoRepairs() {
	r.t.Helper()
	for _, p := range r.players {
		if repairs := p.stats().Repairs; repairs > 0 {
			r.t.Errorf("%s went through %d repairs", p.name, repairs)
		}
	}
}

// wantThrowsOnce requires each throw that a member made to stand exactly once in everyone's record.
func (r *room) wantThrowsOnce() {
	r.t.Helper()
	for _, holder := range r.present() {
		recorded := map[wire.MemberID][]table.Move{}
		for _, play := range holder.record() {
			if move, _, _ := table.DecodeMove(play.Body); play.Member != wire.Relay && move.Kind == table.MoveThrow {
				recorded[play.Member] = append(recorded[play.Member], move)
			}
		}
		for _, p := range r.present() {
			if got := recorded[p.id]; len(got) != p.stats().ThrowsMade || !slices.Equal(got, p.throws) {
				r.t.Fatalf("%s made %d throws, and %s's record has %d, or others", p.name, p.stats().ThrowsMade, holder.name, len(got))
			}
		}
	}
}

// wantEveryThrowMadeABall holds where no round has ended under a throw.
func (r *room) wantEveryThrowMadeABall() {
	r.t.Helper()
	r.wantThrowsOnce()
	for _, p := range r.present() {
		if seat := p.seat(); seat != table.NoSeat {
			if balls := int(p.model.Certain().Seats[seat].Thrown); balls != p.stats().ThrowsMade {
				r.t.Errorf("%s made %d throws and %d balls", p.name, p.stats().ThrowsMade, balls)
			}
		}
	}
}

func (r *room) wantFullSpeed(players ...*player) {
	r.t.Helper()
	for _, p := range players {
		if speed := p.stats().Speed; speed < 0.99 {
			r.t.Errorf("%s ran at speed %.4f", p.name, speed)
		}
	}
}
