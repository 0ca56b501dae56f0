package client

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"topple/net/invite"
	"topple/net/socket"
	"topple/net/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// relay accepts WebSockets as the given kind of relay, and closes each when talk returns.
func relay(kind string, talk func(*websocket.Conn)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		upgrader := websocket.Upgrader{Subprotocols: []string{kind}}
		if ws, err := upgrader.Upgrade(w, r, nil); err == nil {
			defer ws.Close()
			talk(ws)
		}
	}
}

func says(text string) func(*websocket.Conn) {
	return func(ws *websocket.Conn) { _ = ws.WriteMessage(websocket.BinaryMessage, []byte(text)) }
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

// silent returns an address that accepts connections and says nothing.
func silent(t *testing.T) string { return listen(t).Addr().String() }

// dead returns an address that refuses connections. It is the near end of an open connection, so that
// nothing else can start to listen there.
func dead(t *testing.T) string {
	conn, err := net.Dial("tcp", silent(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn.LocalAddr().String()
}

func at(addresses ...string) invite.Invite {
	return invite.Invite{Addresses: addresses, Code: "01ABCDEFGH"}
}

func dial(t *testing.T, to invite.Invite) *Conn {
	t.Helper()
	conn, err := Dial(t.Context(), to)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return conn
}

func TestTheTablesOwnHostWinsOverStrangersWhoAnswerSooner(t *testing.T) {
	host := serve(t, func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(50 * time.Millisecond)
		relay(socket.HostRelay, says("host"))(w, r)
	})
	conn := dial(t, at(dead(t), silent(t), serve(t, status(socket.StatusNoTable)),
		serve(t, relay(socket.SharedRelay, says("stranger"))), host))
	if got := string(<-conn.Received()); got != "host" {
		t.Errorf("connected to the %s", got)
	}
}

func TestSharedRelayIsUsedWhenNoHostAnswers(t *testing.T) {
	t.Parallel()
	conn := dial(t, at(silent(t), serve(t, relay(socket.SharedRelay, says("shared")))))
	if got := string(<-conn.Received()); got != "shared" {
		t.Errorf("received %q", got)
	}
}

func TestEachFailureHasItsOwnMessage(t *testing.T) {
	t.Parallel()
	selfSigned := httptest.NewUnstartedServer(relay(socket.SharedRelay, says("")))
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	t.Cleanup(selfSigned.Close)
	secure := func(to invite.Invite) invite.Invite { to.TLS = true; return to }
	endless := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Padding", strings.Repeat("x", 2*maxHandshake))
	}
	for want, to := range map[string]invite.Invite{
		"cannot connect":          at(dead(t)),
		"said nothing":            at(silent(t)),
		"hung up":                 at(serve(t, endless)),
		"is not a Topple relay":   at(serve(t, http.NotFound)),
		"not a Topple relay; ":    at(serve(t, relay("chat", says("")))),
		"no table with that code": at(dead(t), serve(t, status(socket.StatusNoTable))),
		"too many connections":    at(serve(t, status(socket.StatusTooMany))),
		"full or down":            at(serve(t, status(socket.StatusFull))),
		"not from an authority":   secure(at(selfSigned.Listener.Addr().String())),
		"must end in ?tls=1":      at(selfSigned.Listener.Addr().String()),
		"does not use TLS":        secure(at(serve(t, http.NotFound))),
	} {
		_, err := Dial(t.Context(), to)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancelWorksWhileTheAddressSaysNothing(t *testing.T) {
	listener := listen(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			_, _ = conn.Read(make([]byte, 1))
			cancel()
			_, _ = io.Copy(io.Discard, conn)
		}
	}()
	started := time.Now()
	if _, err := Dial(ctx, at(listener.Addr().String())); !errors.Is(err, context.Canceled) || time.Since(started) >= dialTimeout {
		t.Errorf("got %v after %v", err, time.Since(started))
	}
}

func TestLargeWelcomeArrivesAndThenTheChannelCloses(t *testing.T) {
	welcome := strings.Repeat("w", wire.MaxMessageBytes)
	conn := dial(t, at(serve(t, relay(socket.HostRelay, says(welcome)))))
	if got := <-conn.Received(); string(got) != welcome {
		t.Errorf("received %d bytes of %d", len(got), len(welcome))
	}
	if _, open := <-conn.Received(); open {
		t.Error("the channel outlives the connection")
	}
}

// The WebSocket library inflates messages if the response says so, and its read limit counts only the
// bytes before that.
func TestRelayThatCompressesUnaskedIsTurnedDown(t *testing.T) {
	conn, err := Dial(t.Context(), at(serve(t, func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Sec-WebSocket-Extensions", "permessage-deflate")
		upgrader := websocket.Upgrader{Subprotocols: []string{socket.HostRelay}, EnableCompression: true}
		if ws, err := upgrader.Upgrade(w, r, nil); err == nil {
			defer ws.Close()
			says(strings.Repeat("w", 2*wire.MaxMessageBytes))(ws)
		}
	})))
	if err == nil {
		defer conn.Close()
		t.Fatalf("received %d bytes, where the limit is %d", len(<-conn.Received()), wire.MaxMessageBytes)
	}
	if !strings.Contains(err.Error(), "is not a Topple relay") {
		t.Errorf("got %v", err)
	}
}

func TestCloseDeliversWhatWasSentInOrder(t *testing.T) {
	heard := make(chan []byte, 1)
	conn := dial(t, at(serve(t, relay(socket.HostRelay, func(ws *websocket.Conn) {
		var all []byte
		for _, message, err := ws.ReadMessage(); err == nil; _, message, err = ws.ReadMessage() {
			all = append(all, message...)
		}
		heard <- all
	}))))
	sent := []byte("the last words before leaving")
	for i := range sent {
		conn.Send(sent[i : i+1])
	}
	conn.Close()
	if got := <-heard; !bytes.Equal(got, sent) {
		t.Errorf("the relay heard %q", got)
	}
}

func TestRelayThatNeverReadsEndsTheConnectionAndBlocksNobody(t *testing.T) {
	conn := dial(t, at(serve(t, relay(socket.HostRelay, func(*websocket.Conn) { <-t.Context().Done() }))))
	megabyte := make([]byte, 1<<20)
	for range 4 * maxQueued / len(megabyte) {
		conn.Send(megabyte)
	}
	if _, open := <-conn.Received(); open || !conn.outbox.Overflowed() {
		t.Error("the connection did not end by its full queue")
	}
}
