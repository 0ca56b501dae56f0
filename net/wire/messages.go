package wire

import (
	"errors"
	"time"
)

const (
	// ProtocolVersion changes whenever a message does, or anything else that members must agree on and
	// replays need not, such as the list of built-in scenes.
	ProtocolVersion = 1
	// MaxPacketPlays bounds a Packet. More plays take more packets.
	MaxPacketPlays = 32
	// MaxAimBytes holds the aims of a sofa of eight.
	MaxAimBytes = 80

	maxCodeBytes = 32
	// maxClock bounds times in messages, so that their sums cannot overflow.
	maxClock = 10 * 365 * 24 * time.Hour
)

var errRange = errors.New("a number is out of range")

// Message is any of the message types of this package, by value.
type Message interface {
	// check reports what is wrong with a message that came from someone else.
	check() error
}

// Hello is a connection's first message.
type Hello struct {
	_ struct{} `cbor:",toarray"`
	// Protocol travels in the message's second byte, which no version may move. A Hello of another
	// protocol decodes with no other field set.
	Protocol uint8 `cbor:"-"`
	Rules    uint16
	Code     string
	Secret   Secret
	Open     bool // open the table if the relay lacks it
	Watch    bool
	Ping     Ping
	Resume   *Resume // set by a member who has been at the table
}

// Resume is how far a returning member got.
type Resume struct {
	_       struct{} `cbor:",toarray"`
	Applied TurnNumber
	Roster  Roster // as of the applied turn
}

// MayOpen reports whether a relay that lacks the table should make it for this member.
func (h Hello) MayOpen() bool {
	if h.Resume != nil {
		return !h.Watch
	}
	return h.Open && !h.Watch
}

func (h Hello) check() error {
	if len(h.Code) > maxCodeBytes || h.Resume != nil && !h.Resume.Applied.valid() {
		return errRange
	}
	if h.Resume != nil {
		if err := h.Resume.Roster.check(); err != nil {
			return err
		}
	}
	return h.Ping.check()
}

// Welcome subscribes a member to the turns, or restarts one whose world is wrong.
type Welcome struct {
	_        struct{} `cbor:",toarray"`
	Member   MemberID
	Accepted Count  // the member's last play that the relay holds, sealed or not
	Roster   Roster // as of Turn
	Keep     Step   // the member's own record is right before this step, and revoked from it on
	Start    *Start // nil if the member goes on from its own world
	From     Step   // where Turn's plays begin
	Turn     Turn
	Attempt  Attempt
	Clock    Pong
}

func (w Welcome) check() error {
	end := w.Turn.Number.End()
	if !w.Turn.Number.valid() || !w.Keep.valid() || !w.From.valid() || w.From > end || w.Keep > end {
		return errRange
	}
	if w.Start != nil && (w.Start.check() != nil || w.Start.Step < w.From || w.Start.Step > end) {
		return errRange
	}
	return errors.Join(checkPlays(w.Turn.Plays, w.From, end), w.Roster.check(), w.Clock.check())
}

// Start is world and table at a certain check step. At step 0 it needs no snapshot.
type Start struct {
	_        struct{} `cbor:",toarray"`
	Step     Step
	Sum      uint64
	Snapshot []byte
}

func (s Start) check() error {
	return require(s.Step.valid() && s.Step%StepsPerCheck == 0 && len(s.Snapshot) <= MaxSnapshotBytes)
}

// Packet carries a member's plays, in order of count. The relay stamps each with its member.
type Packet struct {
	_     struct{} `cbor:",toarray"`
	Plays []Play
}

func (p Packet) check() error {
	if len(p.Plays) > MaxPacketPlays {
		return errRange
	}
	return checkPlays(p.Plays, 0, MaxStep)
}

// Ping measures the connection, and shows the relay that its sender is awake.
type Ping struct {
	_         struct{}      `cbor:",toarray"`
	Sent      time.Duration // on the member's clock
	RoundTrip uint16        // ms, as last measured, for the others to see
}

func (p Ping) check() error { return require(p.Sent.Abs() < maxClock) }

// Pong answers a Ping.
type Pong struct {
	_       struct{}      `cbor:",toarray"`
	Sent    time.Duration // the Ping's
	Arrived time.Duration // on the table's clock
	Held    time.Duration // how long the relay took to answer
}

func (p Pong) check() error {
	return require(p.Sent.Abs() < maxClock && p.Arrived.Abs() < maxClock && p.Held.Abs() < maxClock)
}

// Attempt counts a table's reruns, so that a check made before one is not taken for its result.
type Attempt uint32

// Check is a member's checksum of world and table at a certain check step.
type Check struct {
	_       struct{} `cbor:",toarray"`
	Step    Step
	Sum     uint64
	Attempt Attempt
}

func (c Check) check() error { return Start{Step: c.Step}.check() }

// Agreed is the checksum that stands at a check step.
type Agreed struct {
	_    struct{} `cbor:",toarray"`
	Step Step
	Sum  uint64
}

func (a Agreed) check() error { return Start{Step: a.Step}.check() }

// Rerun tells members that their checks differ: each runs again from its last agreed copy.
type Rerun struct {
	unchecked
	_       struct{} `cbor:",toarray"`
	Attempt Attempt
}

// WantStart asks a player for a Start at its latest certain check step.
type WantStart struct{ unchecked }

// BadStart says that the Welcome's snapshot is damaged or fails its check, and asks for another.
type BadStart struct{ unchecked }

// WantHistory asks for the piece of the record that ends at a step. Newcomers ask the relay, and a
// relay that has reopened a table asks the players.
type WantHistory struct {
	_      struct{} `cbor:",toarray"`
	Before Step
}

func (w WantHistory) check() error { return require(w.Before.valid()) }

// History holds all plays at steps in [From, Before).
type History struct {
	_            struct{} `cbor:",toarray"`
	From, Before Step
	Plays        []Play
	Base         *Start // set on the oldest piece: where a run through the record begins
}

func (h History) check() error {
	if !h.From.valid() || !h.Before.valid() || h.From > h.Before {
		return errRange
	}
	if h.Base != nil && (h.Base.check() != nil || h.Base.Step != h.From) {
		return errRange
	}
	return checkPlays(h.Plays, h.From, h.Before)
}

// Aim previews where a member's seats are aiming. It never enters the record.
type Aim struct {
	_      struct{} `cbor:",toarray"`
	Member MemberID // stamped by the relay
	Body   []byte
}

func (a Aim) check() error { return require(len(a.Body) <= MaxAimBytes) }

// Quality gives the round trips that the players report, in ms.
type Quality struct {
	_          struct{} `cbor:",toarray"`
	RoundTrips map[MemberID]uint16
}

func (q Quality) check() error { return require(len(q.RoundTrips) <= MaxPlayers) }

// Kick is the leader removing a member. It also locks the table.
type Kick struct {
	unchecked
	_      struct{} `cbor:",toarray"`
	Member MemberID
}

// Lock is the leader closing the table to newcomers, or opening it.
type Lock struct {
	unchecked
	_      struct{} `cbor:",toarray"`
	Locked bool
}

// Bye is a member leaving for good, which frees its seats.
type Bye struct{ unchecked }

// unchecked marks a message whose every value is legal.
type unchecked struct{}

func (unchecked) check() error { return nil }

func require(inRange bool) error {
	if !inRange {
		return errRange
	}
	return nil
}
