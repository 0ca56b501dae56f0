package socket

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func connectedPair(t *testing.T) (near, far *websocket.Conn) {
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, _ := new(websocket.Upgrader).Upgrade(w, r, nil)
		accepted <- ws
	}))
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
