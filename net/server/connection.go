package server

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"topple/net/relay"
	"topple/net/socket"
	"topple/net/wire"
)

// A connection is a member's WebSocket. Its reader hands messages to its room, one at a time.
type connection struct {
	server   *Server
	ws       *websocket.Conn
	line     *line
	path     string
	outbox   *socket.Outbox
	messages *rate.Limiter
	buffer   []byte // reused for small messages

	pinger     *time.Timer
	unanswered atomic.Int32
}

// smallMessage holds all that a player sends in live play.
const smallMessage = 256

func (s *Server) newConnection(ws *websocket.Conn, l *line, path string) *connection {
	c := &connection{
		server:   s,
		ws:       ws,
		line:     l,
		path:     path,
		outbox:   socket.NewOutbox(ws, &l.home.buffered),
		messages: rate.NewLimiter(messagesPerSecond, messageBurst),
		buffer:   make([]byte, 0, smallMessage),
	}
	ws.SetPongHandler(func(string) error {
		c.unanswered.Store(0)
		return c.countMessage()
	})
	answer := ws.PingHandler()
	ws.SetPingHandler(func(data string) error {
		if err := c.countMessage(); err != nil {
			return err
		}
		return answer(data)
	})
	return c
}

// serve reads until the connection ends, and tells the peer why if it broke a limit.
func (c *connection) serve() {
	defer context.AfterFunc(c.server.stopping, c.sayGoodbye)()
	if refusal, ok := errors.AsType[wire.Refusal](c.play()); ok {
		c.server.report.refused(c.line.home, refusal)
		c.outbox.Send(wire.Encode(refusal))
		c.outbox.Finish(linger)
		c.awaitHangUp()
	}
	c.outbox.Close()
	if c.outbox.Overflowed() {
		c.server.report.dropped(c.line.home, "full_queue")
	}
}

// deliver carries out one piece of a table's work.
func (c *connection) deliver(out relay.Out) {
	if out.Data != nil {
		c.account(out.Data)
		if kind := out.Data[0]; kind == aimKind || kind == agreedKind {
			c.outbox.SendWithNext(out.Data) // a turn follows within 50 ms
		} else {
			c.outbox.Send(out.Data)
		}
	}
	if out.Close {
		c.outbox.Finish(linger)
	}
}

// The first bytes of the messages from a table that its server must know of.
var (
	aimKind         = wire.Encode(wire.Aim{})[0]
	agreedKind      = wire.Encode(wire.Agreed{})[0]
	refusalKind     = wire.Encode(wire.Refusal{})[0]
	wantStartKind   = wire.Encode(wire.WantStart{})[0]
	wantHistoryKind = wire.Encode(wire.WantHistory{})[0]
)

// account notes a message that is on its way to the peer.
func (c *connection) account(message []byte) {
	c.server.report.sent.Inc()
	c.server.report.bytes.Add(float64(len(message)))
	switch kind := message[0]; {
	case kind == refusalKind:
		refusal, _ := wire.Decode(message) // the table has just encoded it
		c.server.report.refused(c.line.home, refusal.(wire.Refusal))
	case kind == wantStartKind || kind == wantHistoryKind:
		c.line.expectAnswer()
	case len(message) > socketBuffer:
		c.line.home.downloads.ReserveN(time.Now(), len(message))
	}
}

// sayGoodbye ends the connection because the relay is stopping. With no refusal, the player dials again.
func (c *connection) sayGoodbye() {
	if refusal, ok := errors.AsType[wire.Refusal](context.Cause(c.server.stopping)); ok {
		c.outbox.Send(wire.Encode(refusal))
	}
	c.outbox.Finish(linger)
}

func (c *connection) play() error {
	hello, err := c.readHello()
	if err != nil {
		return err
	}
	room, id, err := c.server.enter(c, hello)
	if err != nil {
		return err
	}
	defer room.disconnect(id)
	defer c.keepPinging()()
	for {
		message, err := c.read(maxMessageBytes)
		if err != nil {
			return err
		}
		room.receive(id, message)
	}
}

