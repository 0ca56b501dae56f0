package screens

import (
	"errors"

	"topple/assets"
	"topple/game/link"
	"topple/game/shell"
	"topple/game/ui"
	"topple/net/invite"
	"topple/net/wire"
	"topple/scenes"
)

// The ways in and out of a table: its invite, and leaving it.

// invite returns what brings a friend here. A solo table has the zero Invite.
func (t *tableScreen) invite() invite.Invite {
	if t.host != nil {
		return t.host.Invite()
	}
	return t.joined
}

func (t *tableScreen) copyInvite() {
	t.game.Copy(link.Sentence(link.Invite, t.invite().String()), "Invite copied. Send it to your friends.")
}

type spelledInvite struct {
	text string
	at   float64 // the interface's time
}

// inviteText is the invite for showing. It follows the router, but is too dear to spell out in every frame.
func (t *tableScreen) inviteText(u *ui.UI) string {
	if t.spelled.text == "" || u.Time-t.spelled.at > 1 {
		t.spelled = spelledInvite{t.invite().String(), u.Time}
	}
	return t.spelled.text
}

// awaitsFriends reports whether the invite is the thing that the player needs now.
func (t *tableScreen) awaitsFriends() bool {
	return t.host != nil && t.frame.View.Mode == scenes.Free && len(t.frame.Members) < 2
}

// hostsOthers reports whether leaving would end others' play.
func (t *tableScreen) hostsOthers() bool {
	return t.host != nil && !t.relayed && len(t.frame.Members) > 1
}

func (t *tableScreen) costOfLeaving() string {
	if t.hostsOthers() {
		return "The table that you are hosting will close for everyone."
	}
	return "You will leave the table that you are at."
}

// leave asks first if that closes the table on others.
func (t *tableScreen) leave() {
	g := t.game
	if !t.hostsOthers() {
		g.Pop(t)
		return
	}
	g.Push(&shell.Dialog{Title: "Close the table?", Text: t.costOfLeaving(), Icon: assets.IconPeople, Answers: []shell.Answer{
		{Label: "Close it", Do: func() { g.Pop(t) }}, {Label: "Stay"},
	}})
}

// farewell heads the reason why a session ended.
func farewell(err error) string {
	refusal, _ := errors.AsType[wire.Refusal](err)
	switch refusal.Reason {
	case wire.HostLeft:
		return "The table is closed"
	case wire.YouWereKicked:
		return "You are no longer at the table"
	}
	return "The table is lost"
}
