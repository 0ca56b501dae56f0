package screens

import (
	"fmt"
	"unicode/utf8"

	"topple/assets"
	"topple/game/editor"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
)

// detailsScreen names a tower, and chooses the balls that Demolition gives for it.
type detailsScreen struct {
	shell.Widgets
	tower *editor.Tower
	name  ui.Field
}

func newDetails(tower *editor.Tower) *detailsScreen {
	d := &detailsScreen{tower: tower, name: ui.Field{Name: "Name", Limit: utf8.UTFMax * editor.MaxTitle, First: true}}
	d.name.Set(tower.Title())
	d.name.SelectAll()
	return d
}

func (d *detailsScreen) Draw(a *shell.App) {
	const label = 3 * ui.Grid
	u := a.UI
	page, _, back := u.Page("Name and balls", 66*ui.Grid, 2*ui.RowHeight+2*label+partKeyHeight+ui.Gap+2*ui.Padding)
	entered := u.Field(page.CutTop(ui.RowHeight, ui.Padding), &d.name)
	u.Text(page.CutTop(label, 0), "Balls in Demolition", ui.Strong)
	u.Text(page.CutTop(label, ui.Gap), "Thrown in this order, in Test too. Press one to change it.", ui.Caption)
	d.drawBalls(u, page.CutTop(partKeyHeight, ui.Padding))
	if u.Button(page.Column(2, 3, ui.Gap), ui.Button{Label: "Done", Icon: ui.With(assets.IconCheck)}) || entered || back {
		a.Pop(d)
	}
}

func (d *detailsScreen) drawBalls(u *ui.UI, row ui.Rect) {
	balls := d.tower.Balls()
	for i, kind := range balls[:min(len(balls), longestQueue)] {
		r := row.Column(i, min(len(balls), longestQueue), ui.Gap)
		picture, _, s := captionedKey(u, r, ui.Button{Label: fmt.Sprint("Ball ", i+1)}, ballNames[kind])
		if drawBall(u, picture, kind, trialSeat, 1.75*ui.Grid); s.Chosen {
			d.tower.SetBall(i, (kind+1)%scenes.BallKind(len(ballNames)))
		}
	}
}

// Close takes the name however the page was left, so that it is one edit and not one for each letter.
func (d *detailsScreen) Close(*shell.App) { d.tower.Rename(d.name.Text()) }
