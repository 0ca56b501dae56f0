package table

import (
	"errors"
	"fmt"

	"topple/physics"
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

// NewRound returns a table at step 0 of a round, to be played with Feed. It trusts nothing in setup.
func NewRound(setup Setup) (*Table, error) {
	if err := setup.Players.validate(); err != nil {
		return nil, err
	}
	t := &Table{World: physics.NewWorld(0)}
	if _, err := t.stageFor(&setup); err != nil {
		return nil, err
	}
	t.begin(setup)
	return t, nil
}

// SetupFor returns the setup of a round on any scene, with a player in each of the first seats.
func SetupFor(mode scenes.Mode, scene *scenes.Scene, players int) Setup {
	setup := Setup{Mode: mode, Scene: scene.Name}
	if builtin, _ := scenes.Builtin(scene.Name); builtin != scene {
		setup.Scene, setup.Custom = "", pack(scene)
	}
	for seat := range Seat(min(players, MaxSeats)) {
		setup.Players[seat] = Player{Seated: true, Name: nameOr("", seat), Lane: Lane(seat)}
	}
	return setup
}

// Feed is Advance for one round by itself: it takes in inputs and steps once, and no other round ever
// follows. Given a live table's Inputs, it reaches that table's RoundChecksum at every step.
//
// It ignores an input that the round's rules refuse. It cannot judge reloads, which depend on
// scheduled steps, so a caller that makes up its own throws asks CanThrow first.
func (t *Table) Feed(inputs ...Input) {
	t.forget()
	for _, input := range inputs {
		if t.apply(input) && input.Kind == InputThrow {
			t.reload(input.Seat, t.Step())
		}
	}
	t.stepRound()
}

// apply is the only way into a round. It reports whether the input had any effect.
func (t *Table) apply(input Input) bool {
	if !input.Seat.valid() {
		return false
	}
	applied := false
	switch input.Kind {
	case InputThrow:
		input.Ball, applied = t.throw(input.Seat, input.Aim, input.Ball)
	case InputPlayer:
		applied = t.changePlayer(input.Seat, input.Player)
	}
	if applied && t.State.Round.Phase != Results {
		t.last.inputs = append(t.last.inputs, input)
	}
	return applied
}

func (t *Table) changePlayer(seat Seat, player Player) bool {
	r := &t.State.Round
	was, players := r.Players[seat], r.Players
	players[seat] = player
	if player == was || players.validate() != nil {
		return false
	}
	r.Players = players
	if player.Seated != was.Seated {
		r.Scores[seat] = 0
		r.Winners &^= 1 << seat
		kind := PlayerJoined
		if was.Seated {
			kind = PlayerLeft
		}
		t.announce(kind, seat)
	}
	return true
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
