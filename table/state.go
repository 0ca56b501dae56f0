package table

import (
	"math/bits"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

const (
	// MaxSeats is how many can play at one table.
	MaxSeats = 8
	// MaxBalls is how many balls a table holds. One more, and the oldest goes.
	MaxBalls = 30
	// keptResults is a whole cup.
	keptResults = rushRounds
)

// Seat is a place at the table, from 0 to MaxSeats-1. It decides a player's colour and emblem.
type Seat int8

// NoSeat stands for nobody.
const NoSeat Seat = -1

func (s Seat) valid() bool { return s >= 0 && s < MaxSeats }

// SeatSet is a set of seats.
type SeatSet uint8

// Has reports whether the seat is in the set.
func (set SeatSet) Has(s Seat) bool { return s.valid() && set>>s&1 == 1 }

// Count returns how many seats are in the set.
func (set SeatSet) Count() int { return bits.OnesCount8(uint8(set)) }

func (set *SeatSet) add(s Seat) { *set |= 1 << s }

// RoundID numbers a table's rounds from 0. Every Rebuild and Retry is a new round.
type RoundID uint32

// Side is the left or the right of the table. In Siege it is also the team.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
)

// Other returns the side across the table.
func (s Side) Other() Side { return 1 - s }

// Lane is one of the eight launchers. Even lanes are on the left, and low ones are nearest the middle.
type Lane uint8

// Side returns the side that the lane is on.
func (l Lane) Side() Side { return Side(l % 2) }

// Level says who plays a seat: a person, or a bot of some skill.
type Level uint8

// The levels.
const (
	Human Level = iota
	Easy
	Normal
	Hard
)

func (l Level) String() string { return [...]string{"human", "easy", "normal", "hard"}[min(l, Hard)] }

// Phase is how far a round has come.
type Phase uint8

// The phases. Rush goes through the first three once a wave.
const (
	Countdown Phase = iota // the towers stand, and nobody may throw yet
	Playing
	Settling // nobody may throw any more, but what is still falling counts
	Results  // the round has ended
	Podium   // only in a View: the cup has ended too
)

// State is everything about a table but its world. Snapshots and checks cover each exported field,
// and a test allows no other kind.
type State struct {
	Leader  wire.MemberID
	Seats   [MaxSeats]Holder
	Cup     Cup
	RoundID RoundID
	Round   Round
	Results [keptResults]Result // of the latest finished rounds, newest first; unused ones are not Finished
}

// CopyFrom makes s equal to from, reusing its memory.
func (s *State) CopyFrom(from *State) {
	balls, blocks := s.Round.Balls[:0], s.Round.Blocks[:0]
	*s = *from
	s.Round.Balls = append(balls, from.Round.Balls...)
	s.Round.Blocks = append(blocks, from.Round.Blocks...)
}

// Holder is what a seat has that outlives a round, and that no replay needs.
type Holder struct {
	Member wire.MemberID // 0 for an empty seat, and for a bot's, which whoever leads holds
	Slot   uint8         // which of the member's local players sits here
	Thrown int32         // balls really made since the seat was taken
	Reload Reload
	Upload string // as much as has come of a packed scene that this player is bringing
}

// Player is whoever is in a seat, as a round knows them.
type Player struct {
	Seated bool
	Name   string
	Level  Level
	Lane   Lane
	Away   bool // disconnected for now; nothing waits for them
	// Trailing is all that a round learns from those before it. In Rush they are last in the cup, and get
	// a bomb in the first wave. In Demolition they have waited longest for a turn, and get the first.
	Trailing bool
}

// Players is everyone at the table, by seat.
type Players [MaxSeats]Player

// Count returns how many are seated.
func (players *Players) Count() int {
	return players.on(Left) + players.on(Right)
}

func (players *Players) on(side Side) (count int) {
	for _, player := range players {
		if player.Seated && player.Lane.Side() == side {
			count++
		}
	}
	return count
}

// Setup is all that a round depends on, besides its inputs.
type Setup struct {
	Mode    scenes.Mode
	Scene   string // the name of a built-in scene, or "" with Custom
	Custom  string // a packed scene, or ""
	Players Players
}

// Round is the state of one round. Its times count steps from the round's start.
type Round struct {
	Setup   Setup
	Players Players // as they are now
	Age     physics.Step
	Phase   Phase
	Since   physics.Step // when the phase began
	Wave    int          // from 0
	Doubled bool         // whether points count twice

	Scores    [MaxSeats]int32
	Throws    [MaxSeats]uint32 // from each seat, whoever sat there: they number its balls
	Stocks    [MaxSeats]Stock  // Rush has one for each seat, and Siege one for each side
	LastThrow physics.Step
	Quiet     physics.Step // for how long nothing that could score has moved

	Turn      Seat // whose throw it is in Demolition, else NoSeat
	TurnSince physics.Step

	Standing  Standing
	Penalties int // how many penalty blocks have fallen
	Winners   SeatSet
	Stars     int

	Balls  []Ball  // oldest first
	Blocks []Block // one for each of the scene's bodies, in its order
}

// phaseAge returns how long the round has been in its phase.
func (r *Round) phaseAge() physics.Step { return r.Age - r.Since }

// thrown returns how many balls the whole table has thrown in this round.
func (r *Round) thrown() (count int) {
	for _, throws := range r.Throws {
		count += int(throws)
	}
	return count
}

// Standing counts the blocks that have yet to fall.
type Standing struct {
	Scoring int    // those worth more than nothing
	Gold    int    // of them, the gold
	Crowns  [2]int // by side
}

// Ball is a thrown ball that is still on the table.
type Ball struct {
	_      struct{} `cbor:",toarray"`
	ID     physics.BodyID
	Kind   scenes.BallKind
	Born   physics.Step
	Bursts physics.Step // when a lit bomb goes off, else 0
}

// Block is what the rules know of one of the scene's bodies.
type Block struct {
	_        struct{}       `cbor:",toarray"`
	Ball     physics.BodyID // the last to shove it, directly or through other blocks, or 0
	Shoved   physics.Step   // when that ball struck
	Vanishes physics.Step   // 0 until it has fallen
}

func (b *Block) fallen() bool { return b.Vanishes != 0 }

// Result is how a round ended.
type Result struct {
	Round    RoundID
	Mode     scenes.Mode
	Scene    string       // the name of a built-in scene, or "" for a custom one
	Finished bool         // false if a Rebuild, Retry or Start cut it short
	Steps    physics.Step // how long it ran
	EndedAt  physics.Step // the table's step after its last
	Checksum uint64       // RoundChecksum after its last step
	Seated   SeatSet
	Scores   [MaxSeats]int32
	Winners  SeatSet // empty for a drawn Siege, or a level that was not cleared
	Stars    int
	Throws   int
}

// seconds converts a scene's time to steps.
func seconds(s float32) physics.Step {
	return physics.Step(physics.Mul(s, physics.StepsPerSecond) + 0.5)
}

// second is the unit of the times that no scene can change.
const second physics.Step = physics.StepsPerSecond
