package table

import (
	"topple/physics"
	"topple/scenes"
)

const (
	rushRounds  = 5
	siegeRounds = 3

	// resultsSteps, with the next countdown, keeps a cup's rounds under 10 s apart.
	resultsSteps = 13 * second / 2
	// podiumSteps is how long the leader has to ask for a rematch before the lobby returns.
	podiumSteps = 20 * second
)

// Cup is a series of rounds: five of Rush, or the best of three Sieges. Other modes have the zero Cup.
type Cup struct {
	Rounds int  // at most
	Played int  // rounds finished
	Varied bool // whether each round takes a new scene
	Over   bool // whether the podium is up

	Points [MaxSeats]int32 // in Rush, one for each player outscored in each round
	Totals [MaxSeats]int32 // the sum of the rounds' scores, which breaks ties
	Wins   [2]int          // in Siege, by side
}

func (c *Cup) forget(seat Seat) { c.Points[seat], c.Totals[seat] = 0, 0 }

// stepCup counts a round that has just finished, and moves on from results that have had their time.
func (t *Table) stepCup() {
	s := &t.State
	if result, ended := t.Ended(); ended {
		copy(s.Results[1:], s.Results[:])
		s.Results[0] = result
		s.Cup.count(&s.Round)
	}
	deserted := s.Round.Setup.Mode != scenes.Free && s.Round.Players.Count() == 0
	switch due := s.Cup.Rounds > 0 && s.Round.Phase == Results && t.cupWait() <= 0; {
	case t.next != nil:
	case deserted || due && s.Cup.Over:
		t.next = &nextRound{setup: Setup{Scene: scenes.DefaultName}}
	case due && s.Cup.decided(&s.Round):
		s.Cup.Over = true
		t.announce(CupEnded, NoSeat)
	case due:
		t.next = &nextRound{setup: s.Round.Setup, cup: s.Cup}
	}
}

// cupWait returns how much longer the results or the podium stay up.
func (t *Table) cupWait() physics.Step {
	wait := resultsSteps - t.State.Round.phaseAge()
	if t.State.Cup.Over {
		wait += podiumSteps
	}
	return wait
}

func (c *Cup) count(r *Round) {
	if c.Rounds == 0 {
		return
	}
	c.Played++
	for seat := range Seat(MaxSeats) {
		if r.Players[seat].Seated {
			c.Points[seat] += int32(r.outscored(&r.Scores, seat))
			c.Totals[seat] += r.Scores[seat]
		}
	}
	for _, side := range []Side{Left, Right} {
		if r.Setup.Mode == scenes.Siege && r.Winners&r.team(side) != 0 {
			c.Wins[side]++
		}
	}
}

// decided reports whether another round would be pointless, or would lack players.
func (c *Cup) decided(r *Round) bool {
	if r.Setup.Mode == scenes.Siege && r.oneSided() {
		return true
	}
	return c.Played >= c.Rounds || max(c.Wins[Left], c.Wins[Right]) > c.Rounds/2 || r.Players.Count() < 2
}
