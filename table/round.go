package table

import (
	"slices"

	"topple/physics"
	"topple/scenes"
)

const (
	countdownSteps = 3 * second
	// settleSteps is the longest that a round waits, once throwing is over, for things to stop falling.
	settleSteps = 5 * second / 2
	// quietSteps without movement mean that nothing more will fall.
	quietSteps = second / 2
)

// mode is what differs between the ways to play. It holds nothing: all state is in the Round.
type mode interface {
	// open readies a round whose towers have just been built.
	open(t *Table)
	// referee runs after each step of play, and calls t.settle when throwing is over.
	referee(t *Table)
	// settled runs when things have stopped falling after that. It ends the round or goes on.
	settled(t *Table)
	// length returns how long play lasts at most, or 0 if there is no limit.
	length(t *Table) physics.Step

	stock(t *Table, seat Seat) Stock
	spend(t *Table, seat Seat, ball scenes.BallKind)
	reload(t *Table, seat Seat) physics.Step
}

func (t *Table) mode() mode {
	switch t.State.Round.Setup.Mode {
	case scenes.Rush:
		return rush{}
	case scenes.Siege:
		return siege{}
	case scenes.Demolition:
		return demolition{}
	}
	return freePlay{}
}

// begin starts a round from nothing but its setup, whose stage is known to load.
func (t *Table) begin(setup Setup) {
	r := &t.State.Round
	*r = Round{Setup: setup, Players: setup.Players, Turn: NoSeat, Balls: r.Balls, Blocks: r.Blocks}
	for seat := range t.State.Seats {
		t.State.Seats[seat].Reload = Reload{}
	}
	t.last.began = true
	t.announce(RoundBegan, NoSeat)
	t.buildTowers()
}

// buildTowers clears the table and stands the scene up.
func (t *Table) buildTowers() {
	r, s := &t.State.Round, t.stage()
	_ = t.World.Reset(s.description) // it was validated when the stage was made
	r.Balls = r.Balls[:0]
	r.Blocks = slices.Grow(r.Blocks[:0], len(s.pieces))[:len(s.pieces)]
	clear(r.Blocks)
	r.Standing = s.standing
	t.enter(Countdown)
	t.mode().open(t)
}

// stepRound steps the world, and applies what follows from that.
func (t *Table) stepRound() {
	r, s := &t.State.Round, t.stage()
	t.World.Advance()
	r.Age++
	t.followImpacts(s)
	t.followBlocks(s)
	t.ageBalls()

	switch over := r.phaseAge() >= t.phaseLength(); {
	case r.Phase == Countdown && over:
		t.enter(Playing)
		t.announce(WaveBegan, NoSeat)
	case r.Phase == Playing:
		t.mode().referee(t)
	case r.Phase == Settling && (over || r.Quiet >= quietSteps && r.phaseAge() >= second):
		t.mode().settled(t)
	}
}

// phaseLength returns how long the round stays in its phase at most, or 0 if there is no limit.
func (t *Table) phaseLength() physics.Step {
	switch r := &t.State.Round; {
	case r.Phase == Countdown && r.Wave == 0:
		return countdownSteps
	case r.Phase == Countdown:
		return second
	case r.Phase == Playing:
		return t.mode().length(t)
	case r.Phase == Settling:
		return settleSteps
	}
	return 0
}

func (t *Table) enter(phase Phase) {
	r := &t.State.Round
	r.Phase, r.Since = phase, r.Age
}

// settle ends the throwing.
func (t *Table) settle() {
	t.enter(Settling)
	t.announce(WaveEnded, NoSeat)
}

// finish ends a round that was played out.
func (t *Table) finish() {
	t.enter(Results)
	t.end(true)
	t.announce(RoundEnded, NoSeat)
}

func (t *Table) end(finished bool) {
	r := &t.State.Round
	t.last.ended = true
	t.last.result = Result{
		Round: t.State.RoundID, Mode: r.Setup.Mode, Scene: r.Setup.Scene, Finished: finished,
		Steps: r.Age, EndedAt: t.Step(), Checksum: t.RoundChecksum(),
		Seated: r.seatsWhere(func(Seat) bool { return true }),
		Scores: r.Scores, Winners: r.Winners, Stars: r.Stars, Throws: r.thrown(),
	}
}
