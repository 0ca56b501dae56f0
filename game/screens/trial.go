package screens

import (
	"strconv"

	"topple/assets"
	"topple/game/editor"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/throwing"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// trialSeat is the maker's, and trialSeats the set of just that.
const trialSeat, trialSeats = table.Seat(0), table.SeatSet(1)

// trialScreen is Test: a round on a copy of the tower, with the rules, aiming and drawing of play. It
// has no session, so it starts at once, leaves no replay, and disturbs no table that the maker is at.
type trialScreen struct {
	tower *editor.Tower
	start *table.Table // at step 0, for Retry
	rehearsal

	stage    *stage.Stage
	headroom headroom
	hand     throwing.Hand
	throws   []table.Input // made, and waiting for the next step

	verdict, reason string // once the round has ended
	endedAt         float64
}

// newTrial starts a test, ready to aim with the device that the maker points with.
func newTrial(tower *editor.Tower, device input.Device) (*trialScreen, error) {
	mode, scene := tower.Trial()
	start, err := table.NewRound(table.SetupFor(mode, scene, 1))
	if err != nil {
		return nil, err
	}
	t := &trialScreen{tower: tower, start: start, stage: stage.New(), hand: throwing.Hand{Device: device}}
	t.retry()
	return t, nil
}

func (t *trialScreen) retry() {
	t.begin(t.start.Clone())
	t.throws, t.verdict = nil, ""
}

func (t *trialScreen) Update(a *shell.App) {
	switch in := a.Input; {
	case in.Action(input.Back).Pressed && t.hand.Cancel():
	case testPressed(in) || a.UI.Back() || in.Action(input.Menu).Pressed:
		a.Pop(t)
	case retryPressed(in):
		t.retry()
	default:
		t.aim(a)
	}
	throws, standing := t.view.Throws, t.view.Standing
	if t.play(a); t.view.Throws != throws || t.view.Standing != standing {
		a.Log.Info("trial", "throws", t.view.Throws, "standing", t.view.Standing.Scoring)
	}
	if t.view.Phase == table.Results && t.verdict == "" {
		t.judge(a)
	}
}

func (t *trialScreen) aim(a *shell.App) {
	if throw, refusal := t.hand.Update(momentOf(a, &t.view, t.stage), trialSeat, throwing.AllDevices); refusal != nil {
		a.Sound.Play(assets.SoundRefuse)
	} else if throw {
		t.throws = []table.Input{{Seat: trialSeat, Aim: t.hand.Aim(), Ball: t.hand.Ball}}
	}
}

func (t *trialScreen) play(a *shell.App) {
	t.advance(a.UI.Dt, func() (throws []table.Input) {
		throws, t.throws = t.throws, nil
		return throws
	})
	t.view.Seats[trialSeat].Name = ""
	t.stage.ReducedMotion = a.UI.Calm
	t.stage.Advance(seconds(a.UI.Dt))
	t.stage.Show(&t.view, t.events, false)
	a.Sound.Hear(&t.view, t.events, trialSeats)
}

func (t *trialScreen) judge(a *shell.App) {
	view := &t.view
	switch t.endedAt = a.UI.Time; {
	case view.Stars == 0:
		t.verdict, t.reason = "Out of balls", "Make the gold easier to reach, or try again."
	case t.tower.Cleared(view.Throws, view.Penalties):
		t.verdict, t.reason = "Par "+strconv.Itoa(view.Throws)+"!", "Friends earn three stars if they do as well."
	case view.Throws == 0:
		t.verdict, t.reason = "It fell by itself", "A par needs at least one throw."
	case view.Penalties > 0:
		t.verdict, t.reason = "Cleared, but…", "A par needs the penalty blocks to stay up."
	default:
		t.verdict, t.reason = "Cleared!", "Your best is still "+strconv.Itoa(t.tower.Par())+"."
	}
}

func (t *trialScreen) DrawScenery(a *shell.App) {
	t.hand.Follow(&t.view.Seats[trialSeat])
	t.stage.Aim(trialSeat, stage.Stance{Aim: t.hand.Aim(), Ball: t.hand.Ball, Aiming: t.hand.Aiming() && t.verdict == "", Local: true})
	t.stage.Draw(a.Batch, a.Batch.Bounds(), t.headroom.area(a.UI, a.UI.Bounds, t.view.Scene))
	t.hand.DrawPull(a.Batch, t.stage.Camera(), paint.Players[trialSeat])
}

func (t *trialScreen) Draw(a *shell.App) {
	u := a.UI
	top, area, bottom := playLayout(u)
	plate := top.Centered(plateWidth(u, &t.view), top.H)
	u.Chip(plate)
	drawPlate(u, plate.Pad(ui.Space, ui.Gap/2), &t.view)
	// Build stands where Test did, so that the same click goes there and back.
	if u.Button(top.CutRight(13*ui.Grid, ui.Gap), ui.Button{Label: "Build", Icon: ui.With(assets.IconPencil), Primary: true, Key: u.Prompt("T", "Select")}) {
		a.Pop(t)
	}
	if u.Button(top.CutRight(13*ui.Grid, ui.Gap), ui.Button{Label: "Retry", Icon: ui.With(assets.IconRetry), Key: u.Prompt("R", "Y")}) {
		t.retry()
	}
	if t.view.Mode == scenes.Demolition {
		drawQueue(u, bottom, &t.view, trialSeat, t.tower.Par())
	} else {
		drawStock(u, bottom, &t.view.Seats[trialSeat], trialSeat, &t.hand)
	}
	if t.view.Throws == 0 && t.verdict == "" {
		drawHintRow(u, area.CutBottom(4*ui.Grid, 0), lessonFor(t.hand.Device, t.view.Mode).hints())
	}
	t.drawHeadline(u, area)
}

func (t *trialScreen) drawHeadline(u *ui.UI, area ui.Rect) {
	switch {
	case t.verdict != "":
		band := drawBand(u, 15*ui.Grid).Pad(0, ui.Gap)
		u.Text(band.CutBottom(4*ui.Grid, 0), t.reason, ui.Body.Centered())
		shout(u, band, t.verdict, ui.Banner, u.Time-t.endedAt)
	case t.view.Throws == 0 && t.view.Mode == scenes.Demolition:
		drawRemark(u, area.CutTop(4*ui.Grid, 0), "Knock the gold off its plinth. Your best sets the par.")
	}
}
