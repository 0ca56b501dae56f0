// Package socket is what the two ends of a connection share: the terms of the WebSocket handshake, and
// the outbox through which everything is sent.
//
// Nobody waits for a peer. A connection has one writer, a bounded queue and a deadline, and a peer that
// falls behind them is cut off rather than skipped over: what does arrive has no gaps.
package socket

import (
	"cmp"
	"crypto/tls"
	"net"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// A message must be written within writeTimeout plus its time on a link of slowestLink bytes a second.
	writeTimeout = 10 * time.Second
	slowestLink  = 16 << 10

	// messageOverhead is what a queued message costs beside its bytes, so that tiny ones are bounded too.
	messageOverhead = 32
)

// An Outbox writes a connection's messages in order, on a goroutine of its own. Its methods may be
// called from any goroutine, and only Close waits.
type Outbox struct {
	ws       *websocket.Conn
	budget   *Budget
	wake     chan struct{}
	done     chan struct{}
	deadline time.Time // the writer's own; it moves at most once a second

	mu         sync.Mutex
	queue      [][]byte
	queued     int // bytes in the queue or being written
	ping       bool
	finishing  bool
	overflowed bool
	linger     *time.Timer
}

// NewOutbox starts the writer of ws, whose queue counts against budget.
func NewOutbox(ws *websocket.Conn, budget *Budget) *Outbox {
	o := &Outbox{ws: ws, budget: budget, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go o.run()
	return o
}

// Send queues a message, which must not change afterwards. If the queue is full it cuts the connection.
func (o *Outbox) Send(message []byte) {
	o.SendWithNext(message)
	o.wakeWriter()
}

// SendWithNext is Send for a message that can wait for the next one, and share its packet.
func (o *Outbox) SendWithNext(message []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.finishing {
		return
	}
	if o.budget.Take(o.queued, cost(message)) {
		o.queue = append(o.queue, message)
	} else {
		o.queue, o.finishing, o.overflowed = nil, true, true
		o.cut()
	}
	o.queued += cost(message)
}

// Ping queues a WebSocket ping, which the peer answers once it has read all that came before.
func (o *Outbox) Ping() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.ping = true
	o.wakeWriter()
}

// Finish sends what is queued and says goodbye. It cuts the connection after linger, which gives the
// peer time to read the last message: closing a socket that has unread input resets it at once.
func (o *Outbox) Finish(linger time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.finishing {
		o.finishing = true
		o.linger = time.AfterFunc(linger, o.cut)
		o.wakeWriter()
	}
}

// Queued returns how many bytes wait to be written.
func (o *Outbox) Queued() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.queued
}

// Overflowed reports whether a full queue ended the connection.
func (o *Outbox) Overflowed() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.overflowed
}

// Close cuts the connection and waits for the writer.
func (o *Outbox) Close() {
	o.mu.Lock()
	o.finishing = true
	if o.linger != nil {
		o.linger.Stop()
	}
	o.mu.Unlock()
	o.cut()
	o.wakeWriter()
	<-o.done

	o.mu.Lock()
	defer o.mu.Unlock()
	o.budget.Release(o.queued)
	o.queue, o.queued = nil, 0
}

func cost(message []byte) int { return len(message) + messageOverhead }

func (o *Outbox) wakeWriter() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// cut closes the socket beneath any TLS, whose own Close can wait for the peer.
func (o *Outbox) cut() {
	Beneath(o.ws.NetConn()).Close()
}

// Beneath returns the connection that carries conn if that is TLS, and otherwise conn.
func Beneath(conn net.Conn) net.Conn {
	if secure, ok := conn.(*tls.Conn); ok {
		return secure.NetConn()
	}
	return conn
}

func (o *Outbox) run() {
	defer close(o.done)
	var batch [][]byte
	for range o.wake {
		o.mu.Lock()
		batch, o.queue = o.queue, batch[:0]
		ping, last := o.ping, o.finishing
		o.ping = false
		o.mu.Unlock()

		if err := o.writeAll(batch, ping); err != nil {
			o.cut()
			return
		}
		if last {
			// If the goodbye cannot be written, the connection has ended anyway.
			_ = o.write(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
			return
		}
	}
}

func (o *Outbox) writeAll(batch [][]byte, ping bool) (err error) {
	if b, can := Beneath(o.ws.NetConn()).(batcher); can {
		b.hold()
		defer func() { err = cmp.Or(err, b.release()) }()
	}
	for i, message := range batch {
		if err := o.write(websocket.BinaryMessage, message); err != nil {
			return err
		}
		batch[i] = nil
		o.mu.Lock()
		o.queued -= cost(message)
		o.mu.Unlock()
		o.budget.Release(cost(message))
	}
	if ping {
		return o.write(websocket.PingMessage, nil)
	}
	return nil
}

func (o *Outbox) write(kind int, message []byte) error {
	allowed := writeTimeout + time.Duration(len(message)/slowestLink)*time.Second
	if deadline := time.Now().Add(allowed); deadline.Sub(o.deadline).Abs() > time.Second {
		o.deadline = deadline
		if err := o.ws.SetWriteDeadline(deadline); err != nil {
			return err
		}
	}
	return o.ws.WriteMessage(kind, message)
}
