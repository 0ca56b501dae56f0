package throwing

import (
	"iter"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/net/wire"
	"topple/scenes"
	"topple/table"
)

// A Sofa is the players at one computer.
//
// The first player sits in slot 0, and may use any device. Once they have thrown with one, any other
// can take a seat of its own in Free play, in the slot after its number. The table's View says who
// sits where, so there is nothing here to put right after a rollback or a reconnect.
type Sofa struct {
	// Name is the first player's.
	Name string

	hands   [1 + input.DeviceCount]Hand
	first   input.Device // that the first player last threw with
	claimed bool         // whether they have thrown at all
	moves   []table.Move
}

// NewSofa returns a sofa whose first player has a name, and a device in hand.
func NewSofa(name string, device input.Device) Sofa {
	s := Sofa{Name: name}
	s.hands[0].Device = device
	return s
}

func slotOf(d input.Device) uint8 { return uint8(d) + 1 }

// DeviceIn returns the device of the player in a slot.
func (s *Sofa) DeviceIn(slot uint8) input.Device {
	if slot == 0 || int(slot) >= len(s.hands) {
		return s.hands[0].Device
	}
	return input.Device(slot - 1)
}

// Hands gives the seat and the hand of each player who sits, from the first.
func (s *Sofa) Hands(view *table.View, me wire.MemberID) iter.Seq2[table.Seat, *Hand] {
	return func(yield func(table.Seat, *Hand) bool) {
		for slot := range s.hands {
			if seat := view.SeatOf(me, uint8(slot)); seat != table.NoSeat && !yield(seat, &s.hands[slot]) {
				return
			}
		}
	}
}

// Cancel lets go of every pull, and reports whether there was one.
func (s *Sofa) Cancel() (pulling bool) {
	for i := range s.hands {
		pulling = s.hands[i].Cancel() || pulling
	}
	return pulling
}

// Update returns the moves that the players made in this frame, good until the next, and why a
// throw was refused if one was.
func (s *Sofa) Update(m Moment, me wire.MemberID) (moves []table.Move, refusal error) {
	s.moves = s.moves[:0]
	var devices [len(s.hands)]Devices
	for d := range input.DeviceCount {
		if slot, plays := s.place(d, m, me); plays {
			devices[slot] |= 1 << d
		}
	}
	for seat, hand := range s.Hands(m.View, me) {
		slot := m.View.Seats[seat].Slot
		throw, refused := hand.Update(m, seat, devices[slot])
		if refused != nil {
			refusal = refused
		}
		if throw {
			s.moves = append(s.moves, table.Throw(seat, m.View.Round, hand.Aim(), hand.Ball))
		}
		// One throw by key does not stop a mouse player from handing the keyboard to a friend.
		if byKey := s.claimed && s.first == input.Mouse && hand.Device == input.Keyboard; throw && slot == 0 && !byKey {
			s.first, s.claimed = hand.Device, true
		}
	}
	return s.moves, refusal
}

// place returns the slot that a device plays for in this frame, if any, and seats or unseats it.
func (s *Sofa) place(d input.Device, m Moment, me wire.MemberID) (slot uint8, plays bool) {
	// In a match an unplugged pad keeps its seat, and its score, while its batteries are changed.
	free, own := m.View.Mode == scenes.Free, m.View.SeatOf(me, slotOf(d))
	switch wantsSeat := asksForSeat(d, m); {
	case own != table.NoSeat && free && unplugged(d, m.Input):
		s.moves = append(s.moves, table.Stand(own))
	case own != table.NoSeat:
		s.hands[slotOf(d)].Device = d
		return slotOf(d), true
	case wantsSeat && m.View.SeatOf(me, 0) == table.NoSeat:
		s.moves = append(s.moves, table.Sit(0, s.Name))
		s.claimed = false
	case !free || !s.claimed || d == s.first || unplugged(s.first, m.Input):
		return 0, true
	case wantsSeat && (d != input.Mouse || s.first.IsPad()):
		s.moves = append(s.moves, table.Sit(slotOf(d), ""))
	default: // mouse and keyboard are one player's until Enter parts them
		return 0, !d.IsPad() && !s.first.IsPad()
	}
	return 0, false
}

func asksForSeat(d input.Device, m Moment) bool {
	switch d {
	case input.Mouse:
		return m.Input.Left.Pressed && !m.Covered
	case input.Keyboard:
		return m.Input.Key(ebiten.KeyEnter).Pressed && !m.Input.Alt()
	}
	return m.Input.Pads[d-input.FirstPad].Buttons[input.PadA].Pressed
}

func unplugged(d input.Device, in *input.Input) bool {
	return d.IsPad() && !in.Pads[d-input.FirstPad].Connected
}

// HasSparePad reports whether a gamepad is plugged in that could take a seat of its own.
func (s *Sofa) HasSparePad(in *input.Input, view *table.View, me wire.MemberID) bool {
	for d := input.FirstPad; d < input.DeviceCount; d++ {
		if s.claimed && d != s.first && !unplugged(d, in) && view.SeatOf(me, slotOf(d)) == table.NoSeat {
			return true
		}
	}
	return false
}
