package screens

import (
	"fmt"
	"math"
	"strconv"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// medals colour the steps of the first three places.
var medals = [...]paint.Color{paint.Gold, ui.Silver, ui.Bronze}

// podiumScreen ends a cup. Everyone stands on it, the winners highest and in the middle.
type podiumScreen struct {
	table   *tableScreen
	outcome *outcome
	age     float64
}

func (p *podiumScreen) Update(a *shell.App) {
	p.age += a.UI.Dt
	if !p.table.stillAt(p.outcome) {
		a.Pop(p)
	} else if a.Input.Action(input.Menu).Pressed {
		p.table.showMenu()
	}
}

func (p *podiumScreen) Draw(a *shell.App) {
	u, t, o := a.UI, p.table, p.outcome
	inside := u.Card(u.Bounds.Inset(ui.Space).Centered(104*ui.Grid, 66*ui.Grid))
	u.Text(inside.CutTop(5*ui.Grid, ui.Gap/2), o.verdict(modes[o.Mode].prize), ui.Display.Centered())
	u.Text(inside.CutTop(3*ui.Grid, ui.Gap), p.note(), ui.Caption.Centered())
	footer := inside.CutBottom(ui.RowHeight, ui.Padding)
	if !u.Calm {
		drawConfetti(u, inside, p.age)
	}
	p.drawSteps(u, inside)
	var ways []entry
	if t.leads() {
		ways = []entry{
			{"Rematch", assets.IconRetry, func() { t.moveOn(table.Rematch()) }},
			{"New game", assets.IconTower, t.chooseGame},
			{"Free play", assets.IconFlag, t.backToLobby},
		}
	}
	t.drawWays(footer, ways, !t.leads())
}

// note says how a tie was broken, and how long the podium stays.
func (p *podiumScreen) note() string {
	note := "Back to Free play in " + strconv.Itoa(wholeSeconds(p.table.frame.View.PhaseLeft))
	if s := p.outcome.Standings; len(s) > 1 && s[0].Points == s[1].Points && s[0].Place != s[1].Place {
		return fmt.Sprintf("Level on points, and ahead by %d to %d in all · %s", s[0].Total, s[1].Total, note)
	}
	return note
}

func (p *podiumScreen) drawSteps(u *ui.UI, area ui.Rect) {
	standings := p.outcome.Standings
	n := len(standings)
	u.Fill(area.CutBottom(ui.Gap/2, 0), ui.Gap/4, ui.KeyColor)
	area = area.Centered(ui.Stack(n, 17*ui.Grid, ui.Gap), area.H)
	for i, place := range standings {
		// From the middle outwards: second to the left, third to the right, and so on.
		column := n/2 + (i+1)/2*(1-2*(i%2))
		if p.outcome.Mode == scenes.Siege { // teams stand together
			column = i
		}
		p.drawStep(u, area.Column(column, n, ui.Gap), place, u.Arrive(p.age-0.12*float64(n-i), 0.5))
	}
}

func (p *podiumScreen) drawStep(u *ui.UI, column ui.Rect, place table.Placing, risen float64) {
	const figure, lowest = 15 * ui.Grid, 7.5 * ui.Grid
	o := p.outcome
	color, ink, share := ui.KeyColor, paint.Cream, 0.0
	if above := o.rank(place) - 1; above < len(medals) {
		color, ink, share = medals[above], paint.Ink, 1-0.32*float64(above)
	}
	u.Batch.PushTint(paint.White.Fade(risen))
	defer u.Batch.Pop()
	step := column.CutBottom(lowest+(column.H-figure-lowest)*share*risen, ui.Gap/2)
	u.Batch.PushClip(u.Px(step))
	u.Batch.RoundedGradient(u.Px(step.Pad(0, -ui.Space).Move(0, ui.Space)), ui.ControlRadius*u.Scale, color, color.Shade(0.72))
	u.Batch.Pop()
	step.CutTop(ui.Gap/2, 0)
	u.Text(step.CutTop(4*ui.Grid, 0), strconv.Itoa(o.rank(place)), ui.Heading.In(ink).Centered())
	u.Text(step.CutTop(2*ui.Grid, 0), count(place.Points, modes[o.Mode].unit), ui.Tag.In(ink.Fade(0.8)).Centered())
	font := ui.Strong
	if u.Width(o.Seats[place.Seat].Name, font) > column.W {
		font = ui.Tag
	}
	u.Text(column.CutBottom(3.5*ui.Grid, 0), o.Seats[place.Seat].Name, font.Centered())
	badge := column.CutBottom(7*ui.Grid, 0)
	if place.Place == 1 {
		u.Batch.Glow(u.PxPoint(badge.Center()), 10*ui.Grid*u.Scale, paint.Gold.Fade(0.2))
		u.Icon(column.CutBottom(4*ui.Grid, 0), assets.IconCrown, 4*ui.Grid, paint.Gold)
	}
	u.Badge(badge, paint.Players[place.Seat], 7*ui.Grid)
}

// drawConfetti lets paper fall through an area. Each piece's place follows from its number and the time.
func drawConfetti(u *ui.UI, area ui.Rect, age float64) {
	const pieces = 48
	paper := assets.Rounded(ui.Space, ui.Stroke, 0, 0)
	for i := range pieces {
		// Multiples of an irrational number spread evenly. Two such series would fall in rows, so one is of squares.
		_, across := math.Modf(float64(i) * math.Phi)
		_, quirk := math.Modf(float64(i*i) * math.Sqrt2)
		fallen := age*(0.16+0.12*quirk) - float64(i)/pieces
		if fallen < 0 {
			continue
		}
		_, down := math.Modf(fallen)
		flutter := age*(2+3*quirk) + float64(i)
		at := paint.Pt(area.X+area.W*across+ui.Gap*math.Sin(flutter/2), area.Y+area.H*down)
		color := paint.Players[i%len(paint.Players)].Color.Fade(6 * min(down, 1-down))
		u.Batch.Turned(paper, u.PxPoint(at), 1.25*ui.Grid*u.Scale, 0.75*ui.Grid*u.Scale*math.Cos(flutter), flutter/3, color)
	}
}
