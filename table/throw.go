package table

import (
	"errors"
	"math"

	"topple/physics"
	"topple/scenes"
)

// Why a seat may not throw, in words for its player.
var (
	ErrNotSeated   = errors.New("take a seat first")
	ErrNotPlaying  = errors.New("wait for the next start")
	ErrNotYourTurn = errors.New("it is someone else's turn")
	ErrNoBalls     = errors.New("no balls left")
	ErrReloading   = errors.New("reloading")
)

const (
	// backlog is how much reloading a seat can do in no time. Throws that a bad connection held up
	// arrive together however late they are, but a Model runs under a second past its certain step,
	// so they span less than this. It is all that false scheduled steps can buy.
	backlog = 2 * second

	ballFriction = 0.5
)

// Reload times a seat's throws, in the table's steps.
type Reload struct {
	Ready  physics.Step // the first step that the next throw may be scheduled for
	Paid   physics.Step // when all throws so far would be reloaded, by the steps that they were applied at
	Length physics.Step
}

func (r Reload) allows(scheduled, now physics.Step) bool {
	return scheduled >= r.Ready && now >= r.Paid
}

// share returns how far the reload has come at a step, from 0 to 1.
func (r Reload) share(now physics.Step) float32 { return progress(max(r.Ready, r.Paid)-now, r.Length) }

func (t *Table) reload(seat Seat, scheduled physics.Step) {
	r := &t.State.Seats[seat].Reload
	r.Length = t.mode().reload(t, seat)
	r.Ready = scheduled + r.Length
	r.Paid = max(r.Paid, t.Step()-backlog) + r.Length
}

// CanThrow returns nil if a throw from the seat at this step would be legal, or else the reason.
func (t *Table) CanThrow(seat Seat) error {
	if err := t.roundAllows(seat); err != nil {
		return err
	}
	if !t.State.Seats[seat].Reload.allows(t.Step(), t.Step()) {
		return ErrReloading
	}
	return nil
}

func (t *Table) roundAllows(seat Seat) error {
	r := &t.State.Round
	switch {
	case !seat.valid() || !r.Players[seat].Seated:
		return ErrNotSeated
	case r.Phase != Playing:
		return ErrNotPlaying
	case t.Stock(seat).Empty():
		return ErrNoBalls
	case r.Setup.Mode == scenes.Demolition && r.Turn != seat:
		return ErrNotYourTurn
	}
	return nil
}

// judgeThrow judges reload between scheduled steps, so that arriving late costs no throw.
func (t *Table) judgeThrow(move Move, scheduled physics.Step) {
	holder := &t.State.Seats[move.Seat]
	scheduled = min(scheduled, t.Step())
	if holder.Reload.allows(scheduled, t.Step()) && t.apply(Input{Kind: InputThrow, Seat: move.Seat, Aim: move.Aim, Ball: move.Ball}) {
		holder.Thrown++
		t.reload(move.Seat, scheduled)
	}
}

// throw makes a ball if the round allows it, and returns its kind.
func (t *Table) throw(seat Seat, aim Aim, wanted scenes.BallKind) (scenes.BallKind, bool) {
	if t.roundAllows(seat) != nil || !aim.valid() || wanted > scenes.Bomb {
		return 0, false
	}
	r := &t.State.Round
	ball := Ball{ID: ballID(seat, r.Throws[seat]), Kind: t.Stock(seat).Pick(wanted), Born: r.Age}
	body := t.ballBody(ball, aim)
	if t.World.Add(body) != nil { // a custom scene's rail may be at the world's very edge
		return 0, false
	}
	if len(r.Balls) >= MaxBalls {
		t.removeBall(0, Vanished)
	}
	r.Balls = append(r.Balls, ball)
	r.Throws[seat]++
	r.LastThrow, r.Quiet = r.Age, 0
	t.report(Event{Kind: Thrown, A: ball.ID, Seat: seat, Point: body.Position, Speed: body.Velocity.Length(), StuffA: ball.stuff()})
	t.mode().spend(t, seat, ball.Kind)
	return ball.Kind, true
}

func (t *Table) ballBody(ball Ball, aim Aim) physics.Body {
	seat := Thrower(ball.ID)
	launcher := t.Launcher(seat)
	flight, rules := launcher.Flight(aim, ball.Kind), t.rules().Ball(ball.Kind)
	body := physics.Body{
		ID: ball.ID, Shape: physics.Ball, Position: flight.From, Velocity: flight.Velocity,
		Size:     physics.Vec{X: 2 * rules.Radius, Y: 2 * rules.Radius},
		Density:  rules.Mass / (math.Pi * rules.Radius * rules.Radius),
		Friction: ballFriction, Restitution: rules.Bounce,
	}
	if t.State.Round.Setup.Mode == scenes.Siege {
		body.Filter = ballFilter(launcher.Side)
	}
	return body
}

// ballID depends only on the seat's own throws, so a friend's late throw renumbers nobody's ball.
func ballID(seat Seat, throws uint32) physics.BodyID {
	return physics.BodyID(scenes.FirstFreeID | (throws*MaxSeats + uint32(seat)))
}

func isBall(id physics.BodyID) bool { return id >= scenes.FirstFreeID }

// Thrower returns the seat that threw a ball, or NoSeat if the body is not one.
func Thrower(id physics.BodyID) Seat {
	if !isBall(id) {
		return NoSeat
	}
	return Seat(id % MaxSeats)
}
