package predict

import (
	"slices"
	"time"

	"topple/net/wire"
	"topple/table"
)

// Stats is how a Model has fared.
type Stats struct {
	Step, Certain wire.Step
	OldestStop    wire.Step // the kept stops are the turn starts from here to Step
	Agreed        wire.Agreed
	RoundTrip     time.Duration
	InputDelay    time.Duration // zero unless the round trip is too long to predict across
	// Speed is the share of 1/60 s ticks that the world kept pace with. Catching up earns nothing back.
	Speed float64
	Live  bool // the world has caught up with its clock, at least once

	Rollbacks        int
	RollbackSteps    wire.Step // run again by the latest rollback
	RollbackStepsMax wire.Step
	Repairs          int
	// Corrections counts the times that the world was run again, for a rollback or a repair.
	Corrections int

	ThrowsMade       int
	ThrowsLate       int       // applied at another step than they were scheduled for
	OwnThrowStepsMax wire.Step // from a click to its ball in this world
}

// Stats returns the figures so far.
func (m *Model) Stats() Stats {
	s := m.meter.Stats
	s.Step, s.Certain, s.Agreed, s.RoundTrip = m.Step(), m.timeline.certain, m.checks.verdict, m.clock.roundTrip()
	s.OldestStop, s.Speed = s.Step, 1
	if m.options.Predict {
		s.OldestStop, s.InputDelay = max(0, s.Step.Turn()-KeptStops+1).Start(), m.clock.inputDelay()
	}
	if m.meter.elapsed > 0 {
		s.Speed -= float64(m.meter.lost) / float64(m.meter.elapsed)
	}
	return s
}

// meter gathers the Stats.
type meter struct {
	Stats
	throws []ownThrow

	last                time.Duration
	elapsed, owed, lost time.Duration
}

// ownThrow follows a throw until it has been both run and applied.
type ownThrow struct {
	count              wire.Count
	seat               table.Seat
	clicked, scheduled wire.Step
	predicted          bool
	run, applied       bool
}

// ran notes that the world took some steps. A step owed for longer than its own tick and the next is lost.
func (m *meter) ran(now time.Duration, steps wire.Step, caughtUp bool) {
	if m.Live {
		m.elapsed += now - m.last
		m.owed += now - m.last
		overdue := max(0, m.owed-wire.Step(2).Time())
		m.lost += overdue
		m.owed = max(0, m.owed-overdue-max(steps, 0).Time())
	}
	m.last, m.Live = now, m.Live || caughtUp
}

func (m *meter) rolledBack(steps wire.Step) {
	m.Rollbacks++
	m.Corrections++
	m.RollbackSteps, m.RollbackStepsMax = steps, max(m.RollbackStepsMax, steps)
}

func (m *meter) thrown(throw ownThrow) {
	m.ThrowsMade++
	m.throws = append(m.throws, throw)
}

// again follows a throw anew, at another step than it was made for.
func (m *meter) again(throw ownThrow) {
	m.throws = append(slices.DeleteFunc(m.throws, func(old ownThrow) bool { return old.count == throw.count }), throw)
}

func (m *meter) played(plays []wire.Play, me wire.MemberID, step wire.Step) {
	m.follow(plays, me, func(throw *ownThrow, _ wire.Play) {
		if !throw.run {
			throw.run, m.OwnThrowStepsMax = true, max(m.OwnThrowStepsMax, step+1-throw.clicked)
		}
	})
}

func (m *meter) applied(plays []wire.Play, me wire.MemberID) {
	m.follow(plays, me, func(throw *ownThrow, play wire.Play) {
		if !throw.applied && throw.predicted && play.Step != throw.scheduled {
			m.ThrowsLate++
		}
		throw.applied = true
	})
}

// skipTo gives up on throws that a snapshot has carried the world past.
func (m *meter) skipTo(unapplied []wire.Play) {
	m.throws = slices.DeleteFunc(m.throws, func(throw ownThrow) bool {
		return len(unapplied) == 0 || throw.count < unapplied[0].Count
	})
}

// follow calls note for each own throw among plays.
func (m *meter) follow(plays []wire.Play, me wire.MemberID, note func(*ownThrow, wire.Play)) {
	for _, play := range plays {
		for i := range m.throws {
			if play.Member == me && play.Count == m.throws[i].count {
				note(&m.throws[i], play)
			}
		}
	}
	m.throws = slices.DeleteFunc(m.throws, func(throw ownThrow) bool { return throw.run && throw.applied })
}
