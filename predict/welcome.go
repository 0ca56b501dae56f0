package predict

import (
	"errors"
	"time"

	"topple/net/wire"
	"topple/physics"
	"topple/table"
)

// Welcome begins a connection: the Model starts from the snapshot, or goes on from its own world, and
// sends again the plays that the relay lacks. Revoked holds own plays that were once applied but that a
// reopened table never saw. After an error the Model is as it was.
func (m *Model) Welcome(now time.Duration, w wire.Welcome, revoked []wire.Play) error {
	wentBack, seats := w.Keep < m.timeline.certain, m.table.State.Seats
	if err := m.begin(w); err != nil {
		return err
	}
	m.clock.reset()
	m.clock.measure(now, w.Clock)
	m.clock.advance(now)
	m.reschedule(w, revoked)
	if wentBack {
		m.spaceOut(&seats)
	}
	m.wrongAt = min(m.wrongAt, firstStep(m.timeline.scheduled))
	if w.Start != nil {
		m.throws.keepOnly(m.timeline.scheduled)
	}
	return nil
}

// Repair takes a Welcome in mid-connection, which means that this member's world is wrong.
func (m *Model) Repair(w wire.Welcome) error {
	if w.Start == nil {
		return errors.New("a repair came without a snapshot")
	}
	right, err := table.Open(*w.Start)
	if err != nil {
		return err
	}
	m.correct()
	m.runTo(min(w.Start.Step, m.limit(), m.Step()+maxCatchUp)) // to have our own copy there to compare
	m.suspect()
	m.restart(right, w)
	m.throws.keepOnly(m.timeline.scheduled)
	return nil
}

func (m *Model) begin(w wire.Welcome) error {
	if w.Start == nil {
		if len(m.checks.copies) == 0 || w.From != m.timeline.certain {
			return errors.New("the missed turns do not follow on from this member's world")
		}
		m.Apply(w.Turn)
		m.checks.attempt, m.checks.summed = w.Attempt, m.checks.copies[0].step
		return nil
	}
	start, err := table.Open(*w.Start)
	if err != nil {
		return err
	}
	m.checks.suspects, m.checks.verdict = nil, wire.Agreed{}
	m.restart(start, w)
	return nil
}

// restart takes the plays before the Welcome's snapshot as done, and those after it as applied.
func (m *Model) restart(start *table.Table, w wire.Welcome) {
	m.timeline = timeline{certain: w.Start.Step, scheduled: m.timeline.scheduled}
	m.Apply(w.Turn)
	m.checks.attempt = w.Attempt
	m.startFrom(start)
}

func (m *Model) startFrom(start *table.Table) {
	m.table.CopyFrom(start)
	m.wrongAt = wire.MaxStep
	m.checks.drop(0, len(m.checks.copies))
	m.checks.summed = m.Step() - 1
	m.effects.undo(m.Step())
	m.meter.Corrections++
	m.arrive()
}

// reschedule schedules again every own play that the table has not applied; those that the relay does not
// hold either will be sent. A member that lost its place comes back under a new id, and counts from 1.
func (m *Model) reschedule(w wire.Welcome, revoked []wire.Play) {
	count := w.Roster.CountOf(w.Member)
	plays := append(revoked, m.timeline.scheduled...)
	if w.Member != m.me {
		m.throws = nil
	}
	m.timeline.scheduled = nil
	for _, play := range plays {
		if w.Member == m.me && play.Count <= count {
			continue
		}
		count++
		play.Member, play.Count = w.Member, count
		m.timeline.schedule(play)
	}
	m.me, m.count, m.sent = w.Member, max(count, w.Accepted), w.Accepted
}

// spaceOut gives the unsent plays new steps, after a reopening has taken the table back. Their throws may
// span seconds, or lie in what is now the future, and the rules would refuse them in one heap. So they
// follow one another a reload apart, as the seats reloaded before.
func (m *Model) spaceOut(seats *[table.MaxSeats]table.Holder) {
	first := max(m.clock.sendStep(), m.timeline.certain)
	step, last := first, [table.MaxSeats]wire.Step{}
	for i := range m.timeline.scheduled {
		play := &m.timeline.scheduled[i]
		if play.Count <= m.sent {
			step = max(step, play.Step)
			continue
		}
		if move, _, err := table.DecodeMove(play.Body); err == nil && move.Kind == table.MoveThrow {
			step = max(step, max(first, last[move.Seat])+wire.Step(seats[move.Seat].Reload.Length))
			last[move.Seat], play.Body = step, move.Encode(physics.Step(step))
			m.throws.add(ownThrow{count: play.Count, seat: move.Seat, clicked: step, scheduled: step})
		}
		play.Step = step
	}
}
