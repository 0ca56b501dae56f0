package screens

import (
	"time"

	"topple/physics"
	"topple/table"
)

const stepSeconds = 1.0 / physics.StepsPerSecond

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// A rehearsal plays rounds on the window's own time, with no session: for the title, and for Test.
type rehearsal struct {
	table  *table.Table
	rounds table.RoundID // begun so far, by which the stage and the sound tell them apart
	view   table.View
	events []table.Event // of the last advance
	owed   float64       // seconds that have passed and not been stepped
}

func (r *rehearsal) begin(round *table.Table) {
	r.table = round
	r.rounds++
	r.look()
}

// advance takes the steps that are due after dt seconds, and asks before each what is thrown.
func (r *rehearsal) advance(dt float64, throws func() []table.Input) {
	r.events = r.events[:0]
	for r.owed += dt; r.owed >= stepSeconds; r.owed -= stepSeconds {
		r.table.Feed(throws()...)
		for _, event := range r.table.Events() {
			event.Round = r.rounds
			r.events = append(r.events, event)
		}
	}
	r.look()
}

func (r *rehearsal) look() {
	r.table.View(&r.view)
	r.view.Round = r.rounds
}
