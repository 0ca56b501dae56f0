package predict

import (
	"time"

	"topple/net/wire"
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

	Unapplied        int // own plays that are on their way
	ThrowsMade       int
	ThrowsLate       int       // applied at another step than they were scheduled for
	OwnThrowStepsMax wire.Step // from a click to its ball in this world
}

// Stats returns the figures so far.
func (m *Model) Stats() Stats {
	s := m.meter.Stats
	s.Step, s.Certain, s.Agreed, s.RoundTrip = m.Step(), m.timeline.certain, m.checks.verdict, m.clock.roundTrip()
	s.OldestStop, s.Speed, s.Unapplied = s.Step, 1, len(m.timeline.scheduled)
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
	last                time.Duration
	elapsed, owed, lost time.Duration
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
