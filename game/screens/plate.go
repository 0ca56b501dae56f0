package screens

import (
	"strconv"

	"topple/assets"
	"topple/game/paint"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// The plate is the middle of the score bar: the state of the round.

// hurry is how many seconds from its end a clock changes colour.
const hurry = 5

func plateWidth(u *ui.UI, view *table.View) float64 {
	switch view.Mode {
	case scenes.Rush:
		return 15 * ui.Grid
	case scenes.Siege:
		return 28 * ui.Grid
	}
	return min(max(u.Width(view.Scene.Label(), ui.Strong)+2*ui.Space, 20*ui.Grid), u.Bounds.W/4)
}

func drawPlate(u *ui.UI, r ui.Rect, view *table.View) {
	if view.Mode == scenes.Siege {
		drawCrowns(u, r.CutLeft(7*ui.Grid, 0), view, table.Left)
		drawCrowns(u, r.CutRight(7*ui.Grid, 0), view, table.Right)
	}
	small := r.CutBottom(2*ui.Grid, 0).Pad(-ui.Gap, 0).Move(0, -ui.Stroke/2)
	main := r
	switch view.Mode {
	case scenes.Rush:
		drawClock(u, main, view)
		u.Text(small, outOf("Wave", view.Wave+1, view.Waves), ui.Caption.Centered())
	case scenes.Siege:
		drawClock(u, main, view)
		wins := modes[scenes.Siege].title // a replay knows of no cup
		if view.Cup.Rounds > 0 {
			wins = strconv.Itoa(view.Cup.Wins[table.Left]) + " – " + strconv.Itoa(view.Cup.Wins[table.Right])
		}
		u.Text(small, wins, ui.Caption.Centered())
	case scenes.Demolition:
		u.Text(main, view.Scene.Label(), ui.Strong.Centered())
		u.Text(small, outOf("Gold", view.AtStart.Gold-view.Standing.Gold, view.AtStart.Gold), ui.Caption.In(paint.Gold).Centered())
	default:
		u.Text(main, view.Scene.Label(), ui.Strong.Centered())
		u.Text(small, modes[scenes.Free].title, ui.Caption.Centered())
	}
}

func drawClock(u *ui.UI, r ui.Rect, view *table.View) {
	left, font := wholeSeconds(view.PhaseLeft), ui.Heading.Centered()
	text := strconv.Itoa(left)
	switch {
	case view.Phase == table.Countdown:
		text, font = "Ready", ui.Large.Centered()
	case view.Phase != table.Playing:
		text = "0"
	case view.Doubled:
		text, font = text+" ×2", font.In(paint.Gold)
	case left <= hurry || view.BombsOnly:
		font = font.In(paint.Accent)
	}
	u.Text(r, text, font)
}

func drawCrowns(u *ui.UI, r ui.Rect, view *table.View, side table.Side) {
	const most = 3 // a home-made fort with more gets a number
	total, standing := view.AtStart.Crowns[side], view.Standing.Crowns[side]
	if total > most {
		u.Icon(r.CutLeft(ui.IconSize, ui.Gap/2), assets.IconCrown, ui.IconSize, paint.Gold)
		u.Text(r, strconv.Itoa(standing), ui.Strong)
		return
	}
	for i := range total {
		c := paint.Gold
		if i >= standing {
			c = paint.Cream.Fade(0.15)
		}
		u.Icon(r.Column(i, total, 0), assets.IconCrown, 2.25*ui.Grid, c)
	}
}
