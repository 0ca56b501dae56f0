package main

import (
	"slices"
	"testing"

	"topple/scenes"
	"topple/table"
)

func TestOnlyAFigureThatChanceCannotExplainIsAMiss(t *testing.T) {
	wonBy := func(seat, rounds int) []outcome {
		return slices.Repeat([]outcome{{round: table.Round{Winners: 1 << seat}}}, rounds)
	}
	for _, c := range []struct {
		left, right int
		mark        string
	}{{5, 5, held}, {7, 3, doubtful}, {700, 300, missed}, {300, 700, missed}} {
		figure, mark := fairness.judge(append(wonBy(0, c.left), wonBy(1, c.right)...))
		if mark != c.mark || figure != float64(100*c.left/(c.left+c.right)) {
			t.Errorf("%d to %d gave %v%q, want the mark %q", c.left, c.right, figure, mark, c.mark)
		}
	}
}

func TestEveryThrowAndPointOfARoundIsCounted(t *testing.T) {
	o := trial{mode: scenes.Rush, scene: scenes.MadeFor(scenes.Rush)[0], players: 2, experiment: "shape"}.play()
	throws, points := o.round.Throws[0]+o.round.Throws[1], o.round.Scores[0]+o.round.Scores[1]
	if len(o.earned) != int(throws) || sum(o.earned) != float64(points) || points == 0 || len(o.fallen) != 4 {
		t.Errorf("the round had %d throws and %d points; counted %d and %v, in %d waves", throws, points, len(o.earned), sum(o.earned), len(o.fallen))
	}
}
