package session

import (
	"maps"
	"slices"

	"topple/table"
)

// seats remembers how this member's local players sat down, by slot. A member that was away for so long
// that it lost its place comes back as a newcomer, and seats them again.
type seats map[uint8]table.Move

// Play sends a move. A throw that the rules would not allow now is refused, with the reason.
func (m *Member) Play(move table.Move) error {
	if m.options.Watch {
		return table.ErrNotSeated
	}
	switch state := &m.model.Table().State; {
	case move.Kind == table.MoveSit:
		m.seats[move.Slot] = move
	case move.Kind == table.MoveStand && state.Holds(m.id, move.Seat):
		delete(m.seats, state.Seats[move.Seat].Slot)
	}
	if !m.hasWorld() {
		if move.Kind != table.MoveSit {
			m.early = append(m.early, move)
		}
		return nil
	}
	err := m.model.Play(move)
	m.flush()
	return err
}

// takeSeats seats the local players, then makes the moves that were asked for before the Welcome.
func (m *Member) takeSeats() {
	var moves []table.Move
	for _, slot := range slices.Sorted(maps.Keys(m.seats)) {
		moves = append(moves, m.seats[slot])
	}
	for _, move := range append(moves, m.early...) {
		_ = m.Play(move) // only a throw can be refused, and one from before the Welcome should be
	}
	m.early = nil
}
