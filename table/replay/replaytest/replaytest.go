// Package replaytest makes replays for tests, by playing rounds.
package replaytest

import (
	"testing"

	"topple/physics"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
)

const second = physics.StepsPerSecond

// Play records a round for so many steps, or to its end if that comes first. Before each step it asks
// what the players do. The round has a check each second.
func Play(t testing.TB, setup table.Setup, steps physics.Step, act func(*table.Table) []table.Input) replay.Round {
	t.Helper()
	live, err := table.NewRound(setup)
	if err != nil {
		t.Fatal(err)
	}
	round := replay.Round{Setup: setup}
	for over := false; !over; {
		step := live.Step()
		live.Feed(act(live)...)
		for _, input := range live.Inputs() {
			round.Entries = append(round.Entries, replay.EntryOf(step, input))
		}
		if over = live.Step() == steps || live.State.Round.Phase == table.Results; over || live.Step()%second == 0 {
			round.Checks = append(round.Checks, replay.Check{Step: live.Step(), Sum: live.RoundChecksum()})
		}
	}
	return round
}

// ThrowAtABlock returns a seat's throw at one of the blocks that still stand, which the step picks.
func ThrowAtABlock(live *table.Table, seat table.Seat, ball scenes.BallKind) table.Input {
	var view table.View
	live.View(&view)
	targets := []physics.Vec{{Y: 3}}
	for _, body := range view.Bodies {
		if body.Points > 0 && !body.Fallen {
			targets = append(targets, body.Position)
		}
	}
	launcher := live.Launcher(seat)
	return table.Input{Seat: seat, Ball: ball, Aim: launcher.AimAt(launcher.Rest, ball, targets[int(live.Step())%len(targets)])}
}

// Tower is Free play on the default tower: one player who throws a few times, so many steps apart, and then
// waits for all to come to rest.
func Tower(t testing.TB, throws int, apart physics.Step) replay.Round {
	t.Helper()
	last := physics.Step(throws) * apart
	return Play(t, table.SetupFor(scenes.Free, scenes.Default(), 1), last+8*second, func(live *table.Table) []table.Input {
		if step := live.Step(); step == 0 || step%apart != 0 || step > last {
			return nil
		}
		launcher := live.Launcher(0)
		return []table.Input{{Ball: scenes.Iron, Aim: launcher.AimAt(launcher.Rest, scenes.Iron, physics.Vec{Y: 3})}}
	})
}

// Rush is a whole round in which each player throws every ball, a little after reloading.
func Rush(t testing.TB, players int) replay.Round {
	t.Helper()
	list := scenes.MadeFor(scenes.Rush)
	return Play(t, table.SetupFor(scenes.Rush, list[players%len(list)], players), replay.MaxSteps, EveryBall)
}

// EveryBall has each seat throw whenever it may, but never two in one step.
func EveryBall(live *table.Table) []table.Input {
	const apart = 7
	seat := table.Seat(live.Step() / apart % table.MaxSeats)
	if live.Step()%apart != 0 || live.CanThrow(seat) != nil {
		return nil
	}
	ball := scenes.Wooden
	if live.Stock(seat)[ball] == 0 {
		ball = live.Stock(seat).Pick(scenes.Iron)
	}
	return []table.Input{ThrowAtABlock(live, seat, ball)}
}
