package replaytest

import (
	"topple/net/wire"
	"topple/table"
)

// Script makes a table's record, by having its one member play at a live table.
type Script struct {
	Table *table.Table
	Plays []wire.Play

	member wire.MemberID
}

// NewScript opens a table, which the member leads and sits at from its first step.
func NewScript(member wire.MemberID) *Script {
	return &Script{Table: table.New(0), member: member, Plays: []wire.Play{
		{Member: wire.Relay, Body: wire.Change{Kind: wire.Led, Member: member}.Encode()},
		{Member: member, Body: table.Sit(0, "Ann").Encode(0)},
	}}
}

// Step returns the step that the table waits at.
func (s *Script) Step() wire.Step { return wire.Step(s.Table.Step()) }

// Until runs the table to a step.
func (s *Script) Until(step wire.Step) *Script {
	for s.Step() < step {
		_, plays := wire.SplitPlays(s.Plays, s.Step())
		s.Table.Advance(plays)
	}
	return s
}

// Play makes a move at the present step, and runs that step.
func (s *Script) Play(move table.Move) *Script {
	s.Plays = append(s.Plays, wire.Play{Step: s.Step(), Member: s.member, Body: move.Encode(s.Table.Step())})
	return s.Until(s.Step() + 1)
}

// Throw plays a throw at a block.
func (s *Script) Throw() *Script {
	input := ThrowAtABlock(s.Table, 0, 0)
	return s.Play(table.Throw(0, s.Table.State.RoundID, input.Aim, input.Ball))
}

// Rebuild plays a Rebuild.
func (s *Script) Rebuild() *Script { return s.Play(table.Rebuild(s.Table.State.RoundID)) }

// Start returns what would welcome a newcomer at the present step.
func (s *Script) Start() wire.Start {
	return wire.Start{Step: s.Step(), Sum: s.Table.Checksum(), Snapshot: s.Table.Encode()}
}
