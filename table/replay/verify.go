package replay

import (
	"errors"
	"fmt"

	"topple/physics"
)

// Verdict is what running rounds through has shown.
type Verdict struct {
	Steps  physics.Step
	Throws int
	Sum    uint64 // at the end of the last round
	// Mismatch tells of the first check that failed, or is nil.
	Mismatch error
}

// Verify runs rounds through, as SurveyEach does.
func Verify(proceed func() error, rounds ...Round) (Verdict, error) {
	var verdict Verdict
	surveyed := 0
	err := SurveyEach(proceed, rounds, func(round Round, guide *Guide) error {
		if errors.Is(guide.Err, ErrTooHeavy) {
			return guide.Err
		}
		if verdict.Mismatch == nil {
			verdict.Mismatch = inRound(surveyed, rounds, guide.Err)
		}
		surveyed++
		verdict.Steps, verdict.Throws, verdict.Sum = verdict.Steps+guide.Reached, verdict.Throws+round.Throws(), guide.Sum
		return nil
	})
	return verdict, err
}

// SurveyEach surveys rounds to their ends, and visits each with its guide. It asks proceed every few
// steps, and ends with the first error of either. The rounds share one allowance, so many small ones
// can ask for no more than one can.
func SurveyEach(proceed func() error, rounds []Round, visit func(Round, *Guide) error) error {
	allowance := freeWork
	for i, round := range rounds {
		s, err := NewSurvey(round)
		if err != nil {
			return inRound(i, rounds, err)
		}
		for s.allowance = allowance; s.Advance(); {
			if err := proceed(); err != nil {
				return err
			}
		}
		if err := visit(round, s.Guide()); err != nil {
			return inRound(i, rounds, err)
		}
		allowance = s.allowance
	}
	return nil
}

func inRound(i int, rounds []Round, err error) error {
	if err == nil || len(rounds) == 1 {
		return err
	}
	return fmt.Errorf("round %d: %w", i+1, err)
}
