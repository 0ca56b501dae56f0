package screens

import (
	"errors"

	"topple/assets"
	"topple/game/session"
	"topple/game/shell"
	"topple/game/stage"
	"topple/game/throwing"
	"topple/table"
)

// momentOf gathers what aiming needs to know of this frame.
func momentOf(a *shell.App, view *table.View, on *stage.Stage) throwing.Moment {
	return throwing.Moment{Input: a.Input, Dt: a.UI.Dt, View: view, Camera: on.Camera(), Covered: a.UI.Covered()}
}

var errNotConnected = errors.New("wait for the connection")

func (t *tableScreen) throw(a *shell.App) {
	f := &t.frame
	moves, refusal := t.sofa.Update(momentOf(a, &f.View, t.stage), f.Me)
	for _, move := range moves {
		if f.Status != session.Live {
			if move.Kind != table.MoveStand { // an unplugged gamepad asks in every frame, and nobody is holding it
				refusal = errNotConnected
			}
			continue
		}
		if t.session.Play(move); move.Kind == table.MoveThrow {
			t.game.practice[lessonFor(a.Input.Last, f.View.Mode)]++
			t.log.released(move.Seat)
		}
	}
	if refusal != nil {
		a.Sound.Play(assets.SoundRefuse)
		t.hud.refuse(refusal, a.UI.Time)
	}
}

// showAim shows a local player's aim here and to the others.
func (t *tableScreen) showAim(seat table.Seat, hand *throwing.Hand, playing bool) {
	s := &t.frame.View.Seats[seat]
	hand.Follow(s)
	preview := session.Preview{Known: true, Aim: hand.Aim(), Ball: hand.Ball, Pulling: playing && hand.Aiming() && !s.Stock.Empty()}
	t.stage.Aim(seat, stage.Stance{Aim: preview.Aim, Ball: preview.Ball, Aiming: preview.Pulling, Local: true})
	if preview != t.previews[seat] && t.online() {
		t.previews[seat] = preview
		t.session.Aim(seat, preview)
	}
}

// followName passes on a name that was changed in the settings.
func (t *tableScreen) followName() {
	if name := t.game.Name(); name != t.sofa.Name {
		if t.sofa.Name = name; t.frame.View.SeatOf(t.frame.Me, 0) != table.NoSeat {
			t.session.Play(table.Sit(0, name))
		}
	}
}
