package table

import (
	"cmp"
	"slices"

	"topple/net/wire"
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

// start asks for the round that a Start move names, if there is such a round.
func (t *Table) start(member wire.MemberID, move Move) {
	setup := Setup{Mode: move.Mode, Scene: move.Text, Players: t.State.Round.Players}
	varied := move.Hash == 0 && move.Text == ""
	if move.Hash != 0 {
		setup.Custom = t.State.takeUpload(member, move.Hash)
	} else if varied {
		setup.Scene = t.pickScene(move.Mode)
	}
	if _, err := t.stageFor(&setup); err == nil {
		t.startCup(setup, varied)
	}
}

// pickScene goes through a cup's scenes in order, so that the next cup has others.
func (t *Table) pickScene(mode scenes.Mode) string {
	list := scenes.MadeFor(mode)
	switch {
	case mode == scenes.Free || len(list) == 0:
		return defaultScene
	case mode == scenes.Demolition:
		return list[0].Name
	}
	return list[t.State.RoundID%RoundID(len(list))].Name
}

// startCup asks for the first round of a cup, or for the one round of a mode that has no cups.
func (t *Table) startCup(setup Setup, varied bool) {
	rounds := map[scenes.Mode]int{scenes.Rush: rushRounds, scenes.Siege: siegeRounds}[setup.Mode]
	if rounds > 0 && t.State.Round.Players.Count() == 1 {
		t.addBot(Normal)
	}
	t.next = &nextRound{setup: setup, cup: Cup{Rounds: rounds, Varied: varied && rounds > 0}}
}

func (t *Table) repeatRound() {
	if t.next == nil { // a Start in the same step outranks it
		t.next = &nextRound{setup: t.State.Round.Setup}
	}
}

// nextRound is a round that has been asked for, with the cup that it is part of.
type nextRound struct {
	setup Setup
	cup   Cup
}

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
		t.next = &nextRound{setup: Setup{Scene: defaultScene}}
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

// replaceRound ends the current round, if it still runs, and begins the one that was asked for.
func (t *Table) replaceRound() {
	s, next := &t.State, t.next
	t.next = nil
	if s.Round.Phase != Results {
		t.end(false)
	}
	setup := next.setup
	setup.Players = next.cup.lineUp(&s.Round, setup.Mode)
	if next.cup.Varied {
		setup.Scene = t.pickScene(setup.Mode)
	}
	s.Cup = next.cup
	s.RoundID++
	t.begin(setup)
}

// lineUp returns the players of the round that follows r. Siege keeps the sides that they chose, unless
// one is empty.
//
// After every round of Rush, a cup's last too, everyone moves on by one launcher. Some launchers are
// better than others, and five rounds cannot share them evenly, so the next cup makes up for it.
func (c *Cup) lineUp(r *Round, mode scenes.Mode) Players {
	players := r.Players
	switch {
	case r.Setup.Mode == scenes.Rush:
		players.deal(1)
	case mode == scenes.Rush, mode == scenes.Siege && r.oneSided():
		players.deal(0)
	}
	var trailing SeatSet
	switch {
	case mode == scenes.Rush:
		trailing = r.lowest(&c.Points)
	case mode == scenes.Demolition && r.Turn != NoSeat:
		next := r.presentFrom(r.Turn)
		trailing = r.seatsWhere(func(seat Seat) bool { return seat == next })
	}
	for seat := range Seat(MaxSeats) {
		players[seat].Trailing = trailing.Has(seat)
	}
	return players
}

// deal closes the gaps between the players' lanes, which evens the sides, and moves everyone on by so
// many lanes.
func (players *Players) deal(onward int) {
	before, count := *players, players.Count()
	for lane := range Lane(MaxSeats) {
		if seat := before.inLane(lane); seat != NoSeat {
			players[seat].Lane = Lane(onward % count)
			onward++
		}
	}
}

// Placing is a player's line in the standings.
type Placing struct {
	Seat   Seat
	Place  int // from 1; those who are level share one
	Points int // the cup's points in Rush, the team's wins in Siege, and the score in other modes
	Total  int // the sum of their scores in the cup's finished rounds
}

// appendStandings lists the players from first to last.
func (s *State) appendStandings(list []Placing) []Placing {
	r := &s.Round
	for seat := range Seat(MaxSeats) {
		if !r.Players[seat].Seated {
			continue
		}
		line := Placing{Seat: seat, Points: int(r.Scores[seat]), Total: int(s.Cup.Totals[seat])}
		switch r.Setup.Mode {
		case scenes.Rush:
			line.Points = int(s.Cup.Points[seat])
		case scenes.Siege:
			line.Points = s.Cup.Wins[r.Players[seat].Lane.Side()]
		}
		list = append(list, line)
	}
	slices.SortStableFunc(list, func(a, b Placing) int { return cmp.Or(b.Points-a.Points, b.Total-a.Total) })
	for i := range list {
		list[i].Place = i + 1
		// A team shares its place, whoever in it scored most.
		if i > 0 && list[i].Points == list[i-1].Points && (list[i].Total == list[i-1].Total || r.Setup.Mode == scenes.Siege) {
			list[i].Place = list[i-1].Place
		}
	}
	return list
}
