// Package clip shows replays: at any speed on a stage, as the six seconds around a shot, as a still,
// and as a GIF.
//
// It needs no display and draws through a paint.Batch, so the window and a file get the same pictures.
// Time comes in as seconds, and the same calls give the same frames.
package clip

import (
	"time"

	"topple/game/stage"
	"topple/physics"
	"topple/table"
	"topple/table/replay"
)

const (
	second      physics.Step = physics.StepsPerSecond
	stepSeconds              = 1.0 / physics.StepsPerSecond
	// windUp is how long before its throw a launcher is seen to take aim. A replay holds no aiming, but
	// knows what is coming.
	windUp = second / 2
)

// A Reel is a replay on a stage. Use it from one goroutine at a time.
type Reel struct {
	Player *replay.Player
	Stage  *stage.Stage
	// View is the table as it is shown, and Events is what happened in the latest Play.
	View   table.View
	Events []table.Event

	owed float64 // steps that are due and have not been run
}

// NewReel returns a Reel at a round's start.
func NewReel(round replay.Round) (*Reel, error) {
	player, err := replay.NewPlayer(round)
	if err != nil {
		return nil, err
	}
	r := &Reel{Player: player, Stage: stage.New()}
	r.Stage.Recorded = true
	r.Cut()
	return r, nil
}

// Seek goes to a step at once.
func (r *Reel) Seek(step physics.Step, guide *replay.Guide) {
	r.Player.Seek(step, guide)
	r.Cut()
}

// Cut shows the Player where it now is, with no motion left over from where it was.
func (r *Reel) Cut() {
	r.Events, r.owed = r.Events[:0], 0
	r.Stage.Cut()
	r.show()
}

// Play lets seconds of the round pass, but runs no step from limit on.
func (r *Reel) Play(seconds float64, limit physics.Step) {
	const rounding = 1e-6 // so that one step's seconds always run one step
	r.Events = r.Events[:0]
	for r.owed += seconds / stepSeconds; r.owed >= 1-rounding; r.owed-- {
		if r.Player.Step() < limit {
			r.Player.Advance()
			r.Events = append(r.Events, r.Player.Table.Events()...)
		}
	}
	r.Stage.Advance(time.Duration(seconds * float64(time.Second)))
	r.show()
}

func (r *Reel) show() {
	r.Player.Table.View(&r.View)
	r.Stage.Show(&r.View, r.Events, false)
	var aimed table.SeatSet
	for _, entry := range r.Player.Round().Between(r.View.Step, r.View.Step+windUp) {
		if input := entry.Input(); entry.IsThrow() && !aimed.Has(input.Seat) {
			aimed |= 1 << input.Seat
			r.Stage.Aim(input.Seat, stage.Stance{Aim: input.Aim, Ball: input.Ball, Aiming: true})
		}
	}
}
