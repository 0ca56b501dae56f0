// Package client is a member's end of the connection to a relay.
//
// It carries messages as bytes and knows nothing of their meaning. A Conn lasts as long as its socket;
// dialling again is the session's job. Every error from Dial is fit to show to a player, and holds
// neither the table's code nor text from the other end.
package client

import (
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"topple/net/socket"
	"topple/net/wire"
)

const (
	// maxQueued holds several snapshots of the largest scene.
	maxQueued = 4 * wire.MaxSnapshotBytes
	// readAhead is how many messages wait for the session before the socket pushes back on the relay.
	readAhead = 32
	// linger bounds how long Close waits for the last messages to leave.
	linger = 200 * time.Millisecond
)

// A Conn is an open connection to a relay. Its methods may be called from any goroutine.
type Conn struct {
	outbox   *socket.Outbox
	received chan []byte
	closing  chan struct{}
	done     chan struct{}
	once     sync.Once
}

func newConn(ws *websocket.Conn) *Conn {
	ws.SetReadLimit(wire.MaxMessageBytes)
	c := &Conn{
		outbox:   socket.NewOutbox(ws, &socket.Budget{Limit: 2 * maxQueued}),
		received: make(chan []byte, readAhead),
		closing:  make(chan struct{}),
		done:     make(chan struct{}),
	}
	go c.read(ws)
	return c
}

// Send queues a message, which must not change afterwards. It never waits: if the relay has fallen too
// far behind, the connection ends instead.
func (c *Conn) Send(message []byte) { c.outbox.Send(message) }

// Received returns the relay's messages. The channel closes after the last, when the connection ends.
func (c *Conn) Received() <-chan []byte { return c.received }

// Close gives queued messages a moment to leave, ends the connection and waits for its goroutines.
func (c *Conn) Close() {
	c.once.Do(func() { close(c.closing) })
	c.outbox.Finish(linger)
	<-c.done
}

func (c *Conn) read(ws *websocket.Conn) {
	defer close(c.done)
	defer close(c.received)
	defer c.outbox.Close()
	for {
		_, message, err := ws.ReadMessage()
		if err != nil {
			return
		}
		select {
		case c.received <- message:
		case <-c.closing:
		}
	}
}
