package replay

import (
	"fmt"

	"topple/physics"
	"topple/table"
)

// Player runs a table through a round, a step at a time. It checks nothing: a Survey does.
type Player struct {
	Table *table.Table

	round  Round
	next   int // the first entry that has yet to be fed
	inputs []table.Input
}

// NewPlayer returns a Player at a round's start, or says why its scene or players cannot be used.
func NewPlayer(round Round) (*Player, error) {
	t, err := table.NewRound(round.Setup)
	if err != nil {
		return nil, fmt.Errorf("the replay cannot be played: %w", err)
	}
	return &Player{Table: t, round: round}, nil
}

// Step returns the step that the next Advance runs.
func (p *Player) Step() physics.Step { return p.Table.Step() }

// Round returns what the Player plays.
func (p *Player) Round() Round { return p.round }

// Advance runs one step. Past the end, the world goes on with no more entries.
func (p *Player) Advance() {
	p.inputs = p.inputs[:0]
	for entries := p.round.Entries; p.next < len(entries) && entries[p.next].Step == p.Step(); p.next++ {
		p.inputs = append(p.inputs, entries[p.next].Input())
	}
	p.Table.Feed(p.inputs...)
}

// Seek goes to a step, by the quickest way that a guide to the round knows. It is quick wherever the
// guide has reached.
func (p *Player) Seek(step physics.Step, guide *Guide) {
	step = min(max(step, 0), p.round.End().Step)
	if stop := guide.stopBefore(step); step < p.Step() || stop.Step() > p.Step() {
		p.Table.CopyFrom(stop)
		p.next = p.round.EntryAt(p.Step())
	}
	for p.Step() < step {
		p.Advance()
	}
}
