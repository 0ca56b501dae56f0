package screens

import (
	"topple/assets"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/ui"
	"topple/scenes"
)

const titleMenuWidth = 40 * ui.Grid

// titleScreen is the first screen, and lies under all the others.
type titleScreen struct {
	shell.Widgets
	game *Game
	menu [][]entry
	demo demo
}

func newTitle(g *Game) *titleScreen {
	return &titleScreen{game: g, menu: [][]entry{
		{{"Solo", assets.IconPerson, func() { g.Push(newChoose(g, scenes.Demolition)) }}},
		{
			{"Host", assets.IconHome, func() { g.Push(newHost(g)) }},
			{"Join", assets.IconPeople, func() { g.Push(newJoin(g)) }},
		},
		{
			{"Build", assets.IconTower, g.showTowers},
			{"Replays", assets.IconFilm, func() { g.Push(newReplays(g)) }},
		},
		{
			{"Settings", assets.IconGear, func() { g.Push(newSettings(g)) }},
			{"Quit", assets.IconClose, g.Quit},
		},
	}}
}

func (t *titleScreen) margin(u *ui.UI) float64 {
	return ui.Grid * float64(int(max(4*ui.Grid, (u.Bounds.W-ui.MinWidth)/7)/ui.Grid))
}

func (t *titleScreen) DrawScenery(a *shell.App) {
	u := a.UI
	edge := t.margin(u) + titleMenuWidth
	// The towers stand in the middle of what the menu leaves free.
	t.demo.draw(a, u.Px(u.Bounds.Move(edge/2, 0)))
	shade := paint.Ink.Fade(0.72)
	a.Batch.Fill(u.Px(ui.Rect{W: edge / 2, H: u.Bounds.H}), shade)
	a.Batch.Blend(u.Px(ui.Rect{X: edge / 2, W: edge, H: u.Bounds.H}), paint.Corners{shade, {}, {}, shade})
}

func (t *titleScreen) Draw(a *shell.App) {
	const logoHeight, tagline = titleMenuWidth / stage.LogoShape, 3 * ui.Grid
	u := a.UI
	height := logoHeight + tagline + 2*ui.Space + ui.Gap + ui.NoteHeight + ui.Space + ui.Stack(len(t.menu), ui.RowHeight, ui.Gap)
	column := ui.Rect{X: t.margin(u), W: titleMenuWidth, H: u.Bounds.H}.Centered(titleMenuWidth, height)
	a.KeepNoticesRightOf(column.X + column.W)
	rocking := u.Time
	if u.Calm {
		rocking = 0
	}
	stage.Logo(a.Batch, u.Px(column.CutTop(logoHeight, ui.Gap)), rocking)
	u.Text(column.CutTop(tagline, 2*ui.Space), "Knock it all down, together.", ui.Body.In(paint.Cream.Fade(0.8)).Lifted())
	t.drawPlay(u, column.CutTop(ui.NoteHeight, ui.Space))
	for _, entries := range t.menu {
		drawEntries(u, column.Row(), entries)
	}
}

// drawPlay draws the button that has a player throwing one click after launch.
func (t *titleScreen) drawPlay(u *ui.UI, r ui.Rect) {
	next, note := choice{mode: scenes.Free}, "Free play"
	if level, ok := t.game.ladder().next(); ok {
		next = choice{mode: scenes.Demolition, scene: scenes.Ladder()[level]}
		note = levelTitle(next.scene)
	}
	if u.Button(r, ui.Button{Label: "Play", Note: note, Icon: ui.With(assets.IconPlay), Primary: true}) {
		t.game.play(next)
	}
}
