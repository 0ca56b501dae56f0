package main

import (
	"testing"

	"topple/scenes"
	"topple/table"
)

func TestEveryLevelHasAThreeStarSolution(t *testing.T) {
	solutions, err := storedSolutions()
	if err != nil {
		t.Fatal(err)
	}
	for _, scene := range scenes.Ladder() {
		l := mustLevel(t, scene)
		l.play(solutions[scene.Name])
		if round := l.table.State.Round; round.Phase != table.Results || round.Stars != 3 {
			t.Errorf("%s: %v earns %d stars; run go run ./build/ladder -solve %[1]s", scene.Name, solutions[scene.Name], round.Stars)
		}
		if l.play(solution{table.AimOf(170, 1, 0)}).won {
			t.Errorf("%s is won by throwing backwards", scene.Name)
		}
	}
}

func TestSearchSolvesTheFirstLevelAfresh(t *testing.T) {
	l := mustLevel(t, scenes.Ladder()[0])
	if found := l.solve(nil); !l.play(found).won || l.steadiness(found) < leastSteady {
		t.Errorf("found only %v", found)
	}
}

func mustLevel(t *testing.T, scene *scenes.Scene) *level {
	t.Helper()
	l, err := newLevel(scene)
	if err != nil {
		t.Fatal(err)
	}
	return l
}
