package screens

import (
	"math/rand/v2"

	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// The demo's pace, in steps.
const (
	demoFirstThrow = 2 * physics.StepsPerSecond
	demoThrowEvery = 5 * physics.StepsPerSecond / 3
	demoLength     = 14 * physics.StepsPerSecond
)

// demoPlayers sit at the demo's table. The two on the right throw, from just outside the window.
const demoPlayers = 4

// A demo is the live tabletop behind the title: a real round.
type demo struct {
	rehearsal
	stage *stage.Stage
}

func (d *demo) draw(a *shell.App, area paint.Rect) {
	if d.table == nil || d.view.Age >= demoLength || d.view.Standing.Scoring <= d.view.AtStart.Scoring/8 {
		d.nextScene()
	}
	// For a player who asked for less motion, the towers just stand.
	dt := a.UI.Dt
	if a.UI.Calm {
		dt = 0
	}
	d.stage.Advance(seconds(dt))
	d.advance(dt, d.throwsDue)
	for seat := range d.view.Seats {
		d.view.Seats[seat].Seated = false // a launcher would show through the menu
	}
	d.stage.Show(&d.view, d.events, false)
	d.stage.Draw(a.Batch, a.Batch.Bounds(), area)
}

func (d *demo) nextScene() {
	if d.stage == nil {
		d.stage = stage.New()
	}
	list := append(scenes.MadeFor(scenes.Free), scenes.MadeFor(scenes.Rush)...)
	// A built-in scene always loads.
	round, _ := table.NewRound(table.SetupFor(scenes.Free, list[int(d.rounds)%len(list)], demoPlayers))
	d.begin(round)
}

func (d *demo) throwsDue() []table.Input {
	if age := d.table.State.Round.Age - demoFirstThrow; age >= 0 && age%demoThrowEvery == 0 {
		return d.throw(int(age / demoThrowEvery))
	}
	return nil
}

// throw aims the n-th ball at any block that still stands.
func (d *demo) throw(n int) []table.Input {
	balls := [...]scenes.BallKind{scenes.Wooden, scenes.Wooden, scenes.Iron, scenes.Rubber, scenes.Bomb}
	seat, ball := table.Seat(1+2*(n%2)), balls[n%len(balls)]
	launcher := d.view.Seats[seat].Launcher
	for _, i := range rand.Perm(len(d.view.Bodies)) {
		if body := &d.view.Bodies[i]; body.Points > 0 && !body.Fallen {
			return []table.Input{{Seat: seat, Ball: ball, Aim: launcher.AimAt(launcher.Rest, ball, body.Position)}}
		}
	}
	return nil
}
