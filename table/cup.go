package table

import ()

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

// nextRound is a round that has been asked for, with the cup that it is part of.
type nextRound struct {
	setup Setup
	cup   Cup
}

// Placing is a player's line in the standings.
type Placing struct {
	Seat   Seat
	Place  int // from 1; those who are level share one
	Points int // the cup's points in Rush, the team's wins in Siege, and the score in other modes
	Total  int // the sum of their scores in the cup's finished rounds
}
