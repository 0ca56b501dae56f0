package bot

import (
	"slices"

	"topple/physics"
	"topple/table"
)

// reaction is how long after looking a bot's throw is made, as it would be in a live game.
const reaction physics.Step = 4

// Match is bots playing one round by themselves, with no network and no clock.
type Match struct {
	Table *table.Table

	players []contestant
}

type contestant struct {
	Bot
	lag   physics.Step
	known *table.Table    // the table as it was lag steps ago, if it lags
	since [][]table.Input // each step's inputs since then
	throw table.Input
	at    physics.Step // when it makes that throw, or 0 if it has none in mind
}

// NewMatch starts a round. A seat with no bot never throws.
func NewMatch(setup table.Setup, bots ...Bot) (*Match, error) {
	t, err := table.NewRound(setup)
	if err != nil {
		return nil, err
	}
	m := &Match{Table: t}
	for _, b := range bots {
		m.players = append(m.players, contestant{Bot: b})
	}
	return m, nil
}

// Delay makes a seat's bot learn of the others' throws so many steps late, as a distant player does.
func (m *Match) Delay(seat table.Seat, lag physics.Step) {
	for i := range m.players {
		if c := &m.players[i]; c.seat == seat {
			c.lag, c.known, c.since = lag, m.Table.Clone(), nil
		}
	}
}

// Advance plays one step, and reports whether the round goes on.
func (m *Match) Advance() bool {
	t := m.Table
	var inputs []table.Input
	for i := range m.players {
		switch c := &m.players[i]; {
		case c.at == 0 && c.Due(t):
			if move := c.Think(c.sees(t)); move.Kind == table.MoveThrow {
				c.throw = table.Input{Kind: table.InputThrow, Seat: c.seat, Aim: move.Aim, Ball: move.Ball}
				c.at = t.Step() + reaction
			}
		case c.at != 0 && c.at == t.Step():
			inputs, c.at = append(inputs, c.throw), 0
		}
	}
	t.Feed(inputs...)
	for i := range m.players {
		m.players[i].hear(inputs)
	}
	return t.State.Round.Phase != table.Results
}

func (c *contestant) hear(inputs []table.Input) {
	if c.known == nil {
		return
	}
	if c.since = append(c.since, inputs); len(c.since) > int(c.lag) {
		c.known.Feed(c.since[0]...)
		c.since = c.since[1:]
	}
}

// sees returns what the bot's own computer would predict: the present, without the throws that have
// yet to reach it.
func (c *contestant) sees(t *table.Table) *table.Table {
	if c.known == nil {
		return t
	}
	predicted := c.known.Clone()
	for _, inputs := range c.since {
		predicted.Feed(slices.DeleteFunc(slices.Clone(inputs), func(in table.Input) bool { return in.Seat != c.seat })...)
	}
	return predicted
}
