package screens

import (
	"slices"

	"topple/assets"
	"topple/game/input"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// pauseScreen is a table's menu. It stops the clock only of a solo table.
type pauseScreen struct {
	table *tableScreen
}

func (p *pauseScreen) Update(a *shell.App) {
	if a.UI.Back() || a.Input.Action(input.Menu).Pressed {
		a.Pop(p)
	}
}

func (p *pauseScreen) entries() []entry {
	t, g := p.table, p.table.game
	view := &t.frame.View
	var entries []entry
	if t.mayRebuild() {
		entries = append(entries, entry{rebuildLabel(view), assets.IconRetry, func() {
			t.rebuild()
			g.PopTo(t)
		}})
	} else if t.leads() {
		entries = append(entries, entry{"Back to Free play", assets.IconFlag, t.backToLobby})
	}
	if t.mayStart(scenes.Free) == nil {
		entries = append(entries, entry{"Choose a game", assets.IconTower, t.chooseGame})
	}
	return append(entries,
		entry{"My towers", assets.IconPencil, g.showTowers},
		entry{"Watch the replay", assets.IconFilm, t.watchReplay},
		entry{"Players", assets.IconPeople, t.showPlayers},
		entry{"Settings", assets.IconGear, func() { g.Push(newSettings(g)) }},
		entry{"Leave", assets.IconClose, t.leave})
}

func (t *tableScreen) chooseGame() { t.game.Push(newChoose(t.game, t.frame.View.Mode)) }

// chooseMatch offers Rush first, as the mode that suits any party.
func (t *tableScreen) chooseMatch() { t.game.Push(newChoose(t.game, scenes.Rush)) }

func (t *tableScreen) backToLobby() {
	t.session.Play(table.Lobby())
	t.game.PopTo(t)
}

func (p *pauseScreen) Draw(a *shell.App) {
	const heading, resume = 8 * ui.Grid, 7 * ui.Grid
	u, entries := a.UI, p.entries()
	title, note := "Paused", modes[p.table.frame.View.Mode].title+" · "+p.table.frame.View.Scene.Label()
	if p.table.online() {
		title, note = "Menu", "The table plays on"
	}
	pairs := (len(entries) + 1) / 2
	inside := u.Card(u.Bounds.Centered(64*ui.Grid, heading+resume+2*ui.Space+ui.Stack(pairs, ui.RowHeight, ui.Gap)+2*ui.Padding))
	head := inside.CutTop(heading, ui.Space)
	u.Text(head.CutTop(5*ui.Grid, 0), title, ui.Heading.Centered())
	u.Text(head, note, ui.Caption.Centered())
	if u.Button(inside.CutTop(resume, ui.Space), ui.Button{Label: "Resume", Icon: ui.With(assets.IconPlay), Primary: true}) {
		a.Pop(p)
	}
	for pair := range slices.Chunk(entries, 2) {
		drawEntries(u, inside.Row(), pair)
	}
}
