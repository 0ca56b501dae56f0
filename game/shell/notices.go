package shell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"topple/assets"
	"topple/game/paint"
	"topple/game/ui"
)

const (
	maxNotices  = 3
	noticeWidth = 64 * ui.Grid
	// noticeTop leaves the scores and the clock in view, on a screen that has scenery of its own.
	noticeTop = 10 * ui.Grid
	// A notice stays for as long as a slow reader needs, in seconds.
	noticeGlance, noticePerByte = 2.0, 0.05
	noticeFades                 = 0.2
	// longestSentence bounds an error that quotes a file or a link, in characters.
	longestSentence = 600
)

// A notice is a line that comes and goes by itself, over any screen.
type notice struct {
	text         string
	warning      bool
	since, until float64
	y            float64
}

// Notify shows a short message for a moment.
func (a *App) Notify(text string) { a.post(text, false) }

// Warn shows for a moment a failure that needs no answer.
func (a *App) Warn(err error) {
	a.Sound.Play(assets.SoundRefuse)
	a.post(Sentence(err), true)
}

func (a *App) post(text string, warning bool) {
	a.Log.Info("notice", "text", text)
	now := a.UI.Time
	until := now + noticeGlance + noticePerByte*float64(len(text))
	if i := slices.IndexFunc(a.notices, func(n notice) bool { return n.text == text }); i >= 0 {
		a.notices[i].until = until
		return
	}
	a.notices = append(a.notices, notice{text: text, warning: warning, since: now, until: until})
	a.notices = a.notices[max(0, len(a.notices)-maxNotices):]
}

// KeepNoticesRightOf keeps this frame's notices off a panel at the window's left.
func (a *App) KeepNoticesRightOf(x float64) { a.noticesFrom.X = x }

// KeepNoticesBelow keeps this frame's notices off a plate that stands where they would.
func (a *App) KeepNoticesBelow(plate ui.Rect) { a.noticesFrom.Y = plate.Y + plate.H }

// drawNotices stacks the notices over a table. Over a menu there is room for only one, so they take turns.
func (a *App) drawNotices() {
	u, from := a.UI, a.noticesFrom
	a.notices, a.noticesFrom = slices.DeleteFunc(a.notices, func(n notice) bool { return n.until < u.Time }), paint.Point{}
	y := ui.Gap
	_, playing := a.front.(Scenery)
	if playing {
		y = max(noticeTop, from.Y+ui.Gap)
	}
	for i := range slices.Backward(a.notices) {
		n := &a.notices[i]
		if !playing && i < len(a.notices)-1 {
			n.since, n.until = n.since+u.Dt, n.until+u.Dt
			continue
		}
		if n.y = u.Ease(n.y, y); u.Time-n.since <= u.Dt {
			n.y = y - ui.Space
		}
		a.Batch.PushTint(paint.White.Fade(u.Arrive(min(u.Time-n.since, n.until-u.Time), noticeFades)))
		y += n.draw(u, from.X+ui.Gap) + ui.Gap
		a.Batch.Pop()
	}
}

func (n *notice) draw(u *ui.UI, left float64) (height float64) {
	const marginY = 1.25 * ui.Grid
	extra := 2 * ui.Space
	if n.warning {
		extra += ui.IconSize + ui.Gap
	}
	font := ui.Body.In(paint.Ink)
	width := min(u.Width(n.text, font)+1, noticeWidth, u.Bounds.W-left-extra-ui.Gap)
	r := ui.Rect{Y: n.y, W: width + extra, H: u.Height(n.text, width, font) + 2*marginY}
	r.X = max(left, (u.Bounds.W-r.W)/2)
	u.Batch.Shadow(u.Px(r.Move(0, ui.Gap/2)), ui.ControlRadius*u.Scale, ui.Gap*u.Scale, paint.Black.Fade(0.4))
	u.Fill(r, ui.ControlRadius, paint.Cream)
	inside := r.Pad(ui.Space, marginY)
	if n.warning {
		u.Icon(inside.CutLeft(ui.IconSize, ui.Gap), assets.IconWarning, ui.IconSize, paint.Accent.Shade(0.85))
	}
	u.Paragraph(inside, n.text, font)
	return r.H
}

// Sentence gives an error a capital letter and a full stop.
func Sentence(err error) string {
	text := strings.TrimSpace(err.Error())
	if runes := []rune(text); len(runes) > longestSentence {
		text = string(runes[:longestSentence/2]) + "…" + string(runes[len(runes)-longestSentence/2:])
	}
	// A file's name keeps its spelling.
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\`) {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}
