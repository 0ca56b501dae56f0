package screens

import (
	"strconv"
	"strings"
	"time"

	"topple/assets"
	"topple/game/paint"
	"topple/game/session"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

const (
	widestChip = 23 * ui.Grid
	// namedChip is the narrowest chip that has room for a name.
	namedChip = 13 * ui.Grid
	badgeSize = 3.5 * ui.Grid
	// hurry is how many seconds from its end a clock changes colour.
	hurry = 5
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

// A scoreBar shows a live round or a replayed one.
type scoreBar struct {
	view   *table.View
	mine   table.SeatSet
	peers  []session.Peer // nil where there is no network
	scores [table.MaxSeats]tally
}

func (h *hud) drawScoreBar(u *ui.UI, t *tableScreen, bar ui.Rect) {
	if h.bar.view, h.bar.mine = &t.frame.View, t.mine(); t.online() {
		h.bar.peers = t.frame.Members
	}
	h.bar.draw(u, bar)
}

// draw draws the state of the round in the middle, and each player on their launcher's side of it.
func (b *scoreBar) draw(u *ui.UI, bar ui.Rect) {
	view := b.view
	plate := bar.Centered(plateWidth(u, view), bar.H)
	if view.Mode == scenes.Rush || view.Mode == scenes.Siege {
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
	view, player := b.view, paint.Players[seat]
	s := &view.Seats[seat]
	u.Chip(r)
	if view.Turn == seat || view.Mode != scenes.Demolition && b.mine.Has(seat) {
		u.Outline(r, ui.ControlRadius, 2, player.Color)
	}
	if s.Away {
		u.Batch.PushTint(paint.White.Fade(0.45))
		defer u.Batch.Pop()
	}
	named, inside, size := r.W >= namedChip, r.Pad(ui.Gap, 0), badgeSize
	if !named {
		inside, size = r.Pad(0.75*ui.Grid, 0), ui.IconSize
	}
	u.Badge(inside.CutLeft(size, size/4), player, size)
	score, font := &b.scores[seat], ui.Large.Right()
	if score.follow(s.Score, u.Time); !named {
		font = ui.Strong.Centered()
	}
	if age := u.Time - score.since; age < 0.3 && !u.Calm {
		font.Zoom, font.Color = 1.5-u.Arrive(age, 0.3)/2, paint.Gold.Mix(paint.Cream, age/0.3)
	}
	if named {
		u.Text(inside.CutRight(u.Width(score.text, font)+ui.Gap/2, ui.Gap/2).Move(-ui.Gap/2, 0), score.text, font)
		b.drawChipName(u, inside, seat)
		return
	}
	u.Text(inside.Pad(-ui.Gap/2, 0), score.text, font)
	if trip, known := roundTripOf(s, b.peers); known && bars(trip, s.Away) < 3 {
		drawSignal(u, ui.Rect{X: r.X + r.W - ui.Space, Y: r.Y + ui.Gap/2, W: 1.5 * ui.Grid, H: 1.5 * ui.Grid}, bars(trip, s.Away))
	}
}

// drawChipName draws a name over the player's connection and, in Rush, their balls.
func (b *scoreBar) drawChipName(u *ui.UI, r ui.Rect, seat table.Seat) {
	const mark, pip = 1.5 * ui.Grid, 0.75 * ui.Grid
	s := &b.view.Seats[seat]
	trip, known := roundTripOf(s, b.peers)
	rush, bot := b.view.Mode == scenes.Rush, s.Level != table.Human
	name := s.Name
	if number, unnamed := strings.CutPrefix(name, "Player "); unnamed && u.Width(name, ui.Tag) > r.W {
		name = "P" + number // or all would be cut to the same few letters
	}
	if !known && !rush && !bot {
		u.Text(r, name, ui.Tag)
		return
	}
	r = r.Pad(0, ui.Gap)
	u.Text(r.CutTop(2.25*ui.Grid, 0), name, ui.Tag)
	if known {
		drawSignal(u, r.CutLeft(mark, pip), bars(trip, s.Away))
	} else if bot {
		u.Icon(r.CutLeft(mark, pip), assets.IconBot, mark, ui.Muted)
	}
	for _, count := range s.Stock {
		for i := uint8(0); rush && i < count && r.W >= pip; i++ {
			u.Fill(r.CutLeft(pip, 2).Centered(pip, pip), pip, paint.Players[seat].Color)
		}
	}
}

// roundTrip returns that of whoever sits in a seat, if they are a person at a table with a network.
func (t *tableScreen) roundTrip(seat table.Seat) (trip time.Duration, known bool) {
	trip, known = roundTripOf(&t.frame.View.Seats[seat], t.frame.Members)
	return trip, known && t.online()
}

func roundTripOf(s *table.SeatView, peers []session.Peer) (trip time.Duration, known bool) {
	for _, peer := range peers {
		if peer.ID == s.Member && s.Level == table.Human {
			return peer.RoundTrip, true
		}
	}
	return 0, false
}

// bars grades a connection from 0 to 3. Past the last limit, corrections are large enough to notice.
func bars(roundTrip time.Duration, lost bool) int {
	switch {
	case lost:
		return 0
	case roundTrip < 120*time.Millisecond:
		return 3
	case roundTrip < 280*time.Millisecond:
		return 2
	}
	return 1
}

func drawSignal(u *ui.UI, r ui.Rect, bars int) {
	lit := [...]paint.Color{ui.Bad, ui.Bad, paint.Gold, ui.Good}[bars]
	for bar := range 3 {
		c := lit
		if bar >= bars {
			c = lit.Fade(0.25)
		}
		u.Icon(r, assets.IconSignal1+assets.Icon(bar), r.W, c)
	}
}

func drawConnection(u *ui.UI, r ui.Rect, roundTrip time.Duration, lost bool) {
	u.Chip(r)
	r = r.Pad(1.5*ui.Grid, 0)
	drawSignal(u, r.CutLeft(ui.IconSize, ui.Gap/2), bars(roundTrip, lost))
	text := "—"
	if !lost {
		text = strconv.FormatInt(roundTrip.Milliseconds(), 10) + " ms"
	}
	u.Text(r, text, ui.Tag.Centered())
}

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
	small := r.CutBottom(2*ui.Grid, 0).Pad(-ui.Gap, 0).Move(0, -1)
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
