package screens

import (
	"math/rand/v2"
	"time"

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

const stepSeconds = 1.0 / physics.StepsPerSecond

// A demo is the live tabletop behind the title: a real round.
type demo struct {
	table  *table.Table
	stage  *stage.Stage
	view   table.View
	events []table.Event
	shown  int     // scenes so far
	owed   float64 // seconds that have passed and not been stepped
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func (d *demo) draw(a *shell.App, area paint.Rect) {
	if d.table == nil || d.view.Age >= demoLength || d.view.Standing.Scoring <= d.view.AtStart.Scoring/8 {
		d.nextScene()
	}
	// For a player who asked for less motion, the towers just stand.
	if !a.UI.Calm {
		d.owed += a.UI.Dt
		d.stage.Advance(seconds(a.UI.Dt))
	}
	for d.events = d.events[:0]; d.owed >= stepSeconds; d.owed -= stepSeconds {
		d.step()
	}
	d.table.View(&d.view)
	d.view.Round = table.RoundID(d.shown)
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
	d.table, _ = table.NewRound(table.SetupFor(scenes.Free, list[d.shown%len(list)], demoPlayers))
	d.shown++
}

func (d *demo) step() {
	if age := d.table.State.Round.Age - demoFirstThrow; age >= 0 && age%demoThrowEvery == 0 {
		d.table.Feed(d.throw(int(age / demoThrowEvery))...)
	} else {
		d.table.Feed()
	}
	for _, event := range d.table.Events() {
		event.Round = table.RoundID(d.shown)
		d.events = append(d.events, event)
	}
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
