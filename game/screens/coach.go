package screens

import (
	"math"

	"topple/assets"
	"topple/game/input"
	"topple/game/paint"
	"topple/game/ui"
	"topple/scenes"
	"topple/table"
)

// The acts of the ghost that shows a pull, as the seconds at which each ends.
const ghostPresses, ghostPulls, ghostHolds, ghostLeaves, ghostRests = 0.4, 1.3, 1.7, 2.0, 2.6

// coach points without words: at a player's launcher while it is new to them, and how to pull.
func coach(u *ui.UI, t *tableScreen) {
	view := &t.frame.View
	for seat, hand := range t.sofa.Hands(view, t.frame.Me) {
		s := &view.Seats[seat]
		launcher := t.stage.Camera().ToScreen(s.Launcher.Position(hand.Aim().Height)).Mul(1 / u.Scale)
		switch {
		case view.Phase == table.Countdown && view.Wave == 0:
			pointAt(u, launcher, seat, s, t.mine().Count() == 1)
		case len(t.game.practice) == 0 && u.Input.Last == input.Mouse && !u.Input.Left.Down && s.Refusal == nil && view.Mode != scenes.Rush:
			showPull(u, launcher, s.Launcher)
		}
	}
}

// pointAt marks a launcher, since Rush moves everyone to another one in each round.
func pointAt(u *ui.UI, launcher paint.Point, seat table.Seat, s *table.SeatView, alone bool) {
	name, player := s.Name, paint.Players[seat]
	if alone {
		name = "You"
	}
	reach := 9 * ui.Grid
	if !u.Calm {
		reach += ui.Gap * math.Abs(math.Sin(4*u.Time))
	}
	width := min(u.Width(name, ui.Strong), 16*ui.Grid) + ui.IconSize + 3*ui.Gap
	plate := ui.Rect(paint.Around(launcher.Add(paint.Pt(float64(s.Launcher.Facing())*(reach+width/2), 0)), width, ui.SmallRow))
	u.Fill(plate, plate.H, player.Color)
	if plate = plate.Pad(ui.Gap, 0); s.Lane.Side() == table.Left {
		u.Icon(plate.CutLeft(ui.IconSize, 0), assets.IconBack, ui.Space, player.Mark)
	} else {
		u.Icon(plate.CutRight(ui.IconSize, 0), assets.IconNext, ui.Space, player.Mark)
	}
	u.Text(plate, name, ui.Strong.In(player.Mark).Centered())
}

// showPull has a ghost of the pointer press, pull back and let go, until the player's first throw.
func showPull(u *ui.UI, at paint.Point, launcher table.Launcher) {
	age := math.Mod(u.Time, ghostRests)
	if u.Calm {
		age = ghostPulls
	}
	reach, facing := u.Bounds.H/7, float64(launcher.Facing())
	from := at.Add(paint.Pt(facing*2.4*reach, -1.3*reach))
	to := from.Add(paint.Pt(-facing, 0.4).Mul(reach * u.Arrive(age-ghostPresses, ghostPulls-ghostPresses)))
	u.Batch.PushTint(paint.White.Fade(0.85 * min(1, age/ghostPresses, (ghostLeaves-age)/(ghostLeaves-ghostHolds))))
	defer u.Batch.Pop()
	if age > ghostPresses && age < ghostHolds {
		u.Batch.Line(u.PxPoint(from), u.PxPoint(to), 1.5*ui.Stroke*u.Scale, paint.Cream.Fade(0.6))
		u.Batch.Circle(u.PxPoint(from), ui.Gap/2*u.Scale, paint.Cream)
		u.Batch.Circle(u.PxPoint(to), 1.5*ui.Grid*u.Scale, paint.Cream.Fade(0.35))
	}
	// The icon's tip is above and to the left of its middle.
	u.Icon(ui.Rect{X: to.X + ui.Gap, Y: to.Y + 1.75*ui.Grid}, assets.IconPointer, 4*ui.Grid, paint.Cream)
}
