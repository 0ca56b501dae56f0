package screens

import (
	"slices"

	"topple/assets"
	"topple/game/clip"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/ui"
	"topple/physics"
	"topple/table/replay"
)

const (
	seekBarHeight   = 4.5 * ui.Grid
	transportRim    = 1.5 * ui.Grid
	transportHeight = seekBarHeight + ui.SmallRow + 2*transportRim
	widestTransport = 140 * ui.Grid
	// hintSeconds is how long the keys are shown, unless the replay is paused.
	hintSeconds = 5
)

var (
	viewerKeyHints = []ui.Hint{
		{Key: "Space", Does: "Play"}, {Key: "← →", Does: "Seek"}, {Key: "↑ ↓", Does: "Speed"}, {Key: ", .", Does: "Step"},
		{Key: "B", Does: "Best"}, {Key: "T", Does: "Try"}, {Key: "Ctrl+C", Does: "Link"}, {Key: "G", Does: "GIF"},
	}
	viewerPadHints = []ui.Hint{
		{Key: "A", Does: "Play"}, {Key: "D-pad", Does: "Seek, speed"}, {Key: "LB RB", Does: "Step"},
		{Key: "Y", Does: "Best"}, {Key: "X", Does: "Try"}, {Key: "Select", Does: "Link"}, {Key: "Start", Does: "GIF"},
	}
)

func (v *viewerScreen) DrawScenery(a *shell.App) {
	// The controls may hide the table's legs, but nothing that stands on it.
	area := a.UI.Bounds
	area.CutBottom(transportHeight+ui.Space-area.H/20, 0)
	v.reel.Stage.Draw(a.Batch, a.Batch.Bounds(), v.headroom.area(a.UI, area, v.reel.View.Scene))
}

func (v *viewerScreen) Draw(a *shell.App) {
	u := a.UI
	top, area, bottom := playLayout(u)
	if backButton(u, &top) {
		a.Pop(v)
	}
	_, scored := v.guide.Best()
	if u.Button(top.CutRight(ui.RowHeight, ui.Gap), ui.Button{Label: "Best shot", Icon: ui.With(assets.IconStar), Compact: true, Disabled: !scored}) {
		v.goToBest()
	}
	v.bar.view = &v.reel.View
	v.bar.draw(u, top)
	card := bottom.CutBottom(transportHeight, 0).Centered(widestTransport, transportHeight)
	u.Card(card)
	inside := card.Pad(ui.Space, transportRim)
	v.drawButtons(u, inside.CutBottom(ui.SmallRow, ui.Gap/2))
	v.drawSeekBar(u, inside.CutBottom(seekBarHeight, 0))
	a.KeepNoticesBelow(v.drawHeadline(a, area))
}

// drawHeadline draws what the player most needs to know: that the replay is wrong, why it waits, or the keys.
func (v *viewerScreen) drawHeadline(a *shell.App, area ui.Rect) (plate ui.Rect) {
	switch u := a.UI; {
	case v.guide.Err != nil:
		plate = drawWarning(u, area, shell.Sentence(v.guide.Err))
	case v.seeking != noSeek && v.surveying:
		plate = drawWait(u, area, "Loading…")
	case v.playing && a.Age() > hintSeconds: // the keys would hide the tops of towers
	case u.Input.Last.IsPad():
		plate = drawHintRow(u, area.CutTop(4*ui.Grid, 0), viewerPadHints)
	case u.Input.Last == input.Keyboard:
		plate = drawHintRow(u, area.CutTop(4*ui.Grid, 0), viewerKeyHints)
	}
	return plate
}

