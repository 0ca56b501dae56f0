package client

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"topple/net/invite"
	"topple/net/socket"
)

const (
	// dialTimeout leaves time to tell the player within five seconds.
	dialTimeout = 4 * time.Second
	// hostsHeadStart is how long a shared relay's answer waits in case another address is the table's own host.
	hostsHeadStart = time.Second
	// maxHandshake is many times a TLS handshake and an HTTP response together.
	maxHandshake = 256 << 10
)

// attempt is the outcome of dialling one address.
type attempt struct {
	ws      *websocket.Conn
	failure *failure
}

// Dial tries the invite's addresses together, and returns a connection to the relay that has the table.
// It returns within four seconds, or as soon as ctx ends. The connection outlives ctx.
//
// A private address in an invite may belong to a stranger on this network. A stranger's game turns the
// handshake down by the URL's path, without learning the code. A stranger's shared relay cannot, so it
// is used only if no other address answers as the table's own host.
func Dial(ctx context.Context, to invite.Invite) (*Conn, error) {
	if len(to.Addresses) == 0 {
		return nil, errors.New("the invite has no address; ask for a new one")
	}
	dialling, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	attempts := make(chan attempt, len(to.Addresses))
	for _, address := range to.Addresses {
		go func() { attempts <- dialAddress(dialling, address, to) }()
	}
	best := choose(attempts, len(to.Addresses), cancel)
	switch {
	case best.ws != nil:
		return newConn(best.ws), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, best.failure
}

// choose takes in every attempt, calls cancel once the rest cannot matter, and closes all but the best.
func choose(attempts <-chan attempt, count int, cancel func()) attempt {
	var best attempt
	for i := range count {
		next := <-attempts
		if i == 0 || next.rank() > best.rank() {
			best, next = next, best
		}
		if next.ws != nil {
			socket.Beneath(next.ws.NetConn()).Close()
		}
		switch best.rank() {
		case reachedHost:
			cancel()
		case reachedShared:
			defer time.AfterFunc(hostsHeadStart, cancel).Stop()
		}
	}
	return best
}

func (a attempt) rank() rank {
	switch {
	case a.ws == nil:
		return a.failure.rank
	case a.ws.Subprotocol() == socket.HostRelay:
		return reachedHost
	}
	return reachedShared
}

func dialAddress(ctx context.Context, address string, to invite.Invite) attempt {
	target := url.URL{Scheme: "ws", Host: address, Path: to.Code.Path()}
	if to.TLS {
		target.Scheme = "wss"
	}
	var guard guardedConn
	dialer := websocket.Dialer{NetDialContext: guard.dial, Subprotocols: []string{socket.HostRelay, socket.SharedRelay}}
	ws, response, err := dialer.DialContext(ctx, target.String(), nil)
	if cut := !guard.release(); err == nil && cut {
		err = ctx.Err()
	}
	switch {
	case errors.Is(err, websocket.ErrBadHandshake):
		return attempt{failure: refusedBy(address, response.StatusCode)}
	case err != nil:
		return attempt{failure: explain(address, errors.Join(err, ctx.Err()), guard.Conn != nil)}
	case !isRelay(ws, response):
		guard.Close()
		return attempt{failure: notARelay(address)}
	}
	return attempt{ws: ws}
}

// isRelay holds a handshake to what was offered. The WebSocket library does not: it would inflate
// messages for a server that asks, and its read limit counts only the bytes before that.
func isRelay(ws *websocket.Conn, response *http.Response) bool {
	kind, extensions := ws.Subprotocol(), response.Header.Values("Sec-WebSocket-Extensions")
	return (kind == socket.HostRelay || kind == socket.SharedRelay) && strings.Join(extensions, "") == ""
}

// guardedConn is a socket that, until it is released, closes when its context ends and reads only so
// much. The WebSocket library does neither while it waits for the response to its handshake.
type guardedConn struct {
	net.Conn
	stop     func() bool
	read     int
	released atomic.Bool
}

func (g *guardedConn) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	g.Conn, g.stop = conn, context.AfterFunc(ctx, func() { conn.Close() })
	return g, nil
}

func (g *guardedConn) Read(p []byte) (int, error) {
	n, err := g.Conn.Read(p)
	if !g.released.Load() {
		if g.read += n; g.read > maxHandshake {
			return 0, errors.New("the handshake is too long")
		}
	}
	return n, err
}

// release ends the guard, and reports whether the socket is still open.
func (g *guardedConn) release() bool {
	g.released.Store(true)
	return g.stop != nil && g.stop()
}
