package table

import (
	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

// View is everything needed to draw a table at one step. It shares nothing that changes with the
// table, so it can cross to another goroutine.
type View struct {
	Step   physics.Step
	Round  RoundID
	Age    physics.Step // of the round
	Mode   scenes.Mode
	Scene  *scenes.Scene // shared: do not edit it
	Custom bool          // whether the scene is not built in
	Leader wire.MemberID

	Phase     Phase
	PhaseAge  physics.Step
	PhaseLeft physics.Step // until the phase ends at the latest, or 0 if nothing times it
	Wave      int          // from 0; each wave has fresh bodies under the same ids
	Waves     int
	Doubled   bool // Rush's points count twice
	BombsOnly bool // every Siege ball is a bomb

	Bodies []BodyView
	Joints []physics.JointState
	Seats  [MaxSeats]SeatView

	Standing Standing // the blocks that have yet to fall
	AtStart  Standing // and those that there were
	Throws   int      // by everyone, in this round

	// Demolition's.
	Turn      Seat              // NoSeat in other modes
	TurnLeft  physics.Step      // 0 for a lone player, who may take any time
	Queue     []scenes.BallKind // the balls still to be thrown, in order; shared: do not edit it
	Penalties int
	Stars     int // once the phase is Results; 0 if the level was not cleared

	Winners   SeatSet // of the round, once the phase is Results
	Cup       Cup
	LastRound bool // whether the podium follows, once the phase is Results
	Standings []Placing
	Result    Result // of the latest finished round, if it is Finished
}

// BodyView is a body as it is drawn.
type BodyView struct {
	physics.BodyState
	Stuff
	Owner  Seat // who threw it or last shoved it, or NoSeat
	Team   scenes.Team
	Points int
	Fallen bool
	Fade   float32 // rises from 0 to 1 in the time before the body vanishes
	Lit    bool    // whether it is a bomb whose fuse burns
	Fuse   float32 // rises from 0 to 1 as it does
}

// SeatView is a seat as it is drawn and played.
type SeatView struct {
	Player
	Member   wire.MemberID // who holds it: for a bot, the leader
	Slot     uint8
	Score    int
	Thrown   int // balls really made since the seat was taken
	Launcher Launcher
	Stock    Stock
	Reload   float32 // from 0 just after a throw to 1 when ready
	Refusal  error   // what CanThrow says
}

// ballFadeSteps is how long before it vanishes a ball starts to fade.
const ballFadeSteps = second / 4

// View fills v, reusing its memory.
func (t *Table) View(v *View) {
	state, r, s := &t.State, &t.State.Round, t.stage()
	*v = View{
		Step: t.Step(), Round: state.RoundID, Age: r.Age, Leader: state.Leader,
		Mode: r.Setup.Mode, Scene: s.scene, Custom: r.Setup.Custom != "",
		Phase: r.Phase, PhaseAge: r.phaseAge(), PhaseLeft: max(t.phaseLength()-r.phaseAge(), 0),
		Wave: r.Wave, Waves: 1, Doubled: r.Doubled,
		Standing: r.Standing, AtStart: s.standing, Throws: r.thrown(),
		Turn: r.Turn, Penalties: r.Penalties, Stars: r.Stars, Winners: r.Winners,
		Cup: state.Cup, Result: state.Results[0], Standings: state.appendStandings(v.Standings[:0]),
		Bodies: v.Bodies[:0], Joints: v.Joints[:0],
	}
	t.viewMode(v)
	for body := range t.World.Bodies() {
		v.Bodies = append(v.Bodies, t.viewBody(s, body))
	}
	for joint := range t.World.Joints() {
		v.Joints = append(v.Joints, joint)
	}
	for seat := range Seat(MaxSeats) {
		v.Seats[seat] = t.viewSeat(seat)
	}
}

func (t *Table) viewMode(v *View) {
	r := &t.State.Round
	switch v.Mode {
	case scenes.Rush:
		v.Waves = t.rules().Rush.Waves
	case scenes.Siege:
		v.BombsOnly = r.Stocks[Left][scenes.Bomb] == Unlimited
	case scenes.Demolition:
		v.Queue = demolition{}.queue(t)
		if r.present().Count() > 1 && r.Phase == Playing {
			v.TurnLeft = max(demolition{}.turnLeft(t), 0)
		}
	}
	if r.Phase == Results && v.Cup.Rounds > 0 {
		v.PhaseLeft, v.LastRound = t.cupWait(), v.Cup.decided(r)
	}
	if v.Cup.Over {
		v.Phase, v.PhaseAge = Podium, v.PhaseAge-resultsSteps
	}
}

func (t *Table) viewBody(s *stage, body physics.BodyState) BodyView {
	r := &t.State.Round
	view := BodyView{BodyState: body, Owner: Thrower(body.ID)}
	if block, p := t.block(s, body.ID); block != nil {
		view.Stuff, view.Owner, view.Team, view.Points = p.stuff(), Thrower(block.Ball), p.team, p.points
		if view.Fallen = block.fallen(); view.Fallen {
			view.Fade = progress(block.Vanishes-r.Age, fadeSteps)
		}
	} else if ball := r.ball(body.ID); ball != nil {
		view.Stuff = ball.stuff()
		if view.Lit = ball.Bursts != 0; view.Lit {
			view.Fuse = progress(ball.Bursts-r.Age, seconds(s.scene.Rules.Fuse))
		} else if r.Setup.Mode != scenes.Free {
			view.Fade = progress(ball.Born+seconds(s.scene.Rules.BallLife)-r.Age, ballFadeSteps)
		}
	}
	return view
}

// progress rises from 0 to 1 over the last steps of a wait.
func progress(left, over physics.Step) float32 {
	if left <= 0 || over <= 0 {
		return 1
	}
	return float32(max(over-left, 0)) / float32(over)
}

func (t *Table) viewSeat(seat Seat) SeatView {
	holder, r := &t.State.Seats[seat], &t.State.Round
	view := SeatView{
		Player: r.Players[seat], Member: holder.Member, Slot: holder.Slot,
		Score: int(r.Scores[seat]), Thrown: int(holder.Thrown), Launcher: t.Launcher(seat),
		Stock: t.Stock(seat), Reload: holder.Reload.share(t.Step()), Refusal: t.CanThrow(seat),
	}
	if view.Level != Human {
		view.Member = t.State.Leader
	}
	return view
}

// CopyFrom makes v equal to from, reusing its memory.
func (v *View) CopyFrom(from *View) {
	bodies, joints, standings := v.Bodies[:0], v.Joints[:0], v.Standings[:0]
	*v = *from
	v.Bodies = append(bodies, from.Bodies...)
	v.Joints = append(joints, from.Joints...)
	v.Standings = append(standings, from.Standings...)
}

// SeatOf returns where one of a member's local players sits, or NoSeat.
func (v *View) SeatOf(member wire.MemberID, slot uint8) Seat {
	return findSeat(func(seat Seat) bool {
		s := &v.Seats[seat]
		return s.Seated && s.Level == Human && s.Member == member && s.Slot == slot
	})
}

// Victors returns those to cheer: the round's winners, or the cup's once the podium is up.
func (v *View) Victors() (victors SeatSet) {
	if v.Phase != Podium {
		return v.Winners
	}
	for _, placing := range v.Standings {
		if placing.Place == 1 {
			victors.add(placing.Seat)
		}
	}
	return victors
}