func (v *viewerScreen) drawButtons(u *ui.UI, row ui.Rect) {
	const speedsWidth, labelsFrom = 26 * ui.Grid, 60 * ui.Grid
	press := func(width float64, b ui.Button) bool {
		b.Compact = true
		return u.Button(row.CutLeft(width, ui.Gap/2), b)
	}
	play := ui.Button{Label: "Play", Icon: ui.With(assets.IconPlay), Primary: true}
	if v.playing {
		play.Label, play.Icon = "Pause", ui.With(assets.IconPause)
	}
	if press(7*ui.Grid, play) {
		v.togglePlay()
	}
	if press(ui.SmallRow, ui.Button{Label: "Step back", Icon: ui.With(assets.IconStepBack)}) {
		v.stepBack()
	}
	if press(ui.SmallRow, ui.Button{Label: "Step forward", Icon: ui.With(assets.IconStepForward)}) {
		v.stepForward()
	}
	row.CutLeft(ui.Gap, 0)
	v.speed = u.Choice(row.CutLeft(speedsWidth, ui.Space), "Speed", speedLabels, v.speed)

	_, found := v.shot()
	width, compact := 18*ui.Grid, row.W < labelsFrom
	if compact {
		width = ui.RowHeight
	}
	if v.game.gifButton(row.CutRight(width, ui.Gap), compact, found) {
		v.saveGIF()
	}
	if u.Button(row.CutRight(width, ui.Gap), ui.Button{Label: "Copy link", Icon: ui.With(assets.IconLink), Compact: compact}) {
		v.game.copyReplay(v.round)
	}
	try := ui.Button{Label: "Try this shot", Icon: ui.With(assets.IconPointer), Disabled: !found}
	if u.Button(row.CutRight(u.ButtonWidth(try), 0), try) {
		v.try()
	}
}

func (v *viewerScreen) drawSeekBar(u *ui.UI, row ui.Rect) {
	length := max(v.round.End().Step, 1)
	clock := u.Width(replay.Clock(length), ui.Tag) + ui.Gap/2
	u.Text(row.CutLeft(clock, ui.Gap).Move(0, ui.Gap/2), replay.Clock(v.step()), ui.Tag)
	u.Text(row.CutRight(clock, ui.Gap).Move(0, ui.Gap/2), replay.Clock(length), ui.Tag.In(ui.Muted).Right())
	state := u.Control(row, "Seek", 0)
	track := timeline{row.Pad(ui.Gap, 0).Centered(row.W, 0.75*ui.Grid).Move(0, ui.Gap/2), length}
	if v.scrubbing = state.Held; state.Held {
		v.seek(track.stepAt(u.Pointer.X))
	}
	u.Fill(track.Rect, track.H, ui.WellColor)
	u.Fill(track.upTo(v.guide.Reached), track.H, ui.KeyColor)
	u.Fill(track.upTo(v.step()), track.H, paint.Accent)
	v.drawMarks(u, track)
	u.Batch.Circle(u.PxPoint(paint.Pt(track.x(v.step()), track.Center().Y)), (ui.Gap+ui.Stroke*state.Glow)*u.Scale, paint.Cream)
}

// drawMarks marks each throw in its player's colour, as far as there is room, and labels the chosen one.
func (v *viewerScreen) drawMarks(u *ui.UI, track timeline) {
	const width, pitch, height = ui.Stroke, 1.5 * ui.Stroke, ui.Gap
	for x := track.X; x <= track.X+track.W; x += pitch {
		entries := v.round.Between(track.stepAt(x), track.stepAt(x+pitch))
		if i := slices.IndexFunc(entries, replay.Entry.IsThrow); i >= 0 {
			u.Fill(ui.Rect{X: x, Y: track.Y - height - ui.Gap/2, W: width, H: height}, width/2, paint.Players[entries[i].Seat()].Color)
		}
	}
	if best, found := v.guide.Best(); found {
		star := ui.Rect(paint.Around(paint.Pt(track.x(best.Step), track.Y-ui.Gap-ui.Stroke), ui.Space, ui.Space))
		u.Icon(star, assets.IconStar, ui.IconSize, ui.CardColor)
		u.Icon(star, assets.IconStar, ui.Space, paint.Gold)
	}
	if shot, found := v.shot(); found && shot.Points != 0 {
		text := clip.Signed(shot.Points)
		label := ui.Rect(paint.Around(paint.Pt(track.x(shot.Step), track.Y-4*ui.Grid), u.Width(text, ui.Tag)+ui.Space, 3*ui.Grid))
		u.Fill(label, label.H/2, paint.Ink)
		u.Outline(label, label.H/2, ui.Stroke, paint.Players[shot.Seat].Color)
		u.Text(label, text, ui.Tag.Centered())
	}
}

// A timeline lays a round's steps along a track.
type timeline struct {
	ui.Rect
	length physics.Step
}

func (t timeline) x(step physics.Step) float64 { return t.X + t.W*float64(step)/float64(t.length) }

func (t timeline) stepAt(x float64) physics.Step {
	return physics.Step(min(max((x-t.X)/t.W, 0), 1) * float64(t.length))
}

func (t timeline) upTo(step physics.Step) ui.Rect {
	return ui.Rect{X: t.X, Y: t.Y, W: t.x(step) - t.X, H: t.H}
}
