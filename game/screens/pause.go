package screens

import (
	"slices"

	"topple/assets"
	"topple/game/input"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
)

// pauseScreen is a table's menu. It stops the clock only of a solo table.
type pauseScreen struct {
	table *tableScreen
}

func (t *tableScreen) showMenu() { t.game.Push(&pauseScreen{table: t}) }

// menuButton promises a pause only where there will be one.
func (t *tableScreen) menuButton(u *ui.UI) ui.Button {
	icon := assets.IconPause
	if t.online() {
		icon = assets.IconGear
	}
	return ui.Button{Label: "Menu", Icon: ui.With(icon), Compact: true, Key: u.Prompt("Esc", "Start")}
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
		entries = append(entries, entry{rebuildLabel(view), assets.IconRetry, t.rebuild})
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
		entry{"Network figures", assets.IconClock, func() {
			g.figures = !g.figures
			g.PopTo(t)
		}},
		entry{"Leave", assets.IconClose, t.leave})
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
