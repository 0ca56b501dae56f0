package table

import (
	"math"

	"topple/scenes"
)

// Stock counts balls by kind.
type Stock [scenes.Bomb + 1]uint8

// Unlimited, in a Stock, is a kind that never runs out.
const Unlimited = math.MaxUint8

// Empty reports whether there is nothing to throw.
func (s Stock) Empty() bool { return s == Stock{} }

// Pick returns the ball that is thrown when one of a kind is asked for. A special that is not there
// gives way to another special if there is one, since a late score can change which a player has.
func (s Stock) Pick(wanted scenes.BallKind) scenes.BallKind {
	for i := range scenes.BallKind(len(s)) {
		if kind := (wanted + i) % scenes.BallKind(len(s)); s[kind] > 0 && (kind != scenes.Wooden || i == 0) {
			return kind
		}
	}
	return scenes.Wooden
}

func (s *Stock) take(kind scenes.BallKind) {
	if s[kind] != Unlimited && s[kind] > 0 {
		s[kind]--
	}
}

// Stock returns the balls that a seat can choose from for its next throw.
func (t *Table) Stock(seat Seat) Stock {
	if !seat.valid() {
		return Stock{}
	}
	return t.mode().stock(t, seat)
}
