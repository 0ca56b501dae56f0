package table

import (
	"encoding/binary"
	"errors"
	"math"

	"topple/physics"
	"topple/scenes"
)

// MoveKind says what a move does.
type MoveKind uint8

// The kinds of move, each made by the function of its name.
const (
	MoveThrow MoveKind = iota + 1
	MoveSit
	MoveStand
	MoveSwitchSide
	MoveAddBot
	MoveRemoveBot
	MoveRebuild
	MoveStart
	MoveRematch
	MoveUpload
)

// Move is something that a member asks of the table. Its kind decides which fields count.
type Move struct {
	Kind   MoveKind
	Seat   Seat
	Round  RoundID
	Aim    Aim
	Ball   scenes.BallKind
	Slot   uint8
	Level  Level
	Mode   scenes.Mode
	Hash   uint64 // of a packed scene, or 0 for a built-in one
	Offset int    // where a piece goes in its packed scene
	Text   string // a player's name, a scene's name, or a piece of a packed scene
}

// Throw throws a ball. If the seat has none of that kind, it throws what Stock.Pick gives.
func Throw(seat Seat, round RoundID, aim Aim, ball scenes.BallKind) Move {
	return Move{Kind: MoveThrow, Seat: seat, Round: round, Aim: aim, Ball: ball}
}

// Sit seats one of the member's local players, whom it tells apart by slot, or renames one who sits.
// At a full table it takes a bot's seat, or failing that the seat of someone who is away.
func Sit(slot uint8, name string) Move { return Move{Kind: MoveSit, Slot: slot, Text: CleanName(name)} }

// Stand gives up a seat.
func Stand(seat Seat) Move { return Move{Kind: MoveStand, Seat: seat} }

// SwitchSide moves a seat's launcher across the table in Free play, which picks its team for Siege.
// The leader may move anyone.
func SwitchSide(seat Seat) Move { return Move{Kind: MoveSwitchSide, Seat: seat} }

// AddBot is the leader's: it puts a bot in an empty seat.
func AddBot(level Level) Move { return Move{Kind: MoveAddBot, Level: level} }

// RemoveBot is the leader's: it empties a bot's seat.
func RemoveBot(seat Seat) Move { return Move{Kind: MoveRemoveBot, Seat: seat} }

// Rebuild stands the scene up again: Rebuild in Free play, and Retry in Demolition. Any player may.
// It names the round to end, so that two who ask at once get one new round.
func Rebuild(round RoundID) Move { return Move{Kind: MoveRebuild, Round: round} }

// Start is the leader's: it starts a mode on a built-in scene. With no name, Rush and Siege take a
// new scene each round, Demolition its first level and Free play the default tower. A lone player in
// Rush or Siege gets a bot to play against. During Free play, anyone seated may change its scene.
func Start(mode scenes.Mode, scene string) Move {
	return Move{Kind: MoveStart, Mode: mode, Text: scene}
}

// Lobby is the leader's: it goes back to Free play.
func Lobby() Move { return Start(scenes.Free, "") }

// Rematch is the leader's: it starts the cup again.
func Rematch() Move { return Move{Kind: MoveRematch} }

// ErrBadMove means that a play's body is not a move.
var ErrBadMove = errors.New("the play is not a move that these rules know")

// Encode returns the body of a play: the kind, then its numbers as varints, then its text.
// Only a throw keeps the step that it was scheduled for.
func (m Move) Encode(scheduled physics.Step) []byte {
	body := []byte{byte(m.Kind)}
	var numbers []uint64
	switch m.Kind {
	case MoveThrow:
		numbers = []uint64{uint64(uint8(m.Seat)), uint64(m.Round), uint64(PackShot(m.Aim, m.Ball)), uint64(max(scheduled, 0))}
	case MoveSit:
		numbers = []uint64{uint64(m.Slot)}
	case MoveStand, MoveSwitchSide, MoveRemoveBot:
		numbers = []uint64{uint64(uint8(m.Seat))}
	case MoveAddBot:
		numbers = []uint64{uint64(m.Level)}
	case MoveRebuild:
		numbers = []uint64{uint64(m.Round)}
	case MoveStart:
		numbers = []uint64{uint64(m.Mode), m.Hash}
	case MoveUpload:
		numbers = []uint64{uint64(m.Offset)}
	}
	for _, number := range numbers {
		body = binary.AppendUvarint(body, number)
	}
	return append(body, m.Text...)
}

// DecodeMove reads the body of a play, with the step that a throw was scheduled for.
// Every number in a move that it returns is in range.
func DecodeMove(body []byte) (m Move, scheduled physics.Step, err error) {
	in := numberReader{rest: body}
	m.Kind = MoveKind(in.upTo(uint64(MoveUpload)))
	switch m.Kind {
	case MoveThrow:
		m.Seat, m.Round = Seat(in.upTo(MaxSeats-1)), RoundID(in.upTo(math.MaxUint32))
		m.Aim, m.Ball = UnpackShot(uint32(in.upTo(1<<ShotBits - 1)))
		scheduled = physics.Step(in.upTo(physics.MaxStep))
	case MoveSit:
		m.Slot, m.Text = uint8(in.upTo(math.MaxUint8)), in.text()
	case MoveStand, MoveSwitchSide, MoveRemoveBot:
		m.Seat = Seat(in.upTo(MaxSeats - 1))
	case MoveAddBot:
		m.Level = Level(in.upTo(uint64(Hard)))
	case MoveRebuild:
		m.Round = RoundID(in.upTo(math.MaxUint32))
	case MoveStart:
		m.Mode, m.Hash, m.Text = scenes.Mode(in.upTo(uint64(scenes.Demolition))), in.upTo(math.MaxUint64), in.text()
	case MoveUpload:
		m.Offset, m.Text = int(in.upTo(MaxSceneBytes)), in.text()
	}
	if m.Kind == 0 || in.failed || len(in.rest) > 0 {
		return Move{}, 0, ErrBadMove
	}
	return m, scheduled, nil
}

// numberReader reads varints, and remembers whether any was missing or too large.
type numberReader struct {
	rest   []byte
	failed bool
}

func (in *numberReader) upTo(limit uint64) uint64 {
	number, size := binary.Uvarint(in.rest)
	if size <= 0 || number > limit {
		in.failed = true
		return 0
	}
	in.rest = in.rest[size:]
	return number
}

func (in *numberReader) text() string {
	text := string(in.rest)
	in.rest = nil
	return text
}
