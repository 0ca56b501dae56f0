// Package replay records rounds, writes them as links and files, and plays them again.
//
// A Round holds what its players did and nothing of what followed, so playing it is running the rules
// again. It carries the checksums of the live table, so a replay that goes another way is found out.
// It is made of seats and inputs, and never sees a member, a table's code or an address.
//
// Decoding trusts nothing. Its memory is in proportion to the bytes given, and a Survey gives up on a
// round that asks for far more stepping than its throws explain. Nothing here reads a clock, starts a
// goroutine or does I/O.
package replay

import (
	"sort"

	"topple/physics"
	"topple/table"
)

// MaxSteps is four hours. The replay of a longer round ends there.
const MaxSteps physics.Step = 4 * 60 * 60 * second

const second physics.Step = physics.StepsPerSecond

// Round is one round's replay. Its steps count from the round's start. What its slices hold never
// changes, so copies may go to other goroutines.
type Round struct {
	Setup table.Setup
	// Entries are in order, and all before the last check.
	Entries []Entry
	// Checks are in order, and there is at least one. The replay ends at the last.
	Checks []Check
}

// Check is the live table's RoundChecksum at a step, before that step's entries.
type Check struct {
	Step physics.Step
	Sum  uint64
}

// Entry is an input at its step. It is packed, since an hour of Free play may have 100,000.
type Entry struct {
	Step physics.Step

	throw  uint32        // the seat, above table.ShotBits of shot
	player *table.Player // nil for a throw
}

const seatBits = 3

// EntryOf returns the entry for an input that a table has accepted.
func EntryOf(step physics.Step, input table.Input) Entry {
	entry := Entry{Step: step, throw: uint32(input.Seat) << table.ShotBits}
	if input.Kind == table.InputThrow {
		entry.throw |= table.PackShot(input.Aim, input.Ball)
	} else {
		player := input.Player
		entry.player = &player
	}
	return entry
}

// IsThrow tells a throw from a change of player.
func (e Entry) IsThrow() bool { return e.player == nil }

// Seat returns whose entry it is.
func (e Entry) Seat() table.Seat { return table.Seat(e.throw >> table.ShotBits) }

// Input undoes EntryOf.
func (e Entry) Input() table.Input {
	if !e.IsThrow() {
		return table.Input{Kind: table.InputPlayer, Seat: e.Seat(), Player: *e.player}
	}
	aim, ball := table.UnpackShot(e.throw)
	return table.Input{Kind: table.InputThrow, Seat: e.Seat(), Aim: aim, Ball: ball}
}

// End returns the last check: how long the round is, and what it comes to.
func (r Round) End() Check { return r.Checks[len(r.Checks)-1] }

// Throws counts the round's throws.
func (r Round) Throws() (count int) {
	for _, entry := range r.Entries {
		if entry.IsThrow() {
			count++
		}
	}
	return count
}

// EntryAt returns the place of the first entry at or after a step.
func (r Round) EntryAt(step physics.Step) int {
	return sort.Search(len(r.Entries), func(i int) bool { return r.Entries[i].Step >= step })
}

// Between returns the entries at steps in [from, to).
func (r Round) Between(from, to physics.Step) []Entry {
	return r.Entries[r.EntryAt(from):r.EntryAt(to)]
}
