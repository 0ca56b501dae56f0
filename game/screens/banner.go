package screens

import (
	"cmp"
	"strconv"

	"topple/game/paint"
	"topple/game/ui"
	"topple/table"
)

// A banner's words spring up, stay and fade, in seconds.
const bannerSprings, bannerSeconds, bannerFades = 0.3, 1.0, 0.2

// bandHeight holds a banner, or two lines of smaller words.
const bandHeight = 10 * ui.Grid

// A banner is the large words that come and go over play.
type banner struct {
	text  string
	since float64
}

func (b *banner) draw(u *ui.UI, t *tableScreen) {
	view := &t.frame.View
	for _, event := range t.frame.Events {
		if text := bannerFor(&event, t); text != "" {
			*b = banner{text, u.Time}
		}
	}
	switch {
	case view.Phase == table.Countdown && view.Wave == 0:
		drawCountdown(u, view)
	case view.Phase == table.Countdown:
		drawBanner(u, "Wave "+strconv.Itoa(view.Wave+1), float64(view.PhaseAge)*stepSeconds)
	case b.showing(u):
		drawBanner(u, b.text, u.Time-b.since)
	}
}

func (b *banner) showing(u *ui.UI) bool { return b.text != "" && u.Time-b.since < bannerSeconds }

func bannerFor(event *table.Event, t *tableScreen) string {
	switch {
	case event.Kind == table.WaveBegan:
		return "Go!"
	case event.Kind == table.Doubled:
		return "Double points!"
	case event.Kind == table.BombsOnly:
		return "Bombs only!"
	case event.Kind == table.TurnBegan && t.mine().Has(event.Seat) && t.seated().Count() > 1:
		return t.whoseTurn(event.Seat)
	}
	return ""
}

func (t *tableScreen) whoseTurn(seat table.Seat) string {
	if t.mine() == 1<<seat {
		return "Your turn"
	}
	return t.frame.View.Seats[seat].Name + "'s turn"
}

// drawBand darkens a strip under the score bar, above the towers, for words to stand on.
func drawBand(u *ui.UI, height float64) ui.Rect {
	const fade = 24 * ui.Grid
	band := ui.Rect{Y: 10.5 * ui.Grid, W: u.Bounds.W, H: height}.Centered(120*ui.Grid, height)
	middle, dark := band, paint.Ink.Fade(0.8)
	u.Batch.Blend(u.Px(middle.CutLeft(fade, 0)), paint.Corners{{}, dark, dark, {}})
	u.Batch.Blend(u.Px(middle.CutRight(fade, 0)), paint.Corners{dark, {}, {}, dark})
	u.Batch.Fill(u.Px(middle), dark)
	return band
}

func drawBanner(u *ui.UI, text string, age float64) {
	if age < bannerSeconds {
		u.Batch.PushTint(paint.White.Fade(min(age, bannerSeconds-age) / bannerFades))
		shout(u, drawBand(u, bandHeight), text, ui.Banner, age)
		u.Batch.Pop()
	}
}

// drawCountdown keeps its words above the towers, which the player is sizing up.
func drawCountdown(u *ui.UI, view *table.View) {
	const disc = 11 * ui.Grid
	band := drawBand(u, bandHeight)
	words := band.Pad(0, 1.5*ui.Grid)
	u.Text(words.CutTop(4*ui.Grid, 0), roundTitle(view.Cup.Played+1, view), ui.Large.Centered())
	u.Text(words, cmp.Or(view.Scene.Hint, modes[view.Mode].goal), ui.Body.Centered().Lifted())
	count := wholeSeconds(view.PhaseLeft)
	age := float64(count) - float64(view.PhaseLeft)*stepSeconds
	face := ui.Rect{Y: band.Y + band.H + ui.Gap, W: u.Bounds.W, H: disc}.Centered(disc, disc)
	u.Fill(face, disc, paint.Ink.Fade(0.9))
	u.Batch.Arc(u.PxPoint(face.Center()), (disc/2-ui.Gap/2)*u.Scale, 2*ui.Stroke*u.Scale, age, 1, paint.Accent)
	shout(u, face, strconv.Itoa(count), ui.Banner, age)
}

// shout draws words that spring up in the middle of r.
func shout(u *ui.UI, r ui.Rect, text string, font ui.Font, age float64) {
	if age < bannerSprings {
		font.Zoom = 0.5 + u.Pop(age, bannerSprings)/2
	}
	u.Text(r, text, font.Centered().Lifted())
}
