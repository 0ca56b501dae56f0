package stage

import (
	"image"
	"testing"
	"time"

	"topple/game/paint"
	"topple/scenes"
	"topple/table"
)

const frameTime = time.Second / 60

// A play is a round on a Stage, shown at 60 frames a second.
type play struct {
	table *table.Table
	stage *Stage
	batch *paint.Batch
	view  table.View
	size  image.Point
}

func newPlay(tb testing.TB, mode scenes.Mode, scene *scenes.Scene, players int) *play {
	tb.Helper()
	round, err := table.NewRound(table.SetupFor(mode, scene, players))
	if err != nil {
		tb.Fatal(err)
	}
	p := &play{table: round, stage: New(), batch: paint.NewBatch(), size: image.Pt(640, 360)}
	p.show(nil, false)
	return p
}

// show draws a frame of the table as it is.
func (p *play) show(events []table.Event, rolledBack bool) {
	p.table.View(&p.view)
	p.stage.Advance(frameTime)
	p.stage.Show(&p.view, events, rolledBack)
	p.draw()
}

func (p *play) draw() {
	p.batch.Reset(p.size.X, p.size.Y)
	p.stage.Draw(p.batch, p.batch.Bounds(), p.batch.Bounds())
}

func (p *play) step(inputs ...table.Input) {
	p.table.Feed(inputs...)
	p.show(p.table.Events(), false)
}

func (p *play) run(steps int) {
	for range steps {
		p.step()
	}
}

// throwAt aims a seat's ball at a point, at full power.
func (p *play) throwAt(seat table.Seat, ball scenes.BallKind, x, y float32) table.Input {
	launcher := p.table.Launcher(seat)
	return table.Input{Seat: seat, Ball: ball, Aim: launcher.AimAt(launcher.Rest, ball, vec(x, y))}
}
