package table

import (
	"topple/physics"
	"topple/scenes"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	Thrown    EventKind = iota // Seat threw ball A from Point, at Speed
	Hit                        // A and B met at Point, with Speed and Impulse
	Scored                     // block A fell or broke; ball B, if any, earned Points for Seat
	Shattered                  // glass A, of Size, broke at Point
	Burst                      // bomb A went off at Point
	Vanished                   // A left the table at Point

	RoundBegan
	WaveBegan // throwing may start
	Doubled   // Rush's points are double from now
	BombsOnly // every Siege ball is a bomb from now
	WaveEnded // throwing is over
	RoundEnded
	CupEnded
	TurnBegan    // for Seat, in Demolition
	PlayerJoined // Seat
	PlayerLeft   // Seat
)

// Event is something worth a sound or a spark. Step, Kind, A and B identify it, so one that a
// rollback runs again can be dropped. An event about a seat and no body has the seat in A too.
type Event struct {
	Step physics.Step
	Kind EventKind
	A, B physics.BodyID

	Round          RoundID
	Seat           Seat // whose it is, or NoSeat
	Points         int
	Point, Size    physics.Vec
	Speed, Impulse float32
	StuffA, StuffB Stuff
}

// Stuff is what a body is: a thrown ball of some kind, or a part of the scene in some material.
type Stuff struct {
	Thrown   bool
	Ball     scenes.BallKind // if Thrown
	Material scenes.Material // if not
}

func (b *Ball) stuff() Stuff  { return Stuff{Thrown: true, Ball: b.Kind} }
func (p *piece) stuff() Stuff { return Stuff{Material: p.material} }

func (t *Table) stuff(s *stage, id physics.BodyID) Stuff {
	if _, p := t.block(s, id); p != nil {
		return p.stuff()
	}
	if ball := t.State.Round.ball(id); ball != nil {
		return ball.stuff()
	}
	return Stuff{}
}

func (t *Table) report(event Event) {
	event.Step, event.Round = t.last.step, t.State.RoundID
	t.last.events = append(t.last.events, event)
}

// announce reports an event that is about no body.
func (t *Table) announce(kind EventKind, seat Seat) {
	t.report(Event{Kind: kind, A: physics.BodyID(max(seat, 0)), Seat: seat})
}
