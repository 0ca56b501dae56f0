package e2e

import (
	"bytes"
	"context"
	"crypto/rand"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"topple/net/invite"
	"topple/net/wire"
	"topple/table"
)

func TestHonestPlayersDoNotNoticeBadNeighbours(t *testing.T) {
	relay := startRelay(t)
	shared, other := relay.newInvite(), relay.newInvite()
	same := []*bot{startBot(t, shared, "--open"), startBot(t, shared, "--open")}
	apart := []*bot{startBot(t, other, "--open"), startBot(t, other, "--open")}
	relay.awaitMembers(4)
	before := relay.metric("process_resident_memory_bytes")

	ctx, stop := context.WithCancel(t.Context())
	var neighbours sync.WaitGroup
	defer neighbours.Wait()
	defer stop()
	for i, misbehave := range []func(neighbour){flood, neverRead, sayNothing, sendOversized, sendMalformed} {
		n := newNeighbour(ctx, shared, net.IPv4(127, 0, 0, byte(10+i)))
		neighbours.Go(func() {
			for ctx.Err() == nil {
				misbehave(n)
				n.pause(10 * time.Millisecond)
			}
		})
	}
	most := before
	eventually(t, patience, "the one who never reads to be dropped", func() bool {
		time.Sleep(200 * time.Millisecond)
		most = max(most, relay.metric("process_resident_memory_bytes"))
		return relay.metric(`topple_drops_total{reason="not_reading"}`) > 0
	})
	reports := finish(append(same, apart...)...)

	for _, reason := range []string{"too_fast", "too_large", "too_slow", "malformed", "too_many_connections"} {
		count := relay.metric(`topple_refusals_total{reason="` + reason + `"}`)
		if t.Logf("%s: %v refusals", reason, count); count == 0 {
			t.Errorf("nobody was refused as %s", reason)
		}
	}
	if t.Logf("the relay grew from %.0f MB to at most %.0f MB", before/1e6, most/1e6); most-before > 100e6 {
		t.Error("its memory is not bounded")
	}
	wantFullSpeed(t, reports...)
	wantEachThrowOnce(t, reports...)
	wantChecksAgree(t, reports[:2]...)
	wantChecksAgree(t, reports[2:]...)
}

// A neighbour has a table's code, and speaks to its relay from a loopback address of its own.
type neighbour struct {
	ctx    context.Context
	to     invite.Invite
	dialer net.Dialer
	hello  wire.Hello
}

func newNeighbour(ctx context.Context, to invite.Invite, from net.IP) neighbour {
	n := neighbour{ctx: ctx, to: to, dialer: net.Dialer{LocalAddr: &net.TCPAddr{IP: from}}}
	n.hello = wire.Hello{Protocol: wire.ProtocolVersion, Rules: table.RulesVersion, Code: string(to.Code)}
	rand.Read(n.hello.Secret[:])
	return n
}

func (n neighbour) pause(d time.Duration) {
	select {
	case <-n.ctx.Done():
	case <-time.After(d):
	}
}

// connect runs use on a WebSocket, unless the relay refuses one.
func (n neighbour) connect(use func(*websocket.Conn)) {
	dialer := websocket.Dialer{NetDialContext: n.dialer.DialContext, HandshakeTimeout: patience}
	if ws, _, err := dialer.DialContext(n.ctx, "ws://"+n.to.Addresses[0]+n.to.Code.Path(), nil); err == nil {
		defer ws.Close()
		defer context.AfterFunc(n.ctx, func() { ws.Close() })()
		use(ws)
	}
}

// repeat joins the table, and sends next's messages until the relay hangs up.
func (n neighbour) repeat(next func() []byte) {
	n.connect(func(ws *websocket.Conn) {
		for message := wire.Encode(n.hello); ws.WriteMessage(websocket.BinaryMessage, message) == nil; {
			message = next()
		}
	})
}

func flood(n neighbour) {
	count := wire.Count(0)
	n.repeat(func() []byte {
		count++
		return wire.Encode([]wire.Message{
			wire.Ping{},
			wire.Aim{Body: make([]byte, wire.MaxAimBytes)},
			wire.Packet{Plays: []wire.Play{{Count: count / 3, Body: []byte(rand.Text())}}},
		}[count%3])
	})
}

func neverRead(n neighbour) {
	n.repeat(func() []byte {
		n.pause(20 * time.Millisecond)
		return wire.Encode(wire.Ping{})
	})
}

// sayNothing opens more sockets than an address may, half of them as far as a WebSocket.
func sayNothing(n neighbour) {
	var open sync.WaitGroup
	defer open.Wait()
	for range 150 {
		open.Go(func() { n.connect(func(*websocket.Conn) { n.pause(6 * time.Second) }) })
		if conn, err := n.dialer.DialContext(n.ctx, "tcp", n.to.Addresses[0]); err == nil {
			defer conn.Close()
		}
	}
}

func sendOversized(n neighbour) {
	message := wire.Encode(wire.Start{Snapshot: make([]byte, 2*wire.MaxSnapshotBytes)})
	n.repeat(func() []byte { return message })
}

func sendMalformed(n neighbour) {
	n.repeat(func() []byte {
		n.pause(time.Millisecond)
		return append(wire.Encode(wire.Packet{})[:1], rand.Text()...)
	})
}

// visit says Hello and then the messages, and hangs up once the relay has taken them in.
func (n neighbour) visit(messages ...wire.Message) {
	n.connect(func(ws *websocket.Conn) {
		for _, message := range slices.Concat([]wire.Message{n.hello}, messages, []wire.Message{wire.Ping{}}) {
			_ = ws.WriteMessage(websocket.BinaryMessage, wire.Encode(message)) // a failure ends the reading too
		}
		for _, data, err := ws.ReadMessage(); err == nil && !bytes.HasPrefix(data, pongKind); {
			_, data, err = ws.ReadMessage()
		}
	})
}

var welcomeKind, pongKind = wire.Encode(wire.Welcome{})[:1], wire.Encode(wire.Pong{})[:1]
