package server

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"topple/net/invite"
	"topple/net/wire"
)

func TestMain(m *testing.M) {
	if role := os.Getenv(roleVariable); role != "" {
		serveLoad(role)
		return
	}
	goleak.VerifyTestMain(m)
}

// patience bounds any wait in a test. Only a failure takes this long.
const patience = 30 * time.Second

// site is a relay under test, and the way to it.
type site struct {
	*Server
	t       testing.TB
	address string
	dialer  websocket.Dialer
	header  http.Header
}

func startOn(t testing.TB, listener net.Listener, config Config) site {
	s := site{Server: Start(listener, config), t: t, address: listener.Addr().String()}
	t.Cleanup(s.Stop)
	return s
}

func startRelay(t testing.TB, config Config) site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return startOn(t, listener, config)
}

// pipes is a listener with no sockets, on which time can be simulated.
type pipes struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (p pipes) Addr() net.Addr { return &net.UnixAddr{Name: "pipes"} }
func (p pipes) Close() error   { close(p.closed); return nil }
func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func startSimulatedRelay(t testing.TB, config Config) site {
	listener := pipes{make(chan net.Conn), make(chan struct{})}
	s := startOn(t, listener, config)
	s.dialer.NetDial = func(_, _ string) (net.Conn, error) {
		near, far := net.Pipe()
		listener.conns <- far
		return near, nil
	}
	return s
}

// claiming returns the site as reached with an X-Forwarded-For header.
func (s site) claiming(forwardedFor string) site {
	s.header = http.Header{"X-Forwarded-For": {forwardedFor}}
	return s
}

// tryDial returns the handshake's status, or 0 if the relay hung up.
func (s site) tryDial(code invite.Code) (*peer, int) {
	ws, response, err := s.dialer.Dial("ws://"+s.address+code.Path(), s.header)
	if response == nil {
		return nil, 0
	}
	if err != nil {
		return nil, response.StatusCode
	}
	s.t.Cleanup(func() { ws.Close() })
	return &peer{t: s.t, ws: ws}, response.StatusCode
}

func (s site) dial(code invite.Code) *peer {
	s.t.Helper()
	p, status := s.tryDial(code)
	if p == nil {
		s.t.Fatalf("the handshake was refused with status %d", status)
	}
	return p
}

func (s site) wantStatus(code invite.Code, want int) {
	s.t.Helper()
	if _, status := s.tryDial(code); status != want {
		s.t.Fatalf("the handshake got status %d, want %d", status, want)
	}
}

func newHello(code invite.Code) wire.Hello {
	hello := wire.Hello{Protocol: wire.ProtocolVersion, Code: string(code)}
	rand.Read(hello.Secret[:])
	return hello
}

func opening(code invite.Code) wire.Hello {
	hello := newHello(code)
	hello.Open = true
	return hello
}

func (s site) greet(hello wire.Hello) *peer {
	s.t.Helper()
	p := s.dial(invite.Code(hello.Code))
	p.hello = hello
	p.send(hello)
	return p
}

func (s site) join(hello wire.Hello) *peer {
	s.t.Helper()
	p := s.greet(hello)
	p.welcome = await[wire.Welcome](p, nil)
	return p
}

// metrics returns the value of each series by its name and labels.
func (s site) metrics() map[string]float64 {
	page := httptest.NewRecorder()
	s.report.page().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil))
	return parseMetrics(page.Body.String())
}

func parseMetrics(page string) map[string]float64 {
	values := map[string]float64{}
	for line := range strings.Lines(page) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		values[name], _ = strconv.ParseFloat(value, 64)
	}
	return values
}

func (s site) awaitMetric(name string, want float64) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); s.metrics()[name] != want; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("%s is %v, want %v", name, s.metrics()[name], want)
		}
	}
}

// peer speaks to the relay message by message.
type peer struct {
	t       testing.TB
	ws      *websocket.Conn
	hello   wire.Hello
	welcome wire.Welcome
}

// send ignores errors: a relay that has hung up shows in what is received.
func (p *peer) send(message wire.Message) { p.sendBytes(wire.Encode(message)) }

func (p *peer) sendBytes(data []byte) { _ = p.ws.WriteMessage(websocket.BinaryMessage, data) }

// next returns the next message. It keeps the peer present at the table by a Ping every fourth turn.
func (p *peer) next() (wire.Message, error) {
	_, data, err := p.ws.ReadMessage()
	if err != nil {
		return nil, err
	}
	message, err := wire.Decode(data)
	if turn, is := message.(wire.Turn); is && turn.Number%4 == 0 {
		p.send(wire.Ping{})
	}
	return message, err
}

// await returns the next message of one kind that matches. Any other refusal fails the test.
func await[M wire.Message](p *peer, matches func(M) bool) M {
	p.t.Helper()
	_ = p.ws.SetReadDeadline(time.Now().Add(patience))
	for {
		message, err := p.next()
		if wanted, is := message.(M); is && (matches == nil || matches(wanted)) {
			return wanted
		}
		if _, refused := message.(wire.Refusal); refused || err != nil {
			p.t.Fatalf("waiting for a %T: %s", *new(M), fmt.Sprint(message, " ", err))
		}
	}
}

// wantRefusal requires the reason, and then the end of the connection.
func (p *peer) wantRefusal(want wire.Reason) {
	p.t.Helper()
	if got := await[wire.Refusal](p, nil); got.Reason != want {
		p.t.Fatalf("refused with %q, want %q", got, wire.Refusal{Reason: want})
	}
	if message, err := p.next(); err == nil {
		p.t.Fatalf("after the refusal came a %T", message)
	}
	p.ws.Close()
}

func (p *peer) throw(as wire.MemberID, count wire.Count, body string) {
	p.send(wire.Packet{Plays: []wire.Play{{Member: as, Count: count, Body: []byte(body)}}})
}

// awaitPlay returns the play with this body, once it is sealed.
func (p *peer) awaitPlay(body string) (found wire.Play) {
	p.t.Helper()
	await(p, func(turn wire.Turn) bool {
		for _, play := range turn.Plays {
			if string(play.Body) == body {
				found = play
			}
		}
		return found.Body != nil
	})
	return found
}

// sync returns once the relay has acted on all that the peer has sent.
func (p *peer) sync() {
	p.t.Helper()
	now := time.Duration(time.Now().Nanosecond() + 1)
	p.send(wire.Ping{Sent: now})
	await(p, func(pong wire.Pong) bool { return pong.Sent == now })
}
