package table

import (
	"cmp"

	"topple/physics"
	"topple/scenes"
)

// siege is two teams, each knocking the crowns out of the other's fort.
type siege struct{}

func (siege) open(t *Table) {
	specials := uint8(t.rules().Siege.Specials)
	for _, side := range []Side{Left, Right} {
		t.State.Round.Stocks[side] = Stock{scenes.Wooden: Unlimited, scenes.Iron: specials, scenes.Rubber: specials}
	}
}

// referee names the winners at the moment that play ends, so the first fort to fall has lost even if
// the other follows it.
func (m siege) referee(t *Table) {
	r := &t.State.Round
	if r.phaseAge() == max(seconds(t.rules().Siege.BombsAfter), 1) {
		r.Stocks[Left], r.Stocks[Right] = Stock{scenes.Bomb: Unlimited}, Stock{scenes.Bomb: Unlimited}
		t.announce(BombsOnly, NoSeat)
	}
	crowns := r.Standing.Crowns
	var lead int // of the left side
	switch {
	case r.oneSided():
		lead = r.Players.on(Left) - r.Players.on(Right)
	case crowns[Left] == 0 || crowns[Right] == 0 || r.phaseAge() >= m.length(t):
		lead = cmp.Or(crowns[Left]-crowns[Right], r.teamScore(Left)-r.teamScore(Right))
	default:
		return
	}
	switch {
	case lead > 0:
		r.Winners = r.team(Left)
	case lead < 0:
		r.Winners = r.team(Right)
	}
	t.settle()
}

func (siege) settled(t *Table) { t.finish() }

func (siege) length(t *Table) physics.Step { return seconds(t.rules().Siege.Length) }

func (siege) stock(t *Table, seat Seat) Stock {
	r := &t.State.Round
	return r.Stocks[r.Players[seat].Lane.Side()]
}

func (siege) spend(t *Table, seat Seat, ball scenes.BallKind) {
	r := &t.State.Round
	r.Stocks[r.Players[seat].Lane.Side()].take(ball)
}

// reload slows the larger team until both fire equally often. Those who are away do not count.
func (siege) reload(t *Table, seat Seat) physics.Step {
	r := &t.State.Round
	side := r.Players[seat].Lane.Side()
	ours, theirs := max((r.team(side)&r.present()).Count(), 1), max((r.team(side.Other())&r.present()).Count(), 1)
	return seconds(t.rules().Siege.Reload) * physics.Step(ours) / physics.Step(min(ours, theirs))
}

func (r *Round) team(side Side) SeatSet {
	return r.seatsWhere(func(seat Seat) bool { return r.Players[seat].Lane.Side() == side })
}

// oneSided reports whether a team has no players.
func (r *Round) oneSided() bool { return r.team(Left) == 0 || r.team(Right) == 0 }

// teamScore returns the points of everyone on a side.
func (r *Round) teamScore(side Side) (total int) {
	team := r.team(side)
	for seat := range Seat(MaxSeats) {
		if team.Has(seat) {
			total += int(r.Scores[seat])
		}
	}
	return total
}

// sideOf returns the side whose fort a team's bodies make up.
func sideOf(team scenes.Team) (side Side, inFort bool) {
	if team == scenes.RightTeam {
		return Right, true
	}
	return Left, team == scenes.LeftTeam
}

// ownFort reports whether a piece is one that the seat defends: its balls and bombs pass through it.
func (t *Table) ownFort(seat Seat, p piece) bool {
	r := &t.State.Round
	side, inFort := sideOf(p.team)
	return r.Setup.Mode == scenes.Siege && inFort && side == r.Players[seat].Lane.Side()
}

// A side's fort and its balls share a category, which only its balls ignore. Category 1 is all the rest.
func category(side Side) uint32 { return 2 << side }

func ballFilter(side Side) physics.Filter {
	return physics.Filter{Category: category(side), Mask: ^category(side)}
}

func fortFilter(team scenes.Team) physics.Filter {
	if side, inFort := sideOf(team); inFort {
		return physics.Filter{Category: category(side)}
	}
	return physics.Filter{}
}
