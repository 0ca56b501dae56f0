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

// Stock counts balls by kind.
type Stock [scenes.Bomb + 1]uint8

// Unlimited, in a Stock, is a kind that never runs out.
const Unlimited = math.MaxUint8

// Empty reports whether there is nothing to throw.
func (s Stock) Empty() bool { return s == Stock{} }

// Pick returns the ball that is thrown when one of a kind is asked for. A special that is not there
// gives way to another special if there is one, since a late score can change which a player has.
func (s Stock) Pick(wanted scenes.BallKind) scenes.BallKind {
	for i := range scenes.BallKind(len(s)) {
		if kind := (wanted + i) % scenes.BallKind(len(s)); s[kind] > 0 && (kind != scenes.Wooden || i == 0) {
			return kind
		}
	}
	return scenes.Wooden
}

func (s *Stock) take(kind scenes.BallKind) {
	if s[kind] != Unlimited && s[kind] > 0 {
		s[kind]--
	}
}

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
