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
	throws    int // made at this computer
	refusal   error
	refusedAt float64
	invite    string
	scores    [table.MaxSeats]tally
	banner    banner
}

func (h *hud) refuse(refusal error, now float64) { h.refusal, h.refusedAt = refusal, now }

func (h *hud) draw(a *shell.App, t *tableScreen) {
	u := a.UI
	u.PointerOnly = true
	area := u.Bounds.Inset(ui.Space)
	top, bottom := area.CutTop(ui.RowHeight, ui.Space), area.CutBottom(7*ui.Grid, ui.Gap)
	if u.Button(top.CutLeft(ui.RowHeight, ui.Gap), ui.Button{Label: "Menu", Icon: ui.With(assets.IconPause), Compact: true}) {
		a.Push(&pauseScreen{table: t})
	}
	if u.Button(top.CutRight(ui.RowHeight, ui.Gap), ui.Button{Label: "Players", Icon: ui.With(assets.IconPeople), Compact: true}) {
		t.showPlayers()
	}
	h.drawScoreBar(u, t, top)
	tray := h.drawTray(u, t, bottom)
	h.drawActions(a, t, bottom, tray)
	h.drawHints(u, t, area.CutBottom(4*ui.Grid, 0))
	h.drawHeadline(u, t, area)
	h.banner.draw(u, t)
}

// drawActions draws the buttons on both sides of the tray.
func (h *hud) drawActions(a *shell.App, t *tableScreen, row, tray ui.Rect) {
	u, view := a.UI, &t.frame.View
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
	if lobby && t.online() && !t.awaitsFriends() && press(&left, (*ui.Rect).CutLeft, ui.Button{Label: "Copy invite", Icon: ui.With(assets.IconCopy)}) {
		t.copyInvite()
	}
	start := ui.Button{Label: "Start a game", Icon: ui.With(assets.IconPlay), Primary: t.seated().Count() > 1}
	if lobby && t.leads() && press(&right, (*ui.Rect).CutRight, start) {
		a.Push(newChoose(t.game, scenes.Rush))
	}
	if t.mayRebuild() && press(&right, (*ui.Rect).CutRight, ui.Button{Label: rebuildLabel(view), Icon: ui.With(assets.IconRetry)}) {
		t.rebuild()
	}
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
	case view.Mode == scenes.Demolition && view.Throws == 0:
		width := min(area.W, 80*ui.Grid)
		u.Paragraph(area.Centered(width, area.H), view.Scene.Hint, ui.Strong.Centered().Lifted())
	}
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
	button := ui.Button{Label: "Copy invite", Icon: ui.With(assets.IconCopy), Primary: true}
	if u.Button(inside.CutRight(u.ButtonWidth(button), ui.Space), button) {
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

// A banner is the large words that come and go in the middle of play.
type banner struct {
	text  string
	since float64
}

const bannerSeconds = 1.1

func (b *banner) draw(u *ui.UI, t *tableScreen) {
	view := &t.frame.View
	for _, event := range t.frame.Events {
		if text := bannerFor(&event, t); text != "" {
			*b = banner{text, u.Time}
		}
	}
	place := u.Bounds.Move(0, -u.Bounds.H/5)
	if view.Phase == table.Countdown {
		drawCountdown(u, place, view)
	} else if age := u.Time - b.since; b.text != "" && age < bannerSeconds {
		shout(u, place, b.text, ui.Banner, age, bannerSeconds)
	}
}

func bannerFor(event *table.Event, t *tableScreen) string {
	switch {
	case event.Kind == table.WaveBegan:
		return "Go!"
	case event.Kind == table.Doubled:
		return "Double points!"
	case event.Kind == table.BombsOnly:
		return "Bombs only!"
	case event.Kind == table.TurnBegan && t.mine().Has(event.Seat) && t.seated().Count() > 1:
		return t.frame.View.Seats[event.Seat].Name + "'s turn"
	}
	return ""
}

func drawCountdown(u *ui.UI, place ui.Rect, view *table.View) {
	if view.Wave > 0 {
		shout(u, place, "Wave "+strconv.Itoa(view.Wave+1), ui.Banner, float64(view.PhaseAge)*stepSeconds, bannerSeconds)
		return
	}
	count := wholeSeconds(view.PhaseLeft)
	shout(u, place, strconv.Itoa(count), ui.Giant, float64(count)-float64(view.PhaseLeft)*stepSeconds, 1)
	line := ui.Rect(paint.Around(place.Center(), place.W, 4*ui.Grid))
	u.Text(line.Move(0, -9*ui.Grid), view.Scene.Label(), ui.Heading.Centered().Lifted())
	u.Text(line.Move(0, 8*ui.Grid), modes[view.Mode].goal, ui.Strong.Centered().Lifted())
}

// shout draws words that spring up in the middle of r, and fade at the end of their life.
func shout(u *ui.UI, r ui.Rect, text string, font ui.Font, age, life float64) {
	fade := min(1, (life-age)/0.2)
	font = font.Centered().Lifted()
	font.Color, font.Shadow = font.Color.Fade(fade), font.Shadow.Fade(fade)
	if zoom := 0.5 + u.Pop(age, 0.3)/2; age < 0.3 {
		font.Zoom = zoom
	}
	u.Text(r, text, font)
}
