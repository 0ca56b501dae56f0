package screens

import (
	"topple/assets"
	"topple/game/ui"
)

// A headline is the one plate that stands under the score bar: advice, a wait or a warning. Each
// function returns its plate, for notices to keep below.

func drawAdvice(u *ui.UI, area ui.Rect, text string) ui.Rect {
	const margin = 1.25 * ui.Grid
	font := ui.Body.Centered()
	width := min(u.Width(text, font)+ui.Stroke, 88*ui.Grid)
	plate := area.CutTop(u.Height(text, width, font)+2*margin, 0).Centered(width+2*ui.Space, area.H)
	u.Chip(plate)
	u.Paragraph(plate.Pad(ui.Space, margin), text, font)
	return plate
}

func drawWait(u *ui.UI, area ui.Rect, text string) ui.Rect {
	const spinner = 3 * ui.Grid
	plate := area.CutTop(7*ui.Grid, 0).Centered(u.Width(text, ui.Strong)+spinner+ui.Space+2*ui.Padding, 7*ui.Grid)
	u.Card(plate)
	inside := plate.Pad(ui.Padding, 0)
	u.Spinner(inside.CutLeft(spinner, ui.Space))
	u.Text(inside, text, ui.Strong)
	return plate
}

func drawWarning(u *ui.UI, area ui.Rect, text string) ui.Rect {
	const mark = 3 * ui.Grid
	width := min(u.Width(text, ui.Strong)+ui.Stroke, 60*ui.Grid)
	height := u.Height(text, width, ui.Strong) + 2*ui.Space
	plate := area.CutTop(height, 0).Centered(width+mark+3*ui.Space, height)
	u.Card(plate)
	u.Outline(plate, ui.CardRadius, ui.Stroke, ui.Bad)
	inside := plate.Inset(ui.Space)
	u.Icon(inside.CutLeft(mark, ui.Space), assets.IconWarning, mark, ui.Bad)
	u.Paragraph(inside, text, ui.Strong)
	return plate
}
