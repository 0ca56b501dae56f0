package replay

import (
	"slices"

	"topple/physics"
	"topple/scenes"
	"topple/table"
)

const (
	// An attempt is over when nothing has moved for attemptQuiet, or after attemptSteps.
	attemptQuiet = second / 2
	attemptSteps = 10 * second
)

// Attempt is another try at a shot. The round is as it was up to that throw, with any balls that were
// in the air, and nobody throws after it.
type Attempt struct {
	Shot   Shot
	Points int
	Thrown bool
	Over   bool

	player *Player
	ball   physics.BodyID
}

// Try takes a Player to the moment of a shot, where it must wait until Throw. From then on the Player's
// round is the attempt's; it may be tried again with the same shot and guide.
func (p *Player) Try(shot Shot, guide *Guide) *Attempt {
	p.Seek(shot.Step, guide)
	p.round.Entries = slices.Clip(p.round.Entries[:shot.Entry])
	return &Attempt{Shot: shot, player: p}
}

// Throw makes the throw, which the Player's next step plays.
func (a *Attempt) Throw(aim table.Aim, ball scenes.BallKind) {
	input := table.Input{Kind: table.InputThrow, Seat: a.Shot.Seat, Aim: aim, Ball: ball}
	a.player.round.Entries = append(a.player.round.Entries, EntryOf(a.Shot.Step, input))
	a.Thrown = true
}

// Follow takes in the events of the steps that the Player has run since the last call.
func (a *Attempt) Follow(events []table.Event) {
	if !a.Thrown || a.Over || a.player.Step() == a.Shot.Step {
		return
	}
	for _, event := range events {
		if event.Kind == table.Thrown && event.Seat == a.Shot.Seat {
			a.ball = event.A
		}
	}
	a.Points += PointsOf(a.ball, events)
	round := &a.player.Table.State.Round
	moved := round.Phase == table.Countdown || round.Phase == table.Results
	a.Over = moved || round.Quiet >= attemptQuiet || round.Age >= a.Shot.Step+attemptSteps
}
