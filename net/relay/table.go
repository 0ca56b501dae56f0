// Package relay is the logic of one table at a relay: it keeps time, seals a turn every 50 ms with the
// plays that have reached it, owns the roster, welcomes members and compares their checks.
//
// It waits for nobody, runs no physics and never reads a play's body. It reads no clock and does no
// I/O: times and messages go in, and messages to send come out of TakeOutbox. Times are on any one
// monotonic clock. A Table is not safe for concurrent use.
package relay

import (
	"slices"
	"time"

	"topple/net/wire"
)

const (
	// patience is how long the relay gives anyone: to be heard from, to answer, to send a check.
	patience = time.Second
	// emptyFor is how long a table with no connections waits for its members to come back.
	emptyFor = 2 * time.Minute
)

// ConnID names a connection. The caller chooses it, and never reuses it at one table.
type ConnID uint64

// Out is work for the caller: send Data, or close the connection after what has been sent to it.
// Data may be shared with other Outs, and is never written to again.
type Out struct {
	To    ConnID
	Data  []byte
	Close bool
}

// Signal returns what the member at the other end of a perfect line would notice.
func (o Out) Signal() wire.Signal {
	if o.Close {
		return wire.Signal{Kind: wire.Disconnected}
	}
	return wire.Signal{Kind: wire.Received, Data: o.Data}
}

// conn is a connection that has said Hello.
type conn struct {
	id     ConnID
	hello  wire.Hello
	member wire.MemberID // wire.Relay until it is admitted
	heard  time.Duration
	ping   wire.Ping // the latest
	pinged time.Duration
	aimed  time.Duration

	subscribed bool // it has had a Welcome, and gets every turn
	welcome    waiter
	history    historyReader
	vote       voter
	supply     supply
}

// Table is one table. It starts closed, and opens for the first Hello that may open it.
type Table struct {
	now   time.Duration
	conns []*conn
	out   []Out

	isOpen   bool
	rules    uint16
	origin   time.Duration // when the table's clock read zero
	sealed   wire.TurnNumber
	roster   wire.Roster // as of the sealed turn
	coming   wire.Roster // with the pending plays too
	pending  []wire.Play
	accounts map[wire.MemberID]*account
	record   wire.Record

	referee    referee
	gatherer   gatherer
	historian  historian
	emptySince time.Duration
}

// NewTable returns a table that nobody has opened.
func NewTable() *Table { return &Table{} }

// Take is Connect for a Hello, and Receive for any other message.
func (t *Table) Take(now time.Duration, id ConnID, message wire.Message) {
	if hello, is := message.(wire.Hello); is {
		t.Connect(now, id, hello)
	} else {
		t.Receive(now, id, message)
	}
}

// Connect takes a new connection's Hello.
func (t *Table) Connect(now time.Duration, id ConnID, hello wire.Hello) {
	t.wake(now)
	if t.isOutdatedBy(hello) {
		t.close()
	}
	c := &conn{id: id, hello: hello, heard: now, ping: hello.Ping, pinged: now}
	t.conns = append(t.conns, c)
	if refusal, refused := hello.CheckProtocol(); refused {
		t.refuse(c, refusal.Reason)
	} else if t.isOpen {
		t.admit(c)
	} else {
		t.knock(c)
	}
}

// Receive takes any later message. One from a connection that the table has closed is ignored.
func (t *Table) Receive(now time.Duration, id ConnID, message wire.Message) {
	t.wake(now)
	c := t.conn(id)
	if c == nil {
		return
	}
	c.heard = now
	switch m := message.(type) {
	case wire.Ping:
		c.ping, c.pinged = m, now
		t.send(c, t.pong(c))
	case wire.Bye:
		t.drop(c)
		t.dismiss(c.member, wire.Left)
	default:
		if c.subscribed {
			t.handle(c, message)
		}
	}
}

