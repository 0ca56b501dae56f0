package predict

import (
	"slices"

	"topple/net/wire"
)

// timeline says which plays belong to each step: the applied ones before the certain step, and from it
// on only this member's own, which is the prediction.
type timeline struct {
	certain   wire.Step
	applied   []wire.Play // back to the oldest step that may be run again
	bytes     int         // the cost of applied
	scheduled []wire.Play // own plays that no turn has applied, in order of count and of step
}

func (t *timeline) at(step wire.Step) []wire.Play {
	plays := t.scheduled
	if step < t.certain {
		plays = t.applied
	}
	_, plays = wire.SplitPlays(plays, step)
	plays, _ = wire.SplitPlays(plays, step+1)
	return plays
}

// earliest returns the first step that a new own play can take without overtaking another.
func (t *timeline) earliest() wire.Step {
	if n := len(t.scheduled); n > 0 {
		return t.scheduled[n-1].Step
	}
	return t.certain
}

func (t *timeline) schedule(play wire.Play) {
	play.Step = max(play.Step, t.earliest())
	t.scheduled = append(t.scheduled, play)
}

// replace puts a sealed turn's plays in place of the guess. It returns the first step at which they
// differ, or wire.MaxStep.
func (t *timeline) replace(turn wire.Turn, me wire.MemberID) wire.Step {
	if turn.Number.End() <= t.certain {
		return wire.MaxStep
	}
	_, plays := wire.SplitPlays(turn.Plays, t.certain)
	t.certain = turn.Number.End()
	guess, _ := wire.SplitPlays(t.scheduled, t.certain)
	differs := firstDifference(guess, plays)

	t.applied, t.bytes = append(t.applied, plays...), t.bytes+wire.Cost(plays)
	for _, play := range plays {
		for play.Member == me && len(t.scheduled) > 0 && t.scheduled[0].Count <= play.Count {
			t.scheduled = t.scheduled[1:]
		}
	}
	// A play that missed its turn waits in the first unapplied one, so that its ball never vanishes.
	for i := range t.scheduled {
		t.scheduled[i].Step = max(t.scheduled[i].Step, t.certain)
	}
	return differs
}

// forget drops the applied plays before a step.
func (t *timeline) forget(before wire.Step) {
	old, _ := wire.SplitPlays(t.applied, before)
	t.bytes -= wire.Cost(old)
	t.applied = slices.Delete(t.applied, 0, len(old))
}

func firstDifference(a, b []wire.Play) wire.Step {
	for len(a) > 0 && len(b) > 0 && a[0].Step == b[0].Step && a[0].Member == b[0].Member && a[0].Count == b[0].Count {
		a, b = a[1:], b[1:]
	}
	return min(firstStep(a), firstStep(b))
}

func firstStep(plays []wire.Play) wire.Step {
	if len(plays) == 0 {
		return wire.MaxStep
	}
	return plays[0].Step
}
