// Package table is the rules of the game: seats, plays, modes and scores.
//
// A Table is a State and a physics world, and nothing else: whatever more it holds is a cache of
// what follows from State, or scratch space. So a stop is State.CopyFrom and World.Keep, and a
// rollback is State.CopyFrom and World.Rewind.
//
// The rules have two layers. The outer one knows members: it judges their plays, and runs cups. What
// it accepts becomes Inputs to the inner one, the Round, which knows only seats. A round depends on
// nothing but its Setup and its inputs, so NewRound and Feed play it again exactly. A round begins
// and ends only between steps, so each step and each input belongs to one round.
//
// Every computer gets the same bits from the same plays. An illegal play does nothing, and no play
// causes a panic. Nothing here reads a clock, starts a goroutine or does I/O. A Table is for one
// goroutine at a time.
package table

import (
	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

// RulesVersion changes whenever the same replay would give different results. A change that touches
// only live tables, such as a new built-in scene, takes a new wire.ProtocolVersion instead.
const RulesVersion = 1

// Table is one tabletop with its players.
type Table struct {
	State State
	World *physics.World

	stages [2]*stage // the current round's and one more, since a rollback often crosses to the round before
	last   happenings
	next   *nextRound // the round that a play has asked for, which begins when the step is done

	// Scratch space, kept so that a step allocates nothing.
	moving []bool              // by place in the scene
	sunk   []physics.BodyState // blocks that have just dropped below their line
	nearby []physics.BodyState // bodies within a burst
}

// happenings is what the latest step reports.
type happenings struct {
	step   physics.Step
	events []Event
	inputs []Input
	began  bool
	ended  bool
	result Result
}

// New returns step 0 of Free play on the default tower, with nobody seated.
// Its world keeps its latest keep stops.
func New(keep int) *Table {
	t := &Table{World: physics.NewWorld(keep)}
	t.begin(Setup{Scene: scenes.DefaultName})
	return t
}

// Step returns the step that the next Advance runs.
func (t *Table) Step() physics.Step { return t.World.Step() }

// Advance judges this step's plays in order, steps the world once, and applies the consequences.
func (t *Table) Advance(plays []wire.Play) {
	t.forget()
	for _, play := range plays {
		t.judge(play)
	}
	t.stepRound()
	t.stepCup()
	if t.next != nil {
		t.replaceRound()
	}
}

// CopyFrom makes t the same table as from, reusing its memory. Kept stops are not copied.
func (t *Table) CopyFrom(from *Table) {
	t.State.CopyFrom(&from.State)
	t.World.CopyFrom(from.World)
	t.stages = from.stages
	t.forget()
}

// Clone returns a copy of t that keeps no stops.
func (t *Table) Clone() *Table {
	clone := &Table{World: physics.NewWorld(0)}
	clone.CopyFrom(t)
	return clone
}

// Events returns what happened in the latest step. The next step overwrites it.
func (t *Table) Events() []Event { return t.last.events }

// Inputs returns what the round took in during the latest step, for Feed. If that step ended a round
// or began one, they belong to the round that it ended. The next step overwrites them.
func (t *Table) Inputs() []Input { return t.last.inputs }

// Ended returns the result of the round that the latest step finished or cut short, if it did.
func (t *Table) Ended() (Result, bool) { return t.last.result, t.last.ended }

// Began returns the setup of the round that began after the latest step, if one did. On a new table
// it returns the first round's.
func (t *Table) Began() (Setup, bool) { return t.State.Round.Setup, t.last.began }

func (t *Table) forget() {
	t.last = happenings{step: t.Step(), events: t.last.events[:0], inputs: t.last.inputs[:0]}
}
