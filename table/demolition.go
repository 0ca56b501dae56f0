package table

import (
	"topple/physics"
	"topple/scenes"
)

const (
	maxStars = 3
	// lastBallSteps is the longest that a level waits after its last ball, since a pendulum never rests.
	lastBallSteps = 8 * second
)

// demolition is a puzzle that everyone solves together, in turn, from one stock of balls.
type demolition struct{}

// open gives the first turn to whoever was next in the round before. Most levels take fewer throws than
// a full table has players, so otherwise the last seats would never throw.
func (m demolition) open(t *Table) {
	t.enter(Playing)
	first := findSeat(func(seat Seat) bool { return t.State.Round.Players[seat].Trailing })
	m.giveTurn(t, max(first, 0))
}

func (m demolition) referee(t *Table) {
	r := &t.State.Round
	spent := len(m.queue(t)) == 0
	switch {
	case r.Standing.Gold == 0:
		t.settle()
	case spent && (r.Quiet >= quietSteps || r.Age-r.LastThrow >= lastBallSteps):
		t.finish()
	case !spent && (!r.present().Has(r.Turn) || m.turnLeft(t) < 0):
		m.passTurn(t)
	}
}

// settled gives three stars at par, two for one more throw, and one for any more. Each penalty block
// that fell costs a star, but a cleared level keeps one.
func (demolition) settled(t *Table) {
	r := &t.State.Round
	overPar := max(r.thrown()-t.Scene().Par, 0)
	r.Stars = max(maxStars-overPar-r.Penalties, 1)
	r.Winners = r.seatsWhere(func(Seat) bool { return true })
	t.finish()
}

func (m demolition) passTurn(t *Table) { m.giveTurn(t, t.State.Round.Turn+1) }

// giveTurn starts the turn of a seat, or of the next whose player is there, if anyone is.
func (demolition) giveTurn(t *Table, seat Seat) {
	r := &t.State.Round
	was := r.Turn
	r.Turn, r.TurnSince = r.presentFrom(seat), r.Age
	if r.Turn != was && r.Turn != NoSeat {
		t.announce(TurnBegan, r.Turn)
	}
}

// turnLeft returns the time until the turn passes by itself. A lone player's just starts again.
func (demolition) turnLeft(t *Table) physics.Step {
	r := &t.State.Round
	return r.TurnSince + seconds(t.rules().Demolition.Turn) - r.Age
}

// queue returns the balls still to be thrown, in order.
func (demolition) queue(t *Table) []scenes.BallKind {
	stock := t.Scene().Stock
	return stock[min(t.State.Round.thrown(), len(stock)):]
}

func (demolition) length(*Table) physics.Step { return 0 }

func (m demolition) stock(t *Table, _ Seat) (next Stock) {
	if queue := m.queue(t); len(queue) > 0 {
		next[queue[0]] = 1
	}
	return next
}

func (m demolition) spend(t *Table, _ Seat, _ scenes.BallKind) { m.passTurn(t) }

func (demolition) reload(t *Table, _ Seat) physics.Step { return seconds(t.rules().Demolition.Reload) }
