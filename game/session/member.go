// Package session is one copy of the game at one table.
//
// A Member is the part that decides: it dials, reconnects, keeps the roster and the record, and feeds
// the Model. It reads no clock and starts no goroutine, so tests run it on simulated time. A Session
// runs a Member on a worker goroutine, over a socket or a relay in memory, and hands out finished frames.
package session

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"topple/net/wire"
	"topple/predict"
	"topple/table"
)

// maxUnconfirmed bounds the plays that wait for an agreed check. It is a whole record, which a newcomer to
// a deserted table must run through, and an hour of the busiest play meanwhile.
const maxUnconfirmed = 2 * wire.RecordLimit

var errUnconfirmed = errors.New("the table has gone too long without agreeing with this computer, which may be too slow for its scene; join again")

// Options say how to come to a table.
type Options struct {
	// Name takes the first seat under this name. If it is empty, no seat is taken unasked.
	Name    string
	Predict bool
	// Open opens the table if the relay lacks it.
	Open  bool
	Watch bool

	// Recorder and the callbacks may be nil. They are called on the session's goroutine, and must
	// not block.
	Recorder Recorder
	// OnCheck is told each certain check. After a repair it is told again, and the later value stands.
	OnCheck func(wire.Check)
	// OnRevoke is told when a reopened table takes back the checks after a step.
	OnRevoke func(after wire.Step)
	// OnFault is told when a repair finds that this member's world was wrong.
	OnFault func(predict.Fault)

	meddle func(*table.Table)
}

// Member is one member's side of a table.
type Member struct {
	options Options
	code    string
	secret  wire.Secret
	now     time.Duration

	link    link
	model   *predict.Model
	id      wire.MemberID // wire.Relay until the first Welcome
	roster  wire.Roster
	archive archive
	seats   seats
	early   []table.Move // asked for before the first Welcome
	aims    aims
	bots    bots

	roundTrips map[wire.MemberID]uint16
	startStep  wire.Step
}

// NewMember returns a member that dials at its first Advance.
func NewMember(line Line, code string, secret wire.Secret, options Options) *Member {
	hash := secret.Hash()
	m := &Member{
		options: options, code: code, secret: secret,
		link:    link{line: line},
		model:   predict.New(predict.Options{Predict: options.Predict, Meddle: options.meddle}),
		archive: archive{recorder: options.Recorder},
		seats:   seats{},
		bots:    bots{seed: binary.LittleEndian.Uint64(hash[:]), thoughts: make(chan thought, table.MaxSeats)},
	}
	if options.Name != "" {
		m.seats[0] = table.Sit(0, options.Name)
	}
	return m
}

// Advance takes in what has arrived, runs the world, and sends what is due.
func (m *Member) Advance(now time.Duration) {
	m.now = now
	m.link.wake(now)
	for signal, arrived := m.link.next(); arrived; signal, arrived = m.link.next() {
		m.take(signal)
	}
	m.link.keepUp()
	if !m.hasWorld() {
		return
	}
	m.model.Advance(now)
	m.flush()
	m.runBots()
	if m.link.welcomed {
		m.link.ping(m.model.Stats().RoundTrip)
		m.sendAims()
	}
}

// NextAt returns when Advance next has work, unless something arrives first.
func (m *Member) NextAt() time.Duration {
	if !m.hasWorld() {
		return m.now + wire.TurnLength
	}
	return min(m.model.NextAt(), m.now+wire.TurnLength)
}

func (m *Member) hasWorld() bool { return m.id != wire.Relay && m.link.err == nil }

func (m *Member) take(signal wire.Signal) {
	switch signal.Kind {
	case wire.Connected:
		m.link.connect(m.hello())
	case wire.Disconnected:
		m.link.lose()
	case wire.DialFailed:
		m.link.dialFailed(signal.Err)
	case wire.Received:
		m.link.hear()
		if message, err := wire.Decode(signal.Data); err != nil {
			m.link.end(fmt.Errorf("the relay sent something that this game cannot read (%w); check that both are up to date", err))
		} else {
			m.receive(message)
		}
	}
}

