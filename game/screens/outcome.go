package screens

import (
	"slices"
	"strconv"

	"topple/scenes"
	"topple/table"
)

// An outcome is the table as it stood when a round or a cup had ended for certain. Results are drawn
// from this copy, so that those who come or go meanwhile do not change who won.
type outcome struct {
	table.View
	mine table.SeatSet
}

func (t *tableScreen) outcome() *outcome {
	o := &outcome{mine: t.mine()}
	o.CopyFrom(&t.frame.View)
	return o
}

// stillAt reports whether the table has not moved on from an outcome, nor been reopened from before it.
func (t *tableScreen) stillAt(o *outcome) bool {
	return t.resultIsIn() && t.frame.View.Round == o.Round
}

// verdict says who has won something.
func (o *outcome) verdict(prize string) string {
	winners := o.Victors()
	var first *table.SeatView
	won, sides := 0, [2]bool{}
	for _, place := range slices.Backward(o.Standings) {
		if winners.Has(place.Seat) {
			first = &o.Seats[place.Seat]
			won, sides[first.Lane.Side()] = won+1, true
		}
	}
	switch siege := o.Mode == scenes.Siege; {
	case first == nil && winners != 0:
		return "The winner has left"
	case first == nil || siege && sides[table.Left] && sides[table.Right] || !siege && won > 1 && won == len(o.Standings):
		return "A draw"
	case won == 1 && winners == o.mine:
		return "You win " + prize + "!"
	case won == 1:
		return first.Name + " wins " + prize
	case !siege:
		return "A shared win"
	case o.mine != 0 && winners&o.mine == o.mine:
		return "Your side wins " + prize + "!"
	}
	return sideNames[first.Lane.Side()] + " wins " + prize
}

// heading is what stands over a round's results.
func (o *outcome) heading() (title, note string) {
	if o.Mode == scenes.Demolition {
		return [...]string{"Out of balls", "Cleared", "Well cleared!", "Perfect!"}[o.Stars], levelTitle(o.Scene)
	}
	note = roundTitle(o.Cup.Played, &o.View)
	if o.Mode == scenes.Siege { // crowns decide it, and the scores beside them do not
		note += " · " + o.siegeScore()
	}
	return o.verdict("the round"), note
}

func (o *outcome) siegeScore() string {
	var manned [2]bool
	for _, place := range o.Standings {
		manned[o.Seats[place.Seat].Lane.Side()] = true
	}
	left, right := o.Standing.Crowns[table.Left], o.Standing.Crowns[table.Right]
	switch {
	case !manned[table.Left] || !manned[table.Right]:
		return "the other side has gone"
	case left == right:
		return count(left, "crown") + " each"
	}
	return count(max(left, right), "crown") + " to " + strconv.Itoa(min(left, right))
}

// rank is a player's place. Of two teams, the one that is not first is second, however large the other.
func (o *outcome) rank(place table.Placing) int {
	if o.Mode == scenes.Siege {
		return min(place.Place, 2)
	}
	return place.Place
}
