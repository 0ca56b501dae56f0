package screens

import (
	"strconv"
	"strings"

	"topple/assets"
	"topple/game/paint"
	"topple/game/session"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

const (
	widestChip = 23 * ui.Grid
	// A chip has its name beside its score down to roomyChip, over it down to namedChip, and then none.
	roomyChip, namedChip = 19 * ui.Grid, 12 * ui.Grid
	// markSize is that of a signal or a bot's icon under a name.
	markSize  = 1.5 * ui.Grid
	badgeSize = 3.5 * ui.Grid
)

// A tally is a score as it was last shown, so that a change can be made to jump.
type tally struct {
	score int
	text  string
	since float64
}

func (t *tally) follow(score int, now float64) {
	if t.text == "" {
		*t = tally{score, strconv.Itoa(score), -1}
	} else if score != t.score {
		*t = tally{score, strconv.Itoa(score), now}
	}
}

// font makes a score that has just changed large and gold.
func (t *tally) font(u *ui.UI, font ui.Font) ui.Font {
	const jump = 0.3 // seconds
	if age := u.Time - t.since; age < jump && !u.Calm {
		font.Zoom, font.Color = 1.5-u.Arrive(age, jump)/2, paint.Gold.Mix(paint.Cream, age/jump)
	}
	return font
}

// A scoreBar shows a live round or a replayed one.
type scoreBar struct {
	view    *table.View
	mine    table.SeatSet
	network *session.Frame // nil where there is none
	scores  [table.MaxSeats]tally
}

// draw draws the state of the round in the middle, and each player on their launcher's side of it.
func (b *scoreBar) draw(u *ui.UI, bar ui.Rect) {
	view := b.view
	plate := bar.Centered(plateWidth(u, view), bar.H)
	if playsCups(view.Mode) {
		plate.H += 1.5 * ui.Grid // a clock is read at a glance
	}
	u.Chip(plate)
	drawPlate(u, plate.Pad(ui.Space, ui.Gap/2), view)
	if view.Mode == scenes.Demolition && len(view.Standings) < 2 {
		return
	}
	var sides [2]int
	for _, place := range view.Standings {
		sides[view.Seats[place.Seat].Lane.Side()]++
	}
	most := max(1, sides[table.Left], sides[table.Right])
	width := min(widestChip, ui.Rect{W: plate.X - bar.X - ui.Gap}.Column(0, most, ui.Gap/2).W)
	next := [2]float64{plate.X - ui.Gap - width, plate.X + plate.W + ui.Gap}
	for seat := range table.Seat(table.MaxSeats) {
		if s := &view.Seats[seat]; s.Seated {
			side := s.Lane.Side()
			b.drawChip(u, ui.Rect{X: next[side], Y: bar.Y, W: width, H: bar.H}, seat)
			next[side] += (width + ui.Gap/2) * float64(2*int(side)-1)
		}
	}
}

func (b *scoreBar) drawChip(u *ui.UI, r ui.Rect, seat table.Seat) {
	view, s := b.view, &b.view.Seats[seat]
	u.Chip(r)
	if view.Turn == seat || view.Mode != scenes.Demolition && b.mine.Has(seat) {
		u.Outline(r, ui.ControlRadius, ui.Stroke, paint.Players[seat].Color)
	}
	if s.Away {
		u.Batch.PushTint(paint.White.Fade(0.45))
		defer u.Batch.Pop()
	}
	b.scores[seat].follow(s.Score, u.Time)
	switch {
	case r.W >= roomyChip:
		b.drawRoomy(u, r.Pad(ui.Gap, 0), seat)
	case r.W >= namedChip:
		b.drawStacked(u, r.Pad(ui.Gap, 0), seat)
	default:
		b.drawNameless(u, r, seat)
	}
}

func (b *scoreBar) drawRoomy(u *ui.UI, r ui.Rect, seat table.Seat) {
	u.Badge(r.CutLeft(badgeSize, ui.Gap), paint.Players[seat], badgeSize)
	r.CutRight(ui.Gap/2, 0)
	b.drawScore(u, &r, seat)
	if _, known := signalOf(b.network, seat); known || b.view.Mode == scenes.Rush || b.view.Seats[seat].Level != table.Human {
		r = r.Pad(0, ui.Gap)
		b.drawMarks(u, r.CutBottom(markSize+ui.Stroke, 0), seat)
	}
	b.drawName(u, r, seat)
}

func (b *scoreBar) drawStacked(u *ui.UI, r ui.Rect, seat table.Seat) {
	r = r.Pad(0, ui.Gap/2)
	name := r.CutTop(ui.IconSize, 0)
	u.Badge(name.CutLeft(ui.Space, ui.Gap/2), paint.Players[seat], ui.Space)
	b.drawName(u, name, seat)
	b.drawScore(u, &r, seat)
	b.drawMarks(u, r.Move(ui.Stroke, 0), seat)
}

// drawNameless shows a connection only if it is poor.
func (b *scoreBar) drawNameless(u *ui.UI, r ui.Rect, seat table.Seat) {
	score, inside := &b.scores[seat], r.Pad(0.75*ui.Grid, 0)
	u.Badge(inside.CutLeft(ui.IconSize, ui.IconSize/4), paint.Players[seat], ui.IconSize)
	u.Text(inside.Pad(-ui.Gap/2, 0), score.text, score.font(u, ui.Strong.Centered()))
	if signal, known := signalOf(b.network, seat); known && signal.bars() < fullBars {
		signal.draw(u, ui.Rect{X: r.X + r.W - ui.Space, Y: r.Y + ui.Gap/2, W: markSize, H: markSize})
	}
}

// drawScore takes the right end of r.
func (b *scoreBar) drawScore(u *ui.UI, r *ui.Rect, seat table.Seat) {
	score := &b.scores[seat]
	u.Text(r.CutRight(u.Width(score.text, ui.Large), ui.Gap/2), score.text, score.font(u, ui.Large.Right()))
}

func (b *scoreBar) drawName(u *ui.UI, r ui.Rect, seat table.Seat) {
	name := b.view.Seats[seat].Name
	if number, unnamed := strings.CutPrefix(name, "Player "); unnamed && u.Width(name, ui.Tag) > r.W {
		name = "P" + number // or all would be cut to the same few letters
	}
	u.Text(r, name, ui.Tag)
}

// drawMarks draws a player's connection and, in Rush, their balls.
func (b *scoreBar) drawMarks(u *ui.UI, r ui.Rect, seat table.Seat) {
	const pip = markSize / 2
	s := &b.view.Seats[seat]
	if signal, known := signalOf(b.network, seat); known {
		signal.draw(u, r.CutLeft(markSize, pip))
	} else if s.Level != table.Human {
		u.Icon(r.CutLeft(markSize, pip), assets.IconBot, markSize, ui.Muted)
	}
	if b.view.Mode != scenes.Rush {
		return
	}
	for _, count := range s.Stock {
		for range count {
			if r.W >= pip {
				u.Fill(r.CutLeft(pip, ui.Stroke).Centered(pip, pip), pip, paint.Players[seat].Color)
			}
		}
	}
}
