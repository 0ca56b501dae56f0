package screens

import (
	"fmt"
	"image"

	"topple/assets"
	"topple/game/editor"
	"topple/game/link"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/towers"
	"topple/game/ui"
	"topple/scenes"
)

var modeIcons = [...]assets.Icon{
	scenes.Free: assets.IconPlay, scenes.Rush: assets.IconClock, scenes.Siege: assets.IconCrown, scenes.Demolition: assets.IconStar,
}

// towerScreen shows one tower, whether it is the player's own or came as a link or a file, with the
// ways to play, share and keep it.
type towerScreen struct {
	shell.Widgets
	game     *Game
	scene    *scenes.Scene
	file     towers.File // empty unless it is one of My towers
	editable bool        // Build can save over that file and lose nothing
	editing  bool        // the Build screen has it open
	kept     bool        // it has just been saved to My towers
	keptAs   towers.File // where that saves it, so that a double click keeps it once
	picture  shell.Pictures[*scenes.Scene]
}

func (t *towerScreen) Update(a *shell.App) {
	if a.Input.Shortcut('c') {
		t.game.copyTower(t.scene)
	}
}

func (t *towerScreen) Draw(a *shell.App) {
	const modesWidth = 36 * ui.Grid
	u, height := a.UI, ui.Stack(len(modeTabs), ui.NoteHeight, ui.Gap)
	page, _, back := u.Page(t.scene.Label(), 104*ui.Grid, height+ui.Space+ui.RowHeight)
	if back {
		a.Pop(t)
	}
	main := page.CutTop(height, ui.Space)
	column := main.CutRight(modesWidth, ui.Space)
	u.Picture(main, t.thumbnail(a, u.Px(main)), ui.ControlRadius, paint.White)
	first := true
	for _, mode := range modeTabs {
		button := ui.Button{Label: modes[mode].title, Note: t.noteOn(mode), Icon: ui.With(modeIcons[mode]), Disabled: !t.scene.Suits(mode)}
		button.Primary = first && !button.Disabled
		if first = first && button.Disabled; u.Button(column.CutTop(ui.NoteHeight, ui.Gap), button) {
			t.game.play(choice{mode: mode, scene: t.scene})
		}
	}
	actions := t.actions()
	for i, action := range actions {
		if u.Button(page.Column(i, len(actions), ui.Gap), action.button()) {
			action.do()
		}
	}
}

func (t *towerScreen) thumbnail(a *shell.App, area paint.Rect) *image.RGBA {
	if t.picture.Render == nil {
		t.picture.Render = stage.Thumbnail
	}
	return t.picture.Get(a, t.scene, int(area.W), int(area.H))
}

// noteOn says where a mode would be played, or what the tower lacks for it.
func (t *towerScreen) noteOn(mode scenes.Mode) string {
	current := t.game.currentTable()
	switch {
	case !t.scene.Suits(mode) && (t.editing || t.editable):
		return editor.Needs(t.scene, mode)
	case !t.scene.Suits(mode):
		return "Not made for this"
	case current != nil && current.online():
		return "With everyone at this table"
	case mode == scenes.Demolition:
		return fmt.Sprint("Clear the gold. Par is ", t.scene.Par, ".")
	case mode == scenes.Free:
		return "Just knock it down"
	}
	return "Against a bot"
}

func (t *towerScreen) actions() []entry {
	g := t.game
	share := entry{"Copy link", assets.IconLink, func() { g.copyTower(t.scene) }}
	editCopy := entry{"Edit a copy", assets.IconCopy, func() { g.Replace(t, g.buildAnew(editor.Open(t.scene))) }}
	switch {
	case t.editing:
		return []entry{{"Keep building", assets.IconPencil, func() { g.Pop(t) }}, share}
	case t.kept: // no other button slides under the second half of a double click
		return []entry{share, editCopy, {"Saved", assets.IconCheck, nil}}
	case t.file == "":
		return []entry{share, editCopy, {"Save to My towers", assets.IconSave, t.keep}}
	}
	remove := entry{"Delete", assets.IconTrash, func() { g.askToDelete(t.file, t.scene.Label(), func() { g.Pop(t) }) }}
	if !t.editable {
		return []entry{editCopy, share, remove}
	}
	edit := entry{"Edit", assets.IconPencil, func() { g.Replace(t, newBuild(g, editor.Open(t.scene), t.file)) }}
	return []entry{edit, share, editCopy, remove}
}

func (t *towerScreen) keep() {
	if t.keptAs == "" {
		t.keptAs = towers.In(t.game.Dir).NewFile()
	}
	file, scene := t.keptAs, t.scene
	t.game.changeTower(file, func() error { return file.Save(scene) }, t.game.unlessFailed(func() {
		t.kept = true
		t.game.Notify("Saved to My towers")
	}))
}

// unlessFailed returns an outcome for changeTower that tells of a failure, or else goes on.
func (g *Game) unlessFailed(goOn func()) func(error) {
	return func(err error) {
		if err != nil {
			g.Tell("My towers", err)
		} else {
			goOn()
		}
	}
}

func (g *Game) copyTower(scene *scenes.Scene) {
	text, notice := link.Sentence(link.Scene, link.Format(link.Scene, scene.Pack())), "Link copied. Friends paste it into Topple."
	if len(text) > link.MaxClickable {
		notice = "Link copied. It is too long for most chat programs, so send it by email."
	}
	g.Copy(text, notice)
}

func (g *Game) askToDelete(file towers.File, name string, done func()) {
	g.Push(&shell.Dialog{
		Title: "Delete this tower?", Text: fmt.Sprintf("“%s” will be gone for good.", name), Icon: assets.IconTrash, Cautious: true,
		Answers: []shell.Answer{{Label: "Delete", Do: func() { g.changeTower(file, file.Delete, g.unlessFailed(done)) }}, {Label: "Keep it"}},
	})
}
