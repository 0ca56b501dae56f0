package predict

import (
	"errors"
	"slices"

	"topple/net/wire"
	"topple/physics"
	"topple/table"
)

// sendAhead is how many steps before its time a play may leave: well within the relay's horizon.
const sendAhead = 12

// ErrWaiting is the answer to a throw while the world holds still.
var ErrWaiting = errors.New("waiting for the connection")

// Play schedules a move and sends it at once. Call Advance first, so that "the next step" is true.
//
// A predicting Model addresses the very next step, unless the connection is too slow for that. One that
// does not predict addresses a turn already sealed, which the relay takes to mean the next open one.
func (m *Model) Play(move table.Move) error {
	step := m.timeline.earliest()
	scheduled := m.Step() // the step by which the rules judge the reload
	if m.options.Predict {
		step = max(step, m.Step(), m.clock.sendStep())
		scheduled = step
	}
	if move.Kind == table.MoveThrow {
		if err := m.canThrow(move.Seat, scheduled); err != nil {
			return err
		}
		m.meter.ThrowsMade++
		m.throws.add(ownThrow{count: m.count + 1, seat: move.Seat, clicked: m.Step(), scheduled: scheduled, predicted: m.options.Predict})
	}
	m.count++
	m.timeline.schedule(wire.Play{Step: step, Member: m.me, Count: m.count, Body: move.Encode(physics.Step(scheduled))})
	m.send()
	return nil
}

// canThrow asks the rules, and allows for own throws that this world has not run yet.
func (m *Model) canThrow(seat table.Seat, scheduled wire.Step) error {
	if m.Waiting() {
		return ErrWaiting
	}
	if !m.table.State.Holds(m.me, seat) {
		return table.ErrNotSeated
	}
	reload := wire.Step(m.table.State.Seats[seat].Reload.Length)
	if last, waits := m.throws.unrun(seat); waits && (reload == 0 || scheduled < last+reload) {
		return table.ErrReloading
	}
	return m.table.CanThrow(seat)
}

// Throwing reports whether a throw from the seat has been made that this world has yet to run.
func (m *Model) Throwing(seat table.Seat) bool {
	_, waits := m.throws.unrun(seat)
	return waits
}

// send puts the unsent plays into packets, but for those too far ahead for the relay to take yet.
func (m *Model) send() {
	unsent, _ := wire.SplitPlays(m.timeline.scheduled, max(m.clock.sendStep(), m.Step(), m.timeline.certain)+sendAhead)
	for len(unsent) > 0 && unsent[0].Count <= m.sent {
		unsent = unsent[1:]
	}
	for plays := range slices.Chunk(unsent, wire.MaxPacketPlays) {
		m.outbox, m.sent = append(m.outbox, wire.Packet{Plays: slices.Clone(plays)}), plays[len(plays)-1].Count
	}
}
