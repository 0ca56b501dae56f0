package table

import (
	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

// judge applies a play if its member may make it now.
func (t *Table) judge(play wire.Play) {
	if play.Member == wire.Relay {
		if change, err := wire.DecodeChange(play.Body); err == nil {
			t.followRoster(change)
		}
		return
	}
	if len(play.Body) > wire.MaxPlayBytes {
		return
	}
	if move, scheduled, err := DecodeMove(play.Body); err == nil {
		t.judgeMove(play.Member, move, scheduled)
	}
}

func (t *Table) judgeMove(member wire.MemberID, move Move, scheduled physics.Step) {
	s := &t.State
	if !s.permits(member, move) {
		return
	}
	switch move.Kind {
	case MoveThrow:
		t.judgeThrow(move, scheduled)
	case MoveSit:
		t.sit(member, move.Slot, CleanName(move.Text))
	case MoveStand, MoveRemoveBot:
		t.vacate(move.Seat)
	case MoveSwitchSide:
		t.switchSide(move.Seat)
	case MoveAddBot:
		t.addBot(move.Level)
	case MoveRebuild:
		t.repeatRound()
	case MoveStart:
		t.start(member, move)
	case MoveRematch:
		t.startCup(s.Round.Setup, s.Cup.Varied)
	case MoveUpload:
		s.Seats[s.firstSeat(member)].receive(move)
	}
}

// permits says who may make each move, and when.
func (s *State) permits(member wire.MemberID, move Move) bool {
	leads, holds, seated := member == s.Leader, s.Holds(member, move.Seat), s.firstSeat(member) != NoSeat
	free, inCup := s.Round.Setup.Mode == scenes.Free, s.Cup.Rounds > 0
	switch move.Kind {
	case MoveThrow:
		return holds && move.Round == s.RoundID
	case MoveStand:
		return holds
	case MoveSwitchSide:
		return (holds || leads) && free
	case MoveAddBot:
		return leads && move.Level != Human
	case MoveRemoveBot:
		return leads && s.Round.Players[move.Seat].Level != Human
	case MoveRebuild:
		return (seated || leads) && move.Round == s.RoundID && !inCup
	case MoveStart:
		return leads || seated && free && move.Mode == scenes.Free
	case MoveRematch:
		return leads && inCup
	case MoveUpload:
		return seated
	}
	return move.Kind == MoveSit
}
