package screens

import (
	"context"
	"fmt"
	"math"

	"topple/assets"
	"topple/game/editor"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/towers"
	"topple/game/ui"
	"topple/physics"
	"topple/scenes"
)

// buildScreen edits one tower, and saves each edit as it is made. The editing itself is the bench's:
// this file draws the plan, buildbars.go the buttons, and buildinput.go works the bench.
type buildScreen struct {
	game  *Game
	bench *editor.Bench
	file  towers.File
	saver *towers.Saver
	saved *scenes.Scene // as last handed to the saver, or as opened
	check steadiness

	kit         []editor.Shelf
	shelf, part int
	duplicate   bool        // the stamp is a copy of some pieces, and not that part
	steering    bool        // the pointer is a cursor of ours, moved by keys or a stick
	cursor      physics.Vec // where the pointer is on the table
	onButtons   bool        // the keys and sticks are on the buttons, not the table
	fromShelf   bool        // the mouse went down on a part, and may be dragging it to the table

	plan      stage.Plan
	camera    stage.Camera
	refusal   error
	refusedAt float64
	edits     int
	failing   bool // the player has been told that saving fails
	summary   string
	logged    buildLine
}

// newBuild edits a tower that is in a file, or will be from its first edit.
func newBuild(g *Game, tower *editor.Tower, file towers.File) *buildScreen {
	b := &buildScreen{game: g, file: file, saver: towers.NewSaver(file), saved: tower.Scene(), kit: editor.Kit()}
	b.bench = editor.NewBench(tower, b.kit[0].Parts[0].Group)
	b.plan.Behind = func() { b.drawGrid(g.UI) }
	b.steering = g.Input.Last != input.Mouse
	b.cursor = cursorAt(physics.Vec{Y: (tower.Area().Bottom + tower.Area().Top) / 2})
	return b
}

// Tick also runs under the test and the details, which change the tower too.
func (b *buildScreen) Tick(a *shell.App) {
	b.save()
	b.check.follow(a, b.saved)
	saved, err := b.saver.State()
	if err != nil && !b.failing {
		a.Tell("Your tower is not being saved", fmt.Errorf("%w. Each edit tries again. Until one works, Play has a link to copy that holds the tower", err))
	}
	b.failing = err != nil
	b.log(a, saved)
}

func (b *buildScreen) save() {
	if scene := b.bench.Tower.Scene(); scene != b.saved {
		b.saved, b.summary = scene, ""
		b.edits++
		b.saver.Save(scene)
	}
}

func (b *buildScreen) Close(*shell.App) {
	b.save()
	b.check.stop()
	b.game.changeTowers(b.file, b.saver.Close, nil)
}

// do runs a command, and answers it with the sound of a block or of a refusal.
func (b *buildScreen) do(command func() error) {
	before := b.bench.Tower.Scene()
	if err := command(); err != nil {
		b.refusal, b.refusedAt = err, b.game.UI.Time
		b.game.Sound.Play(assets.SoundRefuse)
	} else if b.bench.Tower.Scene() != before {
		b.refusal = nil
		b.game.Sound.Play(assets.SoundWood)
	}
	b.save()
}

// steadiness finds out in the background whether the newest scene stands.
type steadiness struct {
	scene    *scenes.Scene
	cancel   context.CancelFunc
	known    bool
	culprits []scenes.Body // of the last scene that was checked to the end
}

func (s *steadiness) follow(a *shell.App, scene *scenes.Scene) {
	if scene == s.scene {
		return
	}
	s.stop()
	ctx, cancel := context.WithCancel(context.Background())
	s.scene, s.cancel, s.known = scene, cancel, false
	a.Go(func(context.Context) func() {
		culprits := editor.Unsteady(ctx, scene)
		return func() {
			if ctx.Err() == nil {
				s.known, s.culprits = true, culprits
			}
		}
	})
}

func (s *steadiness) stop() {
	if s.cancel != nil {
		s.cancel()
	}
}

// A buildLine is what --log says of the tower, with the camera, so that a script can point in metres.
type buildLine struct {
	edits          int
	saved, checked bool
	origin         paint.Point
	pixelsPerMetre float64
}

func (b *buildScreen) log(a *shell.App, saved bool) {
	line := buildLine{b.edits, saved, b.check.known, b.camera.ToScreen(physics.Vec{}), b.camera.Pixels(1)}
	if line != b.logged && line.pixelsPerMetre > 0 {
		b.logged = line
		a.Log.Info("tower", "edits", b.edits, "pieces", len(b.bench.Tower.Pieces()), "par", b.saved.Par, "saved", saved,
			"stands", b.check.known && len(b.check.culprits) == 0, "x", line.origin.X, "y", line.origin.Y, "metre", line.pixelsPerMetre)
	}
}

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
