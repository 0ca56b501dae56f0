package e2e

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"topple/net/invite"
	"topple/net/socket"
)

// A slowLink is one player's way to a relay: a proxy on loopback that delays messages, keeps their
// order, and can stall or lose its connections.
type slowLink struct {
	server    *httptest.Server
	target    string
	roundTrip time.Duration
	jitter    time.Duration // each way
	up, down  direction
	welcomes  atomic.Int64 // that have reached the player

	mu    sync.Mutex
	conns []*websocket.Conn
}

type direction struct {
	bytes   atomic.Int64 // of payload
	stalled atomic.Bool
}

func newSlowLink(t testing.TB, target string, roundTrip, jitter time.Duration) *slowLink {
	l := &slowLink{target: target, roundTrip: roundTrip, jitter: jitter}
	l.server = httptest.NewServer(l)
	t.Cleanup(func() {
		l.stall(false)
		l.server.Close()
		l.hangUp()
	})
	return l
}

// carry returns the invite as reached through the link.
func (l *slowLink) carry(to invite.Invite) invite.Invite {
	to.Addresses = []string{l.server.Listener.Addr().String()}
	return to
}

// stall holds back everything, as a pulled cable does: neither end is told.
func (l *slowLink) stall(stalled bool) {
	l.up.stalled.Store(stalled)
	l.down.stalled.Store(stalled)
}

// hangUp closes every connection, and loses what was on its way.
func (l *slowLink) hangUp() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, ws := range l.conns {
		ws.Close()
	}
	l.conns = nil
}

// awaitWelcome waits until the player has been welcomed so many times, and returns how long that took.
func (l *slowLink) awaitWelcome(t testing.TB, count int64) time.Duration {
	t.Helper()
	began := time.Now()
	eventually(t, patience, "a Welcome", func() bool { return l.welcomes.Load() >= count })
	return time.Since(began)
}

func (l *slowLink) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.up.wait(time.Now().Add(l.roundTrip * 3 / 2)) // TCP's handshake, and then the request
	far, _, err := new(websocket.Dialer).Dial("ws://"+l.target+r.URL.Path, nil)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	l.down.wait(time.Now().Add(l.roundTrip / 2))
	near, err := (&websocket.Upgrader{Subprotocols: []string{socket.SharedRelay}}).Upgrade(w, r, nil)
	if err != nil {
		far.Close()
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conns = append(l.conns, near, far)
	go l.pump(near, far, &l.up)
	go l.pump(far, near, &l.down)
}

func (d *direction) wait(due time.Time) {
	for time.Sleep(time.Until(due)); d.stalled.Load(); {
		time.Sleep(10 * time.Millisecond)
	}
}

// pump passes on pings and pongs too, so that the relay sees when the player stops reading.
func (l *slowLink) pump(from, to *websocket.Conn, d *direction) {
	type message struct {
		kind int
		data []byte
		due  time.Time
	}
	queue := make(chan message, 4096)
	defer close(queue)
	pass := func(kind int, data []byte) {
		queue <- message{kind, data, time.Now().Add(l.roundTrip/2 - l.jitter + rand.N(2*l.jitter+1))}
	}
	from.SetPingHandler(func(data string) error { pass(websocket.PingMessage, []byte(data)); return nil })
	from.SetPongHandler(func(data string) error { pass(websocket.PongMessage, []byte(data)); return nil })
	from.SetCloseHandler(func(int, string) error { return nil })
	go func() {
		defer to.Close()
		for m := range queue {
			if d.wait(m.due); to.WriteMessage(m.kind, m.data) == nil && bytes.HasPrefix(m.data, welcomeKind) {
				l.welcomes.Add(1)
			}
			d.bytes.Add(int64(len(m.data)))
		}
		d.wait(time.Now())
	}()
	for kind, data, err := from.ReadMessage(); err == nil; kind, data, err = from.ReadMessage() {
		pass(kind, data)
	}
}