func (c *connection) readHello() (wire.Hello, error) {
	if err := c.ws.SetReadDeadline(time.Now().Add(handshakeTimeout)); err != nil {
		return wire.Hello{}, err
	}
	message, err := c.read(socket.Allowance)
	hello, isHello := message.(wire.Hello)
	switch {
	case os.IsTimeout(err):
		return hello, wire.Refusal{Reason: wire.TooSlow}
	case err != nil:
		return hello, err
	case !isHello:
		return hello, wire.Refusal{Reason: wire.Malformed}
	}
	if refusal, refused := hello.CheckProtocol(); refused {
		return hello, refusal
	}
	return hello, c.ws.SetReadDeadline(time.Time{})
}

func (c *connection) countMessage() error {
	if !c.messages.Allow() {
		return wire.Refusal{Reason: wire.TooFast}
	}
	return nil
}

// read returns the next message. It decodes on this goroutine, so that no table waits for that.
func (c *connection) read(limit int) (wire.Message, error) {
	_, reader, err := c.ws.NextReader()
	if err != nil {
		return nil, err
	}
	if err := c.countMessage(); err != nil {
		return nil, err
	}
	data, err := c.readBytes(reader, limit)
	if err != nil {
		return nil, err
	}
	message, err := wire.Decode(data)
	if err != nil {
		return nil, wire.Refusal{Reason: wire.Malformed}
	}
	return message, nil
}

// readBytes reads a message, and stops as soon as it is too large for its kind or for the address's budget.
func (c *connection) readBytes(reader io.Reader, limit int) ([]byte, error) {
	budget, data := &c.line.home.buffered, c.buffer
	defer func() { budget.Release(len(data)) }()
	for {
		data = slices.Grow(data, 1)
		n, err := reader.Read(data[len(data):cap(data)])
		affordable := budget.Take(len(data), n)
		data = data[:len(data)+n]
		switch {
		case len(data) > 0 && wire.SizeLimit(data[0]) == 0:
			return nil, wire.Refusal{Reason: wire.Malformed}
		case len(data) > 0 && len(data) > min(limit, wire.SizeLimit(data[0])):
			return nil, wire.Refusal{Reason: wire.TooLarge}
		case !affordable:
			return nil, wire.Refusal{Reason: wire.TooFast}
		case errors.Is(err, io.EOF):
			return data, nil
		case err != nil:
			return nil, err
		case len(data) > socket.Allowance:
			c.unanswered.Store(0) // on a slow link the answer waits behind a snapshot
		}
	}
}

// keepPinging drops the peer if it stops reading. Turns are so small that the kernel would take them
// for hours before a write had to wait.
func (c *connection) keepPinging() (stop func()) {
	var stopped atomic.Bool
	c.pinger = time.AfterFunc(time.Hour, func() {
		// While a large message is on its way, its write deadline stands in for the pings.
		if c.outbox.Queued() <= socket.Allowance && c.unanswered.Add(1) > maxUnanswered {
			c.server.report.dropped(c.line.home, "not_reading")
			c.outbox.Finish(0)
		} else if c.outbox.Ping(); !stopped.Load() {
			c.pinger.Reset(pingEvery)
		}
	})
	c.pinger.Reset(pingEvery)
	return func() {
		stopped.Store(true)
		c.pinger.Stop()
	}
}

// awaitHangUp gives a refused peer its time to read the reason, at little cost if it goes on sending.
func (c *connection) awaitHangUp() {
	deadline := time.Now().Add(linger)
	if c.line.SetReadDeadline(deadline) != nil {
		return
	}
	if _, err := io.CopyN(io.Discard, c.line.Conn, socket.Allowance); err == nil {
		time.Sleep(time.Until(deadline))
	}
}
