package screens

import (
	"strconv"

	"topple/game/paint"
	"topple/game/ui"
	"topple/scenes"
)

const standingsHead = 3 * ui.Grid

func standingsRow(o *outcome) float64 {
	if len(o.Standings) > 5 {
		return 3.75 * ui.Grid
	}
	return ui.RowHeight
}

func standingsHeight(o *outcome) float64 {
	if o.Mode == scenes.Demolition {
		return 0
	}
	return standingsHead + ui.Stack(len(o.Standings), standingsRow(o), ui.Gap/2)
}

// drawStandings lists the cup's order, with what each scored in this round.
func drawStandings(u *ui.UI, area ui.Rect, o *outcome, age float64) {
	const number = 7 * ui.Grid
	head := area.CutTop(standingsHead, 0).Pad(1.5*ui.Grid, 0)
	u.Text(head.CutRight(number, 0), modes[o.Mode].column, ui.Caption.Right())
	u.Text(head.CutRight(number, 0), "Score", ui.Caption.Right())
	for i, place := range o.Standings {
		arrived := u.Arrive(age-0.06*float64(i), 0.3)
		row := area.CutTop(standingsRow(o), ui.Gap/2).Move((1-arrived)*ui.Padding, 0)
		u.Batch.PushTint(paint.White.Fade(arrived))
		if u.Well(row); o.mine.Has(place.Seat) {
			u.Outline(row, ui.ControlRadius, ui.Stroke, paint.Players[place.Seat].Color)
		}
		row = row.Pad(1.5*ui.Grid, 0)
		u.Text(row.CutLeft(1.5*ui.Grid, ui.Gap), strconv.Itoa(o.rank(place)), ui.Tag.In(ui.Muted))
		size := min(badgeSize, row.H-ui.Gap)
		u.Badge(row.CutLeft(size, ui.Gap), paint.Players[place.Seat], size)
		u.Text(row.CutRight(number, 0), strconv.Itoa(place.Points), ui.Strong.Right())
		score := ui.Body.In(ui.Muted)
		if o.Winners.Has(place.Seat) {
			score = ui.Strong.In(paint.Gold)
		}
		u.Text(row.CutRight(5*ui.Grid, 0), strconv.Itoa(o.Seats[place.Seat].Score), score.Right())
		u.Text(row, o.Seats[place.Seat].Name, ui.Strong)
		u.Batch.Pop()
	}
}
