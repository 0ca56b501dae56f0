package table

import (
	"errors"
	"fmt"

	"topple/scenes"
)

// InputKind says what an input does.
type InputKind uint8

// The kinds of input.
const (
	InputThrow  InputKind = iota // the seat throws Ball along Aim
	InputPlayer                  // the seat's player becomes Player: one joins, leaves, is away, back or renamed
)

// Input is something that happens to a round from outside. It is a play as a replay holds it: with
// no member, count or scheduled step.
type Input struct {
	Kind   InputKind
	Seat   Seat
	Aim    Aim
	Ball   scenes.BallKind
	Player Player
}

func (players *Players) validate() error {
	var taken [MaxSeats]bool
	for seat, player := range players {
		if err := player.validate(); err != nil {
			return fmt.Errorf("seat %d: %w", seat+1, err)
		}
		if player.Seated && taken[player.Lane] {
			return fmt.Errorf("seat %d: another player has its launcher", seat+1)
		}
		taken[player.Lane] = taken[player.Lane] || player.Seated
	}
	return nil
}

func (p Player) validate() error {
	switch {
	case !p.Seated && p != Player{}:
		return errors.New("it is empty, but describes a player")
	case p.Lane >= MaxSeats || p.Level > Hard:
		return errors.New("its launcher or its bot's level does not exist")
	case len(p.Name) > MaxNameBytes || p.Name != CleanName(p.Name):
		return fmt.Errorf("its name is not one line of at most %d bytes", MaxNameBytes)
	}
	return nil
}
