package screens

import (
	"math"

	"topple/game/editor"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/ui"
	"topple/physics"
)

func (b *buildScreen) DrawScenery(a *shell.App) {
	look := b.bench.Look()
	b.camera = stage.FitPart(b.saved.Camera(), b.bench.Tower.Area(), a.Batch.Bounds(), a.UI.Px(buildLayout(a.UI).plan))
	b.plan.Draw(a.Batch, b.camera, look.Scene)
	if b.check.known && look.Scene == b.check.scene {
		for _, body := range b.check.culprits {
			stage.DrawPiece(a.Batch, b.camera, body, stage.Flagged)
		}
	}
	if a.Front() == b {
		b.drawLook(a.UI, look)
	}
}

// drawGrid marks where there is room to build, and the middle that Mirror reflects in.
func (b *buildScreen) drawGrid(u *ui.UI) {
	area := b.bench.Tower.Area()
	sheet, thin := b.camera.Rect(area).Snap(), math.Max(1, math.Floor(u.Scale))
	u.Batch.Fill(sheet, paint.Ink.Fade(0.1))
	// On a very large table the lines would run together.
	step := float32(editor.Grid)
	for b.camera.Pixels(step) < 6*thin {
		step *= 2
	}
	ink := func(at float32) paint.Color {
		if math.Mod(float64(at), float64(4*step)) == 0 {
			return paint.Cream.Fade(0.075)
		}
		return paint.Cream.Fade(0.03)
	}
	for x := step * float32(math.Ceil(float64(area.Left/step))); x <= area.Right; x += step {
		u.Batch.Fill(paint.Rect{X: math.Round(b.camera.ToScreen(physics.Vec{X: x}).X), Y: sheet.Y, W: thin, H: sheet.H}, ink(x))
	}
	for y := step * float32(math.Ceil(float64(area.Bottom/step))); y <= area.Top; y += step {
		u.Batch.Fill(paint.Rect{X: sheet.X, Y: math.Round(b.camera.ToScreen(physics.Vec{Y: y}).Y), W: sheet.W, H: thin}, ink(y))
	}
	middle := math.Round(b.camera.ToScreen(physics.Vec{X: b.bench.Tower.Middle()}).X)
	for y := sheet.Y; y < sheet.Bottom(); y += 12 * thin {
		u.Batch.Fill(paint.Rect{X: middle, Y: y, W: thin, H: 6 * thin}, paint.Cream.Fade(0.22))
	}
}

func (b *buildScreen) drawLook(u *ui.UI, look *editor.Look) {
	pointed, ghost := stage.Hovered, stage.Ghost
	if look.Erasing {
		pointed = stage.Flagged
	}
	if look.Refusal != nil {
		ghost = stage.Refused
	}
	drawGroup(u.Batch, b.camera, look.Pointed, pointed)
	drawGroup(u.Batch, b.camera, look.Selected, stage.Selected)
	b.drawDrop(u.Batch, look.Ghost)
	drawGroup(u.Batch, b.camera, look.Ghost, ghost)
	if look.Box != nil {
		box := b.camera.Rect(*look.Box).Snap()
		u.Batch.Fill(box, paint.Accent.Fade(0.12))
		u.Batch.Outline(box, 2*u.Scale, 2*u.Scale, paint.Accent)
	}
	if b.steering && !b.onButtons {
		at := b.camera.ToScreen(b.cursor)
		u.Batch.Ring(at, 8*u.Scale, 6*u.Scale, paint.Ink.Fade(0.7))
		u.Batch.Ring(at, 8*u.Scale, 3*u.Scale, paint.Cream)
	}
}

// drawDrop lights the way from the pointer down to a ghost that has dropped.
func (b *buildScreen) drawDrop(batch *paint.Batch, ghost editor.Group) {
	if way := ghost.Bounds(); len(ghost) == 1 && b.cursor.Y > way.Top {
		way.Bottom, way.Top = way.Top, min(b.cursor.Y, b.bench.Tower.Area().Top)
		batch.Gradient(b.camera.Rect(way), paint.Cream.Fade(0.02), paint.Cream.Fade(0.14))
	}
}

func drawGroup(batch *paint.Batch, camera stage.Camera, g editor.Group, manner stage.Manner) {
	for _, piece := range g {
		for _, tie := range piece.Ties {
			batch.Line(camera.ToScreen(tie.Ends[0]), camera.ToScreen(tie.Ends[1]), max(1.5, camera.Pixels(0.06)), paint.Hex(0xd9bd8a).Fade(0.8))
		}
		for _, body := range piece.Bodies {
			stage.DrawPiece(batch, camera, body, manner)
		}
	}
}
