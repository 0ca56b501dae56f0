package server

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/gorilla/websocket"

	"topple/net/invite"
	"topple/net/wire"
)

func TestPlaysReachTheirOwnTableOnly(t *testing.T) {
	relay, code := startRelay(t, Config{}), invite.NewCode()
	ann, bo, other := relay.join(opening(code)), relay.join(newHello(code)), relay.join(opening(invite.NewCode()))
	ann.throw(0, 1, "ours")
	bo.awaitPlay("ours")
	other.throw(0, 1, "theirs")
	await(other, func(turn wire.Turn) bool {
		if bytes.Contains(wire.Encode(turn), []byte("ours")) {
			t.Error("a play crossed to another table")
		}
		return bytes.Contains(wire.Encode(turn), []byte("theirs"))
	})
}

func TestStopLetsPlayersReconnectAndDismissTellsThemTheHostLeft(t *testing.T) {
	stopped, dismissed := startRelay(t, Config{}), startRelay(t, Config{})
	ann, bo := stopped.join(opening(invite.NewCode())), dismissed.join(opening(invite.NewCode()))
	go stopped.Stop()
	for {
		message, err := ann.next()
		if _, refused := message.(wire.Refusal); refused {
			t.Fatalf("a clean stop said: %v", message)
		}
		if websocket.IsCloseError(err, websocket.CloseNormalClosure) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
	}
	go dismissed.Dismiss()
	bo.wantRefusal(wire.HostLeft)
}

func TestFaultInOneTableLeavesTheOthers(t *testing.T) {
	relay, code := startRelay(t, Config{}), invite.NewCode()
	ann, other := relay.join(opening(code)), relay.join(opening(invite.NewCode()))
	relay.mu.Lock()
	faulty := relay.rooms[code]
	relay.mu.Unlock()
	faulty.act(func(time.Duration) { panic("a bug") })
	for _, err := ann.next(); err == nil; _, err = ann.next() {
	}
	relay.join(ann.hello)
	other.throw(0, 1, "still playing")
	other.awaitPlay("still playing")
}

func TestLogAndMetricsCountWhatHappenedAndHoldNoCode(t *testing.T) {
	var log bytes.Buffer
	relay := startRelay(t, Config{Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	code, wrong := invite.NewCode(), invite.NewCode()
	ann := relay.join(opening(code))
	relay.greet(newHello(wrong)).wantRefusal(wire.NoTable)
	ann.send(wire.Lock{Locked: true})
	ann.sync()
	relay.greet(newHello(code)).wantRefusal(wire.TableLocked)
	relay.awaitMetric("topple_tables", 1)
	relay.awaitMetric("topple_members", 1)
	relay.awaitMetric(`topple_refusals_total{reason="no_table"}`, 1)
	relay.awaitMetric(`topple_refusals_total{reason="table_locked"}`, 1)
	ann.ws.Close()
	relay.Stop()

	var lines []string
	for line := range strings.Lines(log.String()) {
		_, text, _ := strings.Cut(strings.TrimSpace(line), "msg=")
		text, _, _ = strings.Cut(text, " after=")
		lines = append(lines, text)
	}
	if diff := cmp.Diff([]string{
		`"table opened" table=1 from=127.0.0.1/32`,
		`refused reason=no_table from=127.0.0.1/32`,
		`refused reason=table_locked from=127.0.0.1/32`,
		`"table closed" table=1`,
	}, lines); diff != "" {
		t.Error(diff)
	}
}