func (t *Table) handle(c *conn, message wire.Message) {
	switch m := message.(type) {
	case wire.Packet:
		t.accept(c, m)
	case wire.Aim:
		t.passOn(c, m)
	case wire.Check:
		t.takeCheck(c, m)
	case wire.Start:
		t.takeStart(c, m)
	case wire.BadStart:
		t.rejectStart(c)
	case wire.WantHistory:
		c.history.want(m)
	case wire.History:
		t.takeHistory(c, m)
	case wire.Kick:
		t.kick(c, m.Member)
	case wire.Lock:
		t.lock(c, m.Locked)
	default:
		t.refuse(c, wire.Malformed)
	}
}

// Disconnect notes that a connection has ended. Its member keeps its place for a while.
func (t *Table) Disconnect(now time.Duration, id ConnID) {
	t.wake(now)
	if c := t.conn(id); c != nil {
		t.forget(c)
	}
}

// Advance does what is due. Call it at NextAt, or more often.
func (t *Table) Advance(now time.Duration) {
	t.wake(now)
	if !t.isOpen {
		t.reopenIfGathered()
	}
	for t.isOpen && t.NextAt() <= now {
		t.notePresence()
		t.seal()
		t.judge()
		t.shareHistory()
		t.welcomeWaiting()
	}
}

// NextAt returns when Advance next has work. Only Connect can bring that time forward.
func (t *Table) NextAt() time.Duration {
	if !t.isOpen {
		return t.gatherer.until
	}
	return t.origin + (t.sealed + 1).End().Time()
}

// Expired reports whether nobody is connected or expected, so that the table can be thrown away.
func (t *Table) Expired(now time.Duration) bool {
	return len(t.conns) == 0 && (!t.isOpen || now-t.emptySince > emptyFor)
}

// TakeOutbox returns the work that has built up. The slice is valid until the table's next call.
func (t *Table) TakeOutbox() []Out {
	out := t.out
	t.out = t.out[:0]
	return out
}

// wake sets the time. A relay that has overslept shifts its clock rather than sealing a flood of empty
// turns, and does not hold its own sleep against the members.
func (t *Table) wake(now time.Duration) {
	t.now = now
	if late := now - t.NextAt(); t.isOpen && late > patience {
		t.origin += late
		for _, c := range t.conns {
			c.heard += late
			c.pinged += late
		}
	}
}

func (t *Table) pong(c *conn) wire.Pong {
	return wire.Pong{Sent: c.ping.Sent, Arrived: c.pinged - t.origin, Held: t.now - c.pinged}
}

func (t *Table) conn(id ConnID) *conn {
	return t.find(func(c *conn) bool { return c.id == id })
}

func (t *Table) connOf(member wire.MemberID) *conn {
	return t.find(func(c *conn) bool { return c.member == member })
}

func (t *Table) find(matches func(*conn) bool) *conn {
	if i := slices.IndexFunc(t.conns, matches); i >= 0 {
		return t.conns[i]
	}
	return nil
}

func (t *Table) send(c *conn, message wire.Message) {
	t.out = append(t.out, Out{To: c.id, Data: wire.Encode(message)})
}

// broadcast sends to every subscribed connection but one, which may be nil.
func (t *Table) broadcast(message wire.Message, except *conn) {
	data := wire.Encode(message)
	for _, c := range t.conns {
		if c.subscribed && c != except {
			t.out = append(t.out, Out{To: c.id, Data: data})
		}
	}
}

func (t *Table) refuse(c *conn, reason wire.Reason) {
	t.send(c, wire.Refusal{Reason: reason})
	t.drop(c)
}

func (t *Table) drop(c *conn) {
	t.out = append(t.out, Out{To: c.id, Close: true})
	t.forget(c)
}

// forget builds a new list, so that a loop over the connections may drop one.
func (t *Table) forget(c *conn) {
	t.conns = slices.DeleteFunc(slices.Clone(t.conns), func(other *conn) bool { return other == c })
	if c.member != wire.Relay {
		t.emptySince = t.now
	}
}