func (m *Member) hello() wire.Hello {
	hello := wire.Hello{
		Protocol: wire.ProtocolVersion, Rules: table.RulesVersion,
		Code: m.code, Secret: m.secret, Open: m.options.Open, Watch: m.options.Watch,
		Ping: wire.Ping{Sent: m.now},
	}
	if m.id != wire.Relay {
		hello.Resume = &wire.Resume{Applied: m.model.CertainStep().Turn() - 1, Roster: m.roster}
	}
	return hello
}

func (m *Member) receive(message wire.Message) {
	switch message := message.(type) {
	case wire.Refusal:
		m.link.refused(message)
	case wire.Welcome:
		m.welcome(message)
	default:
		if m.link.welcomed {
			m.handle(message)
		}
	}
}

func (m *Member) handle(message wire.Message) {
	switch message := message.(type) {
	case wire.Turn:
		m.apply(message)
	case wire.Pong:
		m.model.Pong(m.now, message)
	case wire.Agreed:
		m.model.Agreed(message)
	case wire.Rerun:
		m.model.Rerun(message)
	case wire.WantStart:
		m.link.send(m.model.Start())
	case wire.WantHistory:
		if piece, held := m.archive.record.Piece(message); held {
			m.link.send(piece)
		}
	case wire.History:
		m.archive.prepend(message)
		m.askForHistory()
	case wire.Aim:
		m.takeAims(message)
	case wire.Quality:
		m.roundTrips = message.RoundTrips
	}
}

func (m *Member) apply(turn wire.Turn) {
	m.model.Apply(turn)
	for _, play := range turn.Plays {
		m.roster.Apply(play)
	}
	m.archive.append(m.now, turn)
	if m.archive.record.WantsMark() && turn.Number.Start()%wire.StepsPerCheck == 0 {
		m.archive.record.Mark(m.model.Start())
	}
	if m.model.Unconfirmed() > maxUnconfirmed {
		m.link.end(errUnconfirmed)
	}
}

func (m *Member) welcome(w wire.Welcome) {
	var err error
	if m.link.welcomed {
		err = m.model.Repair(w)
	} else {
		err = m.model.Welcome(m.now, w, m.revoked(w))
	}
	if err != nil {
		m.link.send(wire.BadStart{})
		return
	}
	if m.id == wire.Relay {
		m.startStep = w.From
	}
	if w.Keep < m.archive.record.End() && m.options.OnRevoke != nil {
		m.options.OnRevoke(w.Keep)
	}
	newcomer := m.id != w.Member
	m.id, m.roster = w.Member, w.Roster
	m.link.welcome()
	m.archive.welcome(m.now, w)
	m.askForHistory()
	m.model.Advance(m.now)
	if newcomer {
		m.takeSeats()
	}
}

// revoked returns this member's plays that a reopened table has never seen.
func (m *Member) revoked(w wire.Welcome) []wire.Play {
	var own []wire.Play
	for _, play := range m.archive.record.Between(w.Keep, wire.MaxStep) {
		if play.Member == m.id && m.id != wire.Relay {
			own = append(own, play)
		}
	}
	return own
}

func (m *Member) askForHistory() {
	if want, lacking := m.archive.record.Want(); lacking {
		m.link.send(want)
	}
}

// flush sends what the Model has made. Without a Welcome it is dropped, and made again after the next.
func (m *Member) flush() {
	for _, message := range m.model.TakeOutbox() {
		if check, is := message.(wire.Check); is && m.options.OnCheck != nil {
			m.options.OnCheck(check)
		}
		if m.link.welcomed {
			m.link.send(message)
		}
	}
	for _, fault := range m.model.TakeFaults() {
		if m.options.OnFault != nil {
			m.options.OnFault(fault)
		}
	}
}

// Kick removes a member and locks the table, if this member leads.
func (m *Member) Kick(id wire.MemberID) { m.link.send(wire.Kick{Member: id}) }

// Lock closes the table to newcomers, or opens it, if this member leads.
func (m *Member) Lock(locked bool) { m.link.send(wire.Lock{Locked: locked}) }

// Leave frees this member's seats and ends its session.
func (m *Member) Leave() {
	m.link.send(wire.Bye{})
	m.link.end(ErrLeft)
}
