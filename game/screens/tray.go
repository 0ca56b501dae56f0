package screens

import (
	"strconv"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/stage"
	"topple/game/throwing"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

const (
	traySlot = 6 * ui.Grid
	trayRim  = ui.Gap / 2
	// longestQueue is how many of Demolition's balls the tray shows.
	longestQueue = 6
)

var ballNames = [...]string{scenes.Wooden: "Wooden ball", scenes.Iron: "Iron ball", scenes.Rubber: "Rubber ball", scenes.Bomb: "Bomb"}

// trayHand returns whose balls the tray shows: the player with the mouse, or else the first. The others
// on a sofa see theirs in their launchers.
func (t *tableScreen) trayHand() (seat table.Seat, hand *throwing.Hand) {
	seat = table.NoSeat
	for s, h := range t.sofa.Hands(&t.frame.View, t.frame.Me) {
		if hand == nil || h.Device == input.Mouse {
			seat, hand = s, h
		}
	}
	return seat, hand
}

// drawTray draws the balls in the middle of a row, and returns the room that they took.
func (h *hud) drawTray(u *ui.UI, t *tableScreen, row ui.Rect) ui.Rect {
	seat, hand := t.trayHand()
	switch view := &t.frame.View; {
	case hand == nil:
		return drawUnseated(u, row, t.watching)
	case view.Mode == scenes.Demolition:
		return drawQueue(u, row, view, seat, view.Scene.Par)
	default:
		return drawStock(u, row, &view.Seats[seat], seat, hand)
	}
}

var seatPrompts = [...]string{
	input.Mouse: "Click to take a free seat", input.Keyboard: "Press Enter to take a free seat", input.FirstPad: "Press A to take a free seat",
}

func drawUnseated(u *ui.UI, row ui.Rect, watching bool) ui.Rect {
	text := "Watching"
	if !watching {
		text = seatPrompts[min(u.Input.Last, input.FirstPad)]
	}
	tray := row.CutBottom(ui.RowHeight, 0).Centered(u.Width(text, ui.Tag)+ui.IconSize+ui.Gap+2*ui.Space, ui.RowHeight)
	u.Chip(tray)
	inside := tray.Pad(ui.Space, 0)
	u.Icon(inside.CutLeft(ui.IconSize, ui.Gap), assets.IconEye, ui.IconSize, ui.Muted)
	u.Text(inside, text, ui.Tag)
	return tray
}

func drawBall(u *ui.UI, r ui.Rect, kind scenes.BallKind, seat table.Seat, radius float64) {
	stage.DrawBall(u.Batch, u.PxPoint(r.Center()), 2*radius*u.Scale, kind, seat)
}

func drawStock(u *ui.UI, row ui.Rect, s *table.SeatView, seat table.Seat, hand *throwing.Hand) ui.Rect {
	tray := row.Centered(float64(len(s.Stock))*traySlot+2*trayRim, row.H)
	u.Chip(tray)
	u.Cover(tray)
	for i, count := range s.Stock {
		kind, slot := scenes.BallKind(i), tray.Inset(trayRim).Column(i, len(s.Stock), 0)
		if count == 0 {
			u.Batch.PushTint(paint.White.Fade(0.2))
			drawBall(u, slot, kind, seat, 1.5*ui.Grid)
			u.Batch.Pop()
			continue
		}
		state := u.Control(slot, ballNames[kind], 0)
		if u.Tip(slot, ballNames[kind], state); state.Chosen {
			hand.Ball = kind
			u.OnCue(ui.CueChoose)
		}
		u.Fill(slot, ui.ControlRadius-trayRim, paint.Cream.Fade(0.1*state.Glow))
		if kind == hand.Ball {
			drawReload(u, slot, s.Reload)
		}
		drawBall(u, slot, kind, seat, 1.75*ui.Grid-2*state.Sink)
		if count != table.Unlimited {
			corner := ui.Rect{X: slot.X + slot.W - 2.25*ui.Grid, Y: slot.Y + slot.H - 2.25*ui.Grid, W: 2.25 * ui.Grid, H: 2.25 * ui.Grid}
			u.Fill(corner, corner.H, paint.Cream)
			u.Text(corner, strconv.Itoa(int(count)), ui.Tag.In(paint.Ink).Centered())
		}
	}
	return tray
}

func drawReload(u *ui.UI, slot ui.Rect, reloaded float32) {
	center, radius, thickness := u.PxPoint(slot.Center()), 2.6*ui.Grid*u.Scale, 2.5*u.Scale
	u.Batch.Ring(center, radius, thickness, paint.Cream.Fade(0.15))
	u.Batch.Arc(center, radius, thickness, 0, float64(reloaded), paint.Cream)
}

// drawQueue draws Demolition's balls in the order in which they come, and how the throws stand to par.
// A tower being tested may have none yet.
func drawQueue(u *ui.UI, row ui.Rect, view *table.View, seat table.Seat, par int) ui.Rect {
	const small, words = 4 * ui.Grid, 11 * ui.Grid
	slots := min(len(view.Scene.Stock), longestQueue)
	tray := row.Centered(traySlot+float64(slots-1)*small+words+2*trayRim+ui.Gap, row.H)
	u.Chip(tray)
	inside := tray.Inset(trayRim)
	text := inside.CutRight(words, ui.Gap).Pad(0, ui.Gap/2)
	u.Text(text.CutTop(text.H/2, 0), "Throws "+strconv.Itoa(view.Throws), ui.Tag.Centered())
	if par > 0 {
		u.Text(text, "Par "+strconv.Itoa(par), ui.Caption.Centered())
	} else {
		u.Text(text, "No par yet", ui.Caption.Centered())
	}
	if view.Turn != table.NoSeat {
		seat = view.Turn
	}
	for i := range slots {
		slot, radius := inside.CutLeft(small, 0), 1.4*ui.Grid
		if i == 0 {
			slot.W, radius = slot.W+inside.CutLeft(traySlot-small, 0).W, 1.75*ui.Grid
		}
		if i >= len(view.Queue) {
			u.Batch.Circle(u.PxPoint(slot.Center()), radius*u.Scale, paint.Cream.Fade(0.06))
			continue
		}
		if drawBall(u, slot, view.Queue[i], seat, radius); i == 0 {
			drawReload(u, slot, view.Seats[seat].Reload)
		}
	}
	return tray
}
