package simnet

import (
	"errors"
	"time"

	"topple/net/relay"
	"topple/net/wire"
)

// Line is one member's way to the relay. Its fields may be changed at any time.
type Line struct {
	RoundTrip time.Duration
	// Jitter is the most by which a message is early or late, in each direction.
	Jitter time.Duration
	// Deaf is a member that has stopped reading. A connection that has missed something stays deaf.
	Deaf bool
	// Tap, if set, sees each message that the member sends, and returns what goes out instead.
	Tap func(wire.Message) wire.Message
	// Wake, if set, is called when a signal has arrived.
	Wake func()

	BytesUp, BytesDown int

	network *Network
	current *conn
	dials   int // counts hang-ups, each of which ends the dials before it
	inbox   []wire.Signal
	heldTo  time.Duration
	cutTo   time.Duration
}

// conn is one connection over a line.
type conn struct {
	id       relay.ConnID
	line     *Line
	deaf     bool
	up, down time.Duration // when the last message in each direction arrives
}

// NewLine returns a line that is not yet dialled.
func (n *Network) NewLine(roundTrip, jitter time.Duration) *Line {
	return &Line{RoundTrip: roundTrip, Jitter: jitter, network: n}
}

// Stall holds back what is sent in either direction for a while.
func (l *Line) Stall(d time.Duration) { l.heldTo = max(l.heldTo, l.network.now+d) }

// Cut is a stall during which dials are lost too.
func (l *Line) Cut(d time.Duration) {
	l.Stall(d)
	l.cutTo = l.heldTo
}

// Dial tries to connect, which takes two round trips: one for TCP and one for the WebSocket.
func (l *Line) Dial() {
	n, dials := l.network, l.dials
	if n.now < l.cutTo {
		return
	}
	n.At(max(n.now, l.heldTo)+2*l.RoundTrip, func() {
		switch {
		case dials != l.dials || l.current != nil:
		case n.table == nil:
			l.arrive(wire.Signal{Kind: wire.DialFailed, Err: errors.New("the relay is down")})
		default:
			n.lastID++
			l.current = &conn{id: n.lastID, line: l}
			n.conns[n.lastID] = l.current
			l.arrive(wire.Signal{Kind: wire.Connected})
		}
	})
}

// HangUp ends the connection, and any dials under way.
func (l *Line) HangUp() {
	if c := l.current; c != nil {
		l.network.At(l.arrival(&c.up), func() { l.network.closeFromMember(c) })
	}
	l.current, l.inbox = nil, nil
	l.dials++
}

// Send sends a message, if the line is connected.
func (l *Line) Send(data []byte) {
	c := l.current
	if c == nil {
		return
	}
	if l.Tap != nil {
		if message, err := wire.Decode(data); err == nil {
			data = wire.Encode(l.Tap(message))
		}
	}
	l.BytesUp += len(data)
	l.network.At(l.arrival(&c.up), func() { l.network.deliver(c, data) })
}

// Receive returns the oldest signal that has arrived.
func (l *Line) Receive() (signal wire.Signal, arrived bool) {
	if len(l.inbox) == 0 {
		return wire.Signal{}, false
	}
	signal, l.inbox = l.inbox[0], l.inbox[1:]
	return signal, true
}

// signal sends something from the relay's end.
func (c *conn) signal(signal wire.Signal) {
	l := c.line
	l.BytesDown += len(signal.Data)
	l.network.At(l.arrival(&c.down), func() {
		if c.deaf = c.deaf || l.Deaf; l.current == c && !c.deaf {
			l.arrive(signal)
		}
	})
}

func (l *Line) arrive(signal wire.Signal) {
	l.inbox = append(l.inbox, signal)
	if l.Wake != nil {
		l.Wake()
	}
}

// arrival returns when a message sent now arrives, which is never before the last one.
func (l *Line) arrival(last *time.Duration) time.Duration {
	jitter := time.Duration((2*l.network.random.Float64() - 1) * float64(l.Jitter))
	*last = max(*last, max(l.network.now, l.heldTo)+max(0, l.RoundTrip/2+jitter))
	return *last
}
