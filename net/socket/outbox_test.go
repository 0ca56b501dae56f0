package socket

import (
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type batching struct{ net.Listener }

func (b batching) Accept() (net.Conn, error) {
	conn, err := b.Listener.Accept()
	return &Batcher{Conn: conn}, err
}

func connectedPair(t *testing.T) (near, far *websocket.Conn) {
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, _ := new(websocket.Upgrader).Upgrade(w, r, nil)
		accepted <- ws
	}))
	server.Listener = batching{server.Listener}
	server.Start()
	defer server.Close()
	far, _, err := new(websocket.Dialer).Dial("ws://"+server.Listener.Addr().String(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { far.Close() })
	return <-accepted, far
}

// The WebSocket library panics if two goroutines write at once.
func TestTurnsPingsAndTheCloseMayAllComeAtOnce(t *testing.T) {
	near, far := connectedPair(t)
	budget := &Budget{Limit: 1 << 30}
	outbox := NewOutbox(near, budget)
	const senders, each = 8, 2000
	var writers sync.WaitGroup
	for sender := range senders {
		writers.Go(func() {
			for i := range each {
				outbox.Send([]byte{byte(sender), byte(i)})
				outbox.Ping()
			}
			outbox.Finish(time.Minute)
		})
	}

	far.SetPingHandler(func(string) error { return nil }) // nobody reads the answers
	var heard [senders]int
	_, message, err := far.ReadMessage()
	for ; err == nil; _, message, err = far.ReadMessage() {
		if sender := message[0]; message[1] != byte(heard[sender]) {
			t.Fatalf("sender %d has a gap after %d messages", sender, heard[sender])
		}
		heard[message[0]]++
	}
	if !websocket.IsCloseError(err, websocket.CloseNormalClosure) || !slices.Contains(heard[:], each) {
		t.Errorf("heard %v and then %v, want all of the first to finish and then its goodbye", heard, err)
	}
	writers.Wait()
	if outbox.Close(); budget.used.Load() != 0 {
		t.Errorf("%d bytes of the budget were never given back", budget.used.Load())
	}
}

type countingConn struct {
	net.Conn
	writes atomic.Int32
}

func (c *countingConn) Write(p []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(p)
}

func TestMessagesThatCanWaitShareTheNextOnesPacket(t *testing.T) {
	near, far := connectedPair(t)
	socket := near.NetConn().(*Batcher)
	counted := &countingConn{Conn: socket.Conn}
	socket.Conn = counted
	outbox := NewOutbox(near, new(Budget))
	defer outbox.Close()
	outbox.SendWithNext([]byte("aim"))
	outbox.SendWithNext([]byte("another aim"))
	outbox.Send([]byte("turn"))
	for _, want := range []string{"aim", "another aim", "turn"} {
		if _, got, err := far.ReadMessage(); string(got) != want {
			t.Fatalf("got %q, %v, want %q", got, err, want)
		}
	}
	if writes := counted.writes.Load(); writes != 1 {
		t.Errorf("they took %d writes", writes)
	}
}
