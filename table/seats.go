package table

import "topple/net/wire"

// Holds reports whether the member may play for the seat. The leader holds the bots' seats.
func (s *State) Holds(member wire.MemberID, seat Seat) bool {
	if !seat.valid() || !s.Round.Players[seat].Seated || member == wire.Relay {
		return false
	}
	if s.Round.Players[seat].Level != Human {
		return member == s.Leader
	}
	return member == s.Seats[seat].Member
}

// SeatOf returns where one of a member's local players sits, or NoSeat.
func (s *State) SeatOf(member wire.MemberID, slot uint8) Seat {
	return findSeat(func(seat Seat) bool { return s.sitsIn(member, seat) && s.Seats[seat].Slot == slot })
}

func (s *State) firstSeat(member wire.MemberID) Seat {
	return findSeat(func(seat Seat) bool { return s.sitsIn(member, seat) })
}

// sitsIn is Holds without the bots.
func (s *State) sitsIn(member wire.MemberID, seat Seat) bool {
	return s.Holds(member, seat) && s.Round.Players[seat].Level == Human
}

func findSeat(fits func(Seat) bool) Seat {
	for seat := range Seat(MaxSeats) {
		if fits(seat) {
			return seat
		}
	}
	return NoSeat
}

func (t *Table) followRoster(change wire.Change) {
	if change.Kind == wire.Led {
		t.State.Leader = change.Member
	}
	for seat := range Seat(MaxSeats) {
		if !t.State.sitsIn(change.Member, seat) {
			continue
		}
		switch change.Kind {
		case wire.Away, wire.Back:
			player := t.State.Round.Players[seat]
			player.Away = change.Kind == wire.Away
			t.apply(Input{Kind: InputPlayer, Seat: seat, Player: player})
		case wire.Left, wire.Kicked:
			t.vacate(seat)
		}
	}
}

func (t *Table) sit(member wire.MemberID, slot uint8, name string) {
	seat := t.State.SeatOf(member, slot)
	if seat == NoSeat {
		if seat = t.State.Round.Players.seatForNewcomer(); seat != NoSeat {
			t.vacate(seat)
			t.occupy(seat, Holder{Member: member, Slot: slot}, Player{Name: nameOr(name, seat)})
		}
		return
	}
	player := t.State.Round.Players[seat]
	player.Name = nameOr(name, seat)
	t.apply(Input{Kind: InputPlayer, Seat: seat, Player: player})
}

func (players *Players) emptySeat() Seat {
	return findSeat(func(seat Seat) bool { return !players[seat].Seated })
}

// seatForNewcomer prefers an empty seat, then a bot's, and last that of someone who is away.
func (players *Players) seatForNewcomer() Seat {
	if seat := players.emptySeat(); seat != NoSeat {
		return seat
	}
	if seat := findSeat(func(seat Seat) bool { return players[seat].Level != Human }); seat != NoSeat {
		return seat
	}
	return findSeat(func(seat Seat) bool { return players[seat].Away })
}

func (t *Table) addBot(level Level) {
	if seat := t.State.Round.Players.emptySeat(); seat != NoSeat {
		t.occupy(seat, Holder{}, Player{Name: botNames[seat], Level: level})
	}
}

// occupy fills an empty seat, with a launcher on the side that has fewer.
func (t *Table) occupy(seat Seat, holder Holder, player Player) {
	players := &t.State.Round.Players
	side := Left
	if players.on(Right) < players.on(Left) {
		side = Right
	}
	player.Seated = true
	player.Lane, _ = players.freeLane(side) // the smaller side of a table with an empty seat has one
	t.State.Seats[seat] = holder
	t.apply(Input{Kind: InputPlayer, Seat: seat, Player: player})
	if t.State.Cup.Rounds > 0 {
		t.reload(seat, t.Step()) // or standing up and sitting down would be a way to reload
	}
}

func (t *Table) vacate(seat Seat) {
	t.State.Seats[seat] = Holder{}
	t.State.Cup.forget(seat)
	t.apply(Input{Kind: InputPlayer, Seat: seat})
}

func (t *Table) switchSide(seat Seat) {
	players := &t.State.Round.Players
	player := players[seat]
	if lane, ok := players.freeLane(player.Lane.Side().Other()); ok && player.Seated {
		player.Lane = lane
		t.apply(Input{Kind: InputPlayer, Seat: seat, Player: player})
	}
}

// inLane returns whose launcher a lane is, or NoSeat.
func (players *Players) inLane(lane Lane) Seat {
	return findSeat(func(seat Seat) bool { return players[seat].Seated && players[seat].Lane == lane })
}

// freeLane returns the unused lane nearest the middle on a side.
func (players *Players) freeLane(side Side) (Lane, bool) {
	for lane := Lane(side); lane < MaxSeats; lane += 2 {
		if players.inLane(lane) == NoSeat {
			return lane, true
		}
	}
	return 0, false
}

// seatsWhere returns the taken seats that fit.
func (r *Round) seatsWhere(fits func(Seat) bool) (set SeatSet) {
	for seat := range Seat(MaxSeats) {
		if r.Players[seat].Seated && fits(seat) {
			set.add(seat)
		}
	}
	return set
}

// present returns the seats of those who are not away.
func (r *Round) present() SeatSet {
	return r.seatsWhere(func(seat Seat) bool { return !r.Players[seat].Away })
}

// presentFrom goes round the table from a seat, and returns the first whose player is there, or NoSeat.
func (r *Round) presentFrom(first Seat) Seat {
	present := r.present()
	for i := range Seat(MaxSeats) {
		if seat := (first + i) % MaxSeats; present.Has(seat) {
			return seat
		}
	}
	return NoSeat
}
