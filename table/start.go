package table

import (
	"topple/net/wire"
	"topple/scenes"
)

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
	switch mode {
	case scenes.Free:
		return scenes.DefaultName
	case scenes.Demolition:
		return scenes.Ladder()[0].Name
	}
	list := scenes.MadeFor(mode)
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
