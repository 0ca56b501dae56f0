package server

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"topple/net/socket"
	"topple/net/wire"
)

// gate is a listener that counts every socket from the moment it is accepted, so that those which never
// say anything are bounded too.
type gate struct {
	net.Listener
	server *Server
}

// A line is an accepted socket, beneath any TLS.
type line struct {
	socket.Batcher
	server   *Server
	peer     netip.Addr
	home     *home // for a proxy's socket, nil until its request names an address
	status   int   // if not 0, the line is over a limit and is open only to be told so
	bytes    *rate.Limiter
	askedFor atomic.Int64 // bytes that may come on top of that rate

	mu     sync.Mutex // guards closed, and home until it is set
	closed bool
}

func (g gate) Accept() (net.Conn, error) {
	for {
		conn, err := g.Listener.Accept()
		if err != nil {
			return nil, err
		}
		l := &line{Batcher: socket.Batcher{Conn: conn}, server: g.server, bytes: rate.NewLimiter(bytesPerSecond, byteBurst)}
		if l.count() <= refusalRoom {
			if tcp, ok := conn.(*net.TCPConn); ok {
				_ = tcp.SetWriteBuffer(kernelSendBuffer) // the default only costs more memory
			}
			return l, nil
		}
		l.turnAway()
	}
}

// count enters the line in the relay's and its address's counts, and returns its excess over their limits.
func (l *line) count() int {
	s := l.server
	l.peer, _ = parseHost(l.RemoteAddr().String())
	excess := int(s.lines.Add(1)) - s.config.Limits.Connections
	if excess > 0 {
		l.status = socket.StatusFull
	}
	if s.config.TrustedProxies.contain(l.peer) {
		return 0 // a proxy bounds its own sockets, and would take a failed health check to mean that we are down
	}
	return max(excess, l.countFor(l.peer))
}

func (l *line) countFor(address netip.Addr) (excess int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.home, excess = l.server.homes.connect(time.Now(), address); excess > 0 {
		l.status = socket.StatusTooMany
	}
	if l.closed {
		l.server.homes.disconnect(l.home)
	}
	return excess
}

// turnAway refuses without reading anything. A new socket's buffer is empty, so the write does not wait.
func (l *line) turnAway() {
	l.server.report.refused(l.home, l.refusal())
	if l.server.config.TLS == nil && l.SetWriteDeadline(time.Now().Add(linger)) == nil {
		fmt.Fprintf(l, "HTTP/1.1 %d %s\r\nContent-Length: 0\r\n\r\n", l.status, http.StatusText(l.status))
	}
	l.Close()
}

func (l *line) refusal() wire.Refusal {
	if l.status == socket.StatusFull {
		return wire.Refusal{Reason: wire.RelayFull}
	}
	return wire.Refusal{Reason: wire.TooManyConnections}
}

// Read counts every byte, including those of frames that never add up to a message.
func (l *line) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if l.askedFor.Load() >= int64(n) {
		l.askedFor.Add(-int64(n))
	} else if !l.bytes.AllowN(time.Now(), n) {
		return 0, wire.Refusal{Reason: wire.TooFast}
	}
	return n, err
}

// expectAnswer lets one message of any size past the limit on bytes.
func (l *line) expectAnswer() {
	if l.askedFor.Load() < maxAskedFor {
		l.askedFor.Add(maxMessageBytes)
	}
}

func (l *line) Close() error {
	l.mu.Lock()
	if !l.closed {
		l.closed = true
		l.server.lines.Add(-1)
		if l.home != nil {
			l.server.homes.disconnect(l.home)
		}
	}
	l.mu.Unlock()
	return l.Conn.Close()
}
