package screens

import (
	"topple/assets"
	"topple/game/session"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// hud is what is drawn over play. Keys and sticks reach what its buttons do by shortcuts and the menu.
type hud struct {
	refusal   error
	refusedAt float64
	bar       scoreBar
	banner    banner
}

func (h *hud) refuse(refusal error, now float64) { h.refusal, h.refusedAt = refusal, now }

func (h *hud) draw(a *shell.App, t *tableScreen) {
	u := a.UI
	top, area, bottom := playLayout(u)
	if u.Button(top.CutLeft(ui.RowHeight, ui.Gap), t.menuButton(u)) {
		t.showMenu()
	}
	if u.Button(top.CutRight(ui.RowHeight, ui.Gap), ui.Button{Label: "Players", Icon: ui.With(assets.IconPeople), Compact: true, Key: u.Prompt("Tab", "Select")}) {
		t.showPlayers()
	}
	h.bar.view, h.bar.mine, h.bar.network = &t.frame.View, t.mine(), t.network()
	h.bar.draw(u, top)
	tray := h.drawTray(u, t, bottom)
	drawActions(u, t, bottom, tray)
	h.drawHints(u, t, area.CutBottom(4*ui.Grid, 0))
	a.KeepNoticesBelow(h.drawHeadline(u, t, area))
	h.banner.draw(u, t)
	coach(u, t)
}

// drawActions draws the buttons on both sides of the tray.
func drawActions(u *ui.UI, t *tableScreen, row, tray ui.Rect) {
	view := &t.frame.View
	row = row.CutBottom(ui.RowHeight, 0)
	left, right := row.CutLeft(tray.X-row.X-ui.Gap, tray.W+2*ui.Gap), row
	if t.online() {
		drawConnection(u, left.CutLeft(13*ui.Grid, ui.Gap), signal{t.frame.Stats.RoundTrip, t.frame.Status != session.Live})
	}
	lobby := view.Mode == scenes.Free
	if lobby && t.online() && !t.awaitsFriends() && fitButton(u, &left, table.Left, copyButton(u)) {
		t.copyInvite()
	}
	start := ui.Button{Label: "Start a game", Icon: ui.With(assets.IconPlay), Primary: t.seated().Count() > 1, Key: u.Prompt("G", "X")}
	if lobby && t.leads() && fitButton(u, &right, table.Right, start) {
		t.chooseMatch()
	}
	rebuild := ui.Button{Label: rebuildLabel(view), Icon: ui.With(assets.IconRetry), Key: u.Prompt("R", "Y")}
	if t.mayRebuild() && fitButton(u, &right, table.Right, rebuild) {
		t.rebuild()
	}
}

// fitButton takes a button off one end of some room. It loses its words where they do not fit.
func fitButton(u *ui.UI, room *ui.Rect, end table.Side, b ui.Button) bool {
	width := u.ButtonWidth(b)
	if b.Compact = width > room.W; b.Compact {
		width = ui.RowHeight
	}
	if end == table.Left {
		return u.Button(room.CutLeft(width, ui.Gap), b)
	}
	return u.Button(room.CutRight(width, ui.Gap), b)
}

func copyButton(u *ui.UI) ui.Button {
	return ui.Button{Label: "Copy invite", Icon: ui.With(assets.IconCopy), Key: u.Prompt("C", "")}
}

func rebuildLabel(view *table.View) string {
	if view.Mode == scenes.Demolition {
		return "Retry"
	}
	return "Rebuild"
}

// drawHeadline draws the one thing that stays under the score bar.
func (h *hud) drawHeadline(u *ui.UI, t *tableScreen, area ui.Rect) (plate ui.Rect) {
	switch view := &t.frame.View; {
	case t.frame.Status == session.Waiting:
		plate = drawWait(u, area, "Waiting for the table…")
	case t.frame.Status == session.Reconnecting:
		plate = drawWait(u, area, "Connection lost. Reconnecting…")
	case t.awaitsFriends():
		plate = area.CutTop(9*ui.Grid, 0).Centered(72*ui.Grid, 9*ui.Grid)
		drawInvite(u, t, plate)
	case view.Mode == scenes.Demolition && view.Throws == 0 && view.Scene.Hint != "" && !h.banner.showing(u):
		plate = drawAdvice(u, area, view.Scene.Hint)
	}
	return plate
}

func drawInvite(u *ui.UI, t *tableScreen, card ui.Rect) {
	u.Card(card)
	inside := card.Pad(1.5*ui.Grid, 1.5*ui.Grid)
	button := copyButton(u)
	if button.Primary = true; u.Button(inside.CutRight(u.ButtonWidth(button), ui.Space), button) {
		t.copyInvite()
	}
	inside.CutLeft(ui.Gap, 0)
	u.Text(inside.CutTop(3.25*ui.Grid, 0), "Send this to your friends", ui.Strong)
	u.Text(inside, t.inviteText(u), ui.Caption)
}
