// Package predict holds the Model: one member's copy of the table, run ahead of the relay on the guess
// that nobody else did anything, and rolled back when a sealed turn says otherwise.
//
// Nothing before the certain step ever changes, and only what is certain leaves the Model as a check or
// a snapshot. The Model reads no clock, starts no goroutine and does no I/O: times and messages go in,
// and messages come out of TakeOutbox.
package predict

import (
	"time"

	"topple/net/wire"
	"topple/physics"
	"topple/table"
)

const (
	// KeptStops lets the world run 35 steps past the certain one: enough for a 450 ms round trip.
	KeptStops = 12
	maxAhead  = KeptStops*wire.StepsPerTurn - 1
	// maxCatchUp bounds the steps in one Advance, so that a long catch-up does not silence the member.
	maxCatchUp = 600
	// waitingAfter is how many steps the world may be held back before the player is told.
	waitingAfter = 9
)

// Options choose a Model's kind.
type Options struct {
	// Predict runs the world ahead of the applied turn. Without it the Model never rolls back.
	Predict bool
	// Meddle, if set, may change the table after each step. Tests use it as a faulty computer.
	Meddle func(*table.Table)
}

// Model is one member's world and its way of keeping in step with the others'.
type Model struct {
	options Options
	me      wire.MemberID
	count   wire.Count // of our latest play
	sent    wire.Count // and of the latest that has left
	table   *table.Table

	timeline timeline
	throws   ownThrows
	stops    [KeptStops]table.State // by turn number; the world keeps its own halves
	wrongAt  wire.Step              // the earliest step that ran on a wrong guess, or wire.MaxStep
	clock    clock
	due      wire.Step // where the clock wants the world
	checks   checks
	effects  effects
	meter    meter
	outbox   []wire.Message
}

// New returns a Model that has yet to be welcomed.
func New(options Options) *Model {
	m := &Model{options: options, table: table.New(KeptStops), wrongAt: wire.MaxStep}
	if options.Predict {
		m.clock.ahead = maxAhead
	}
	return m
}

// Apply takes in a sealed turn, and notes where it shows a guess to have been wrong. The rollback waits
// for Advance, so that several turns arriving together cost one.
func (m *Model) Apply(turn wire.Turn) {
	m.wrongAt = min(m.wrongAt, m.timeline.replace(turn, m.me))
	m.meter.ThrowsLate += m.throws.applied(turn.Plays, m.me)
}

// Advance rolls back if it must, and runs the world to where the clock says.
func (m *Model) Advance(now time.Duration) {
	was := m.Step()
	m.due = m.clock.advance(now)
	m.correct()
	m.runTo(min(m.due, m.limit(), m.Step()+maxCatchUp))
	m.sendChecks()
	m.send()
	m.meter.ran(now, m.Step()-was, m.Step() >= m.due)
}

// correct runs again whatever ran on a wrong guess.
func (m *Model) correct() {
	was, wrongAt := m.Step(), m.wrongAt
	m.wrongAt = wire.MaxStep
	if wrongAt < was {
		m.rollBackTo(wrongAt.Turn())
		m.meter.rolledBack(was - m.Step())
		m.runTo(was)
	}
}

// rollBackTo returns world and table to the kept stop at the start of a turn.
func (m *Model) rollBackTo(turn wire.TurnNumber) {
	if !m.table.World.Rewind(physics.Step(turn.Start())) {
		panic("predict: the world ran past its kept stops")
	}
	m.table.State.CopyFrom(&m.stops[turn%KeptStops])
	m.checks.dropAfter(turn.Start())
	m.effects.undo(turn.Start())
}

func (m *Model) runTo(until wire.Step) {
	for step := m.Step(); step < until; step++ {
		plays := m.timeline.at(step)
		m.table.Advance(plays)
		if m.options.Meddle != nil {
			m.options.Meddle(m.table)
		}
		m.meter.OwnThrowStepsMax = max(m.meter.OwnThrowStepsMax, m.throws.ran(plays, m.me))
		m.effects.add(m.table.Events(), step, m.due)
		m.arrive()
	}
}

// arrive keeps what may be needed of the step that the world has reached, before that step's plays.
func (m *Model) arrive() {
	step := m.Step()
	if step%wire.StepsPerTurn == 0 && m.options.Predict {
		m.table.World.Keep()
		m.stops[step.Turn()%KeptStops].CopyFrom(&m.table.State)
	}
	if step%wire.StepsPerCheck == 0 {
		m.checks.keep(m.table, step)
	}
}

// limit is the furthest step from which the world could still roll back to the certain one.
func (m *Model) limit() wire.Step { return m.timeline.certain + m.clock.ahead }

// Step returns the step that the world runs next.
func (m *Model) Step() wire.Step { return wire.Step(m.table.Step()) }

// CertainStep returns the end of the applied turn.
func (m *Model) CertainStep() wire.Step { return m.timeline.certain }

// Table returns the table as the player sees it. It is for reading.
func (m *Model) Table() *table.Table { return m.table }

// Certain returns the latest table state that no rollback can change. It is for reading.
func (m *Model) Certain() *table.State {
	if m.Step() <= m.timeline.certain {
		return &m.table.State
	}
	return &m.stops[m.timeline.certain.Turn()%KeptStops]
}

// Unconfirmed returns the bytes of applied plays that are kept because no check after them is agreed yet.
func (m *Model) Unconfirmed() int { return m.timeline.bytes }

// Waiting reports whether the world holds still because turns have stopped coming.
func (m *Model) Waiting() bool { return m.due > m.limit()+waitingAfter }

// NextAt returns when the world's next step is due.
func (m *Model) NextAt() time.Duration {
	if m.Step() < min(m.due, m.limit()) {
		return m.clock.now
	}
	return m.clock.timeOf(m.due + 1)
}

// Pong takes a measurement of the connection.
func (m *Model) Pong(now time.Duration, pong wire.Pong) { m.clock.measure(now, pong) }

// TakeEvents returns what has happened since the last call, each thing once however often its step was
// run. The slice is valid until the next Advance.
func (m *Model) TakeEvents() []table.Event { return m.effects.take() }

// TakeOutbox returns the messages for the relay. The slice is valid until the Model's next call.
func (m *Model) TakeOutbox() []wire.Message {
	out := m.outbox
	m.outbox = m.outbox[:0]
	return out
}
