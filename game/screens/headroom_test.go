package screens

import (
	"testing"
	"time"

	"topple/game/library"
	"topple/game/stage"
	"topple/game/ui"
	"topple/physics"
	"topple/scenes"
	"topple/table"
	"topple/table/replay/replaytest"
)

// wantClearOfTheBar checks that every block stands lower than the buttons and chips along the top.
func (p *player) wantClearOfTheBar(scene *scenes.Scene, camera stage.Camera) {
	p.t.Helper()
	for i := range scene.Bodies {
		body := &scene.Bodies[i]
		if top := camera.ToScreen(physics.Vec{Y: body.Bounds().Top}).Y / p.UI.Scale; !body.Static && top < ui.Space+ui.RowHeight {
			p.t.Errorf("on the %s screen, %s reaches to %.0f points from the top", p.screen(), scene.Label(), top)
			return
		}
	}
}

func TestTallTowersStayClearOfTheScoreBar(t *testing.T) {
	for _, name := range []string{"castle", "pagoda", "cathedral"} {
		scene, _ := scenes.Builtin(name)
		round := replaytest.Play(t, table.SetupFor(scenes.Free, scene, 1), 200, func(live *table.Table) []table.Input {
			if live.Step() != 150 {
				return nil
			}
			return []table.Input{replaytest.ThrowAtABlock(live, 0, scenes.Wooden)}
		})
		alone(t, func(t *testing.T, p *player) {
			p.play(choice{mode: scenes.Free, scene: scene})
			p.sees("table")
			p.wait(time.Second / 2)
			p.wantClearOfTheBar(scene, p.currentTable().stage.Camera())
			p.looks("tall-" + name)

			p.pastes(library.Link(round))
			p.wantClearOfTheBar(scene, p.viewer().reel.Stage.Camera())
			p.looks("tall-viewer-" + name)

			p.click("Try this shot")
			p.sees("attempt")
			p.wantClearOfTheBar(scene, p.Front().(*attemptScreen).reel.Stage.Camera())
			p.looks("tall-attempt-" + name)
		})
	}
}
