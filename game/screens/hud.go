package screens

import (
	"strconv"

	"topple/assets"
	"topple/game/paint"
	"topple/game/session"
	"topple/game/shell"
	"topple/game/ui"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// hud is what is drawn over play. Its buttons are for the mouse: keys and sticks are busy aiming, and
// reach the same things through the menu.
type hud struct {
	refusal   error
	refusedAt float64
	invite    string
	bar       scoreBar
	banner    banner
}

func (h *hud) refuse(refusal error, now float64) { h.refusal, h.refusedAt = refusal, now }

func (h *hud) draw(a *shell.App, t *tableScreen) {
	u := a.UI
	u.PointerOnly = true
	area := u.Bounds.Inset(ui.Space)
	top, bottom := area.CutTop(ui.RowHeight, ui.Space), area.CutBottom(7*ui.Grid, ui.Gap)
	if u.Button(top.CutLeft(ui.RowHeight, ui.Gap), ui.Button{Label: "Menu", Icon: ui.With(assets.IconPause), Compact: true, Key: u.Prompt("Esc", "Start")}) {
		a.Push(&pauseScreen{table: t})
	}
	if u.Button(top.CutRight(ui.RowHeight, ui.Gap), ui.Button{Label: "Players", Icon: ui.With(assets.IconPeople), Compact: true, Key: u.Prompt("Tab", "Select")}) {
		t.showPlayers()
	}
	h.drawScoreBar(u, t, top)
	tray := h.drawTray(u, t, bottom)
	h.drawActions(u, t, bottom, tray)
	h.drawHints(u, t, area.CutBottom(4*ui.Grid, 0))
	h.drawHeadline(u, t, area)
	h.banner.draw(u, t)
	coach(u, t)
}

// drawActions draws the buttons on both sides of the tray.
func (h *hud) drawActions(u *ui.UI, t *tableScreen, row, tray ui.Rect) {
	view := &t.frame.View
	row = row.CutBottom(ui.RowHeight, 0)
	left, right := row.CutLeft(tray.X-row.X-ui.Gap, tray.W+2*ui.Gap), row
	// A button loses its words where they do not fit.
	press := func(room *ui.Rect, cut func(*ui.Rect, float64, float64) ui.Rect, b ui.Button) bool {
		width := u.ButtonWidth(b)
		if b.Compact = width > room.W; b.Compact {
			width = ui.RowHeight
		}
		return u.Button(cut(room, width, ui.Gap), b)
	}
	if t.online() {
		drawConnection(u, left.CutLeft(13*ui.Grid, ui.Gap), t.frame.Stats.RoundTrip, t.frame.Status != session.Live)
	}
	lobby := view.Mode == scenes.Free
	if lobby && t.online() && !t.awaitsFriends() && press(&left, (*ui.Rect).CutLeft, copyButton(u)) {
		t.copyInvite()
	}
	start := ui.Button{Label: "Start a game", Icon: ui.With(assets.IconPlay), Primary: t.seated().Count() > 1, Key: u.Prompt("G", "X")}
	if lobby && t.leads() && press(&right, (*ui.Rect).CutRight, start) {
		t.chooseMatch()
	}
	rebuild := ui.Button{Label: rebuildLabel(view), Icon: ui.With(assets.IconRetry), Key: u.Prompt("R", "Y")}
	if t.mayRebuild() && press(&right, (*ui.Rect).CutRight, rebuild) {
		t.rebuild()
	}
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

// awaitsFriends reports whether the invite is the thing that the player needs now.
func (t *tableScreen) awaitsFriends() bool {
	return t.host != nil && t.frame.View.Mode == scenes.Free && len(t.frame.Members) < 2
}

// drawHeadline draws the one thing that stays under the score bar.
func (h *hud) drawHeadline(u *ui.UI, t *tableScreen, area ui.Rect) {
	switch view := &t.frame.View; {
	case t.frame.Status == session.Waiting:
		drawWait(u, area, "Waiting for the table…")
	case t.frame.Status == session.Reconnecting:
		drawWait(u, area, "Connection lost. Reconnecting…")
	case t.awaitsFriends():
		h.drawInvite(u, t, area.CutTop(9*ui.Grid, 0).Centered(72*ui.Grid, 9*ui.Grid))
	case view.Mode == scenes.Demolition && view.Throws == 0 && view.Scene.Hint != "" && !h.banner.showing(u):
		drawAdvice(u, area, view.Scene.Hint)
	}
}

func drawAdvice(u *ui.UI, area ui.Rect, text string) {
	const margin = 1.25 * ui.Grid
	font := ui.Body.Centered()
	width := min(u.Width(text, font)+1, 88*ui.Grid)
	plate := area.CutTop(u.Height(text, width, font)+2*margin, 0).Centered(width+2*ui.Space, area.H)
	u.Chip(plate)
	u.Paragraph(plate.Pad(ui.Space, margin), text, font)
}

func drawWait(u *ui.UI, area ui.Rect, text string) {
	const spinner = 3 * ui.Grid
	plate := area.CutTop(7*ui.Grid, 0).Centered(u.Width(text, ui.Strong)+spinner+ui.Space+2*ui.Padding, 7*ui.Grid)
	u.Card(plate)
	plate = plate.Pad(ui.Padding, 0)
	u.Spinner(plate.CutLeft(spinner, ui.Space))
	u.Text(plate, text, ui.Strong)
}

func (h *hud) drawInvite(u *ui.UI, t *tableScreen, card ui.Rect) {
	// The invite follows the router, but is too dear to spell out in every frame.
	if h.invite == "" || int(u.Time) != int(u.Time-u.Dt) {
		h.invite = t.invite().String()
	}
	u.Card(card)
	inside := card.Pad(1.5*ui.Grid, 1.5*ui.Grid)
	button := copyButton(u)
	if button.Primary = true; u.Button(inside.CutRight(u.ButtonWidth(button), ui.Space), button) {
		t.copyInvite()
	}
	inside.CutLeft(ui.Gap, 0)
	u.Text(inside.CutTop(3.25*ui.Grid, 0), "Send this to your friends", ui.Strong)
	u.Text(inside, h.invite, ui.Caption)
}

// wholeSeconds rounds a wait up, as a countdown does.
func wholeSeconds(steps physics.Step) int {
	return int((max(steps, 0) + physics.StepsPerSecond - 1) / physics.StepsPerSecond)
}

func outOf(what string, n, total int) string {
	return what + " " + strconv.Itoa(n) + " of " + strconv.Itoa(total)
}

// headroom moves a scene down if its towers would otherwise reach under the score bar.
type headroom struct {
	scene  *scenes.Scene
	spare  float64 // the share of the scene's view that lies above its blocks
	margin float64 // in points
}

// area returns where the stage should fit the scene, in pixels.
func (h *headroom) area(u *ui.UI, scene *scenes.Scene) paint.Rect {
	const bar = ui.Space + ui.RowHeight + ui.Space
	first := h.scene == nil
	if scene != h.scene {
		h.scene, h.spare = scene, spareAbove(scene)
	}
	wanted := max(0, (bar-h.spare*u.Bounds.H)/(1-h.spare))
	if h.margin = u.Ease(h.margin, wanted); first {
		h.margin = wanted
	}
	area := u.Bounds
	area.CutTop(h.margin, 0)
	return u.Px(area)
}

func spareAbove(scene *scenes.Scene) float64 {
	view := scene.Camera()
	top := (view.Bottom + view.Top) / 2
	for i := range scene.Bodies {
		if body := &scene.Bodies[i]; !body.Static {
			top = max(top, min(body.Bounds().Top, view.Top))
		}
	}
	return float64((view.Top - top) / (view.Top - view.Bottom))
}
