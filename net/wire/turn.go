// Package wire is what members and the relay say to each other, and the two things that both sides
// derive from it: the roster and the record.
//
// A message is one byte that names its kind, then CBOR. Decode checks every size, number and order,
// so a message that it returns can be acted on. The body of a play means nothing here.
package wire

import (
	"errors"
	"slices"
	"time"
)

type (
	// Step counts sixtieths of a second since the table opened.
	Step int32
	// TurnNumber counts turns since the table opened. Before the first is sealed it is NoTurn.
	TurnNumber int32
	// MemberID names one connected copy of the game. A table never reuses one.
	MemberID uint32
	// Count numbers one member's plays from 1, so that a resend never doubles one.
	Count uint32
)

const (
	StepsPerTurn = 3
	TurnLength   = 50 * time.Millisecond
	// StepsPerCheck is the distance between check steps.
	StepsPerCheck = 60

	NoTurn TurnNumber = -1
	// Relay is the author of the plays that change the roster.
	Relay MemberID = 0

	// MaxPlayBytes bounds a play's body.
	MaxPlayBytes = 1024
	// MaxStep is 207 days of play. Sums of two steps stay within a Step.
	MaxStep Step = 1<<30 - 1
)

// Turn returns the turn that holds the step.
func (s Step) Turn() TurnNumber { return TurnNumber(s / StepsPerTurn) }

// Time returns when the step begins on the table's clock, rounded up so that StepAt undoes it.
func (s Step) Time() time.Duration {
	return (time.Duration(s)*TurnLength + StepsPerTurn - 1) / StepsPerTurn
}

// StepAt returns the step that is under way at a time on the table's clock.
func StepAt(t time.Duration) Step {
	return Step(min(max(t, 0), MaxStep.Time()) * StepsPerTurn / TurnLength)
}

func (s Step) valid() bool { return 0 <= s && s <= MaxStep }

// Start returns the turn's first step.
func (n TurnNumber) Start() Step { return Step(n) * StepsPerTurn }

// End returns the step after the turn's last. The relay seals the turn at that step's time.
func (n TurnNumber) End() Step { return (n + 1).Start() }

func (n TurnNumber) valid() bool { return NoTurn <= n && n < MaxStep.Turn() }

// Play is one input at one step.
type Play struct {
	_      struct{} `cbor:",toarray"`
	Step   Step
	Member MemberID
	Count  Count
	Body   []byte
}

// Turn says that every turn up to Number is sealed. It holds the plays that the receiver has not had
// yet, in the order in which they apply: one turn's in live play, many turns' in a Welcome.
type Turn struct {
	_      struct{} `cbor:",toarray"`
	Number TurnNumber
	Plays  []Play
}

func (t Turn) check() error {
	if !t.Number.valid() {
		return errRange
	}
	return checkPlays(t.Plays, 0, t.Number.End())
}

// SplitPlays parts plays, which are in order of step, into those before step and the rest.
func SplitPlays(plays []Play, step Step) (before, rest []Play) {
	i, _ := slices.BinarySearchFunc(plays, step, func(p Play, s Step) int { return int(p.Step - s) })
	return plays[:i:i], plays[i:]
}

// checkPlays requires plays of legal size, in order, at steps in [from, to).
func checkPlays(plays []Play, from, to Step) error {
	for _, play := range plays {
		if play.Step < from || play.Step >= to {
			return errors.New("a play is out of order")
		}
		if len(play.Body) > MaxPlayBytes {
			return errors.New("a play is too large")
		}
		from = play.Step
	}
	return nil
}
