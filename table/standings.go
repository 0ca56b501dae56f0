package table

import (
	"cmp"
	"slices"

	"topple/scenes"
)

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

// outscored returns how many players have fewer points than the seat.
func (r *Round) outscored(points *[MaxSeats]int32, seat Seat) int {
	return r.seatsWhere(func(other Seat) bool { return points[other] < points[seat] }).Count()
}

// highest returns the players whom nobody outscores.
func (r *Round) highest(points *[MaxSeats]int32) SeatSet {
	return r.seatsWhere(func(seat Seat) bool {
		return r.seatsWhere(func(other Seat) bool { return points[other] > points[seat] }) == 0
	})
}

// lowest returns the players in last place, which nobody is while all are level.
func (r *Round) lowest(points *[MaxSeats]int32) SeatSet {
	return r.seatsWhere(func(seat Seat) bool { return r.outscored(points, seat) == 0 }) &^ r.highest(points)
}
