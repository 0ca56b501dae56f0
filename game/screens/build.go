package screens

import (
	"fmt"

	"topple/assets"
	"topple/game/editor"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/towers"
	"topple/physics"
	"topple/scenes"
)

// buildScreen edits one tower, and saves each edit as it is made. The editing itself is the bench's:
// buildinput.go works it, buildplan.go draws it, and buildbars.go draws the buttons around it.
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
	failing   bool   // the player has been told that saving fails
	summary   string // of saved, once it has been drawn
	logged    buildLine
}

// newBuild edits a tower that is in a file, or will be from its first edit.
func newBuild(g *Game, tower *editor.Tower, file towers.File) *buildScreen {
	b := &buildScreen{game: g, file: file, saver: towers.NewSaver(file, tower.Scene()), saved: tower.Scene(), kit: editor.Kit()}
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

// Close hands a tower that cannot be saved to its page, where it can still be copied as a link or saved later.
func (b *buildScreen) Close(*shell.App) {
	b.save()
	b.check.stop()
	g := b.game
	g.changeTower(b.file, b.saver.Close, func(err error) {
		if err != nil {
			g.Push(&towerScreen{game: g, scene: b.saved})
			g.Tell("Your tower is not saved", fmt.Errorf("%w. Copy its link to keep it, or try Save to My towers", err))
		}
	})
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
