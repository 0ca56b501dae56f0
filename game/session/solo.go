package session

import (
	"time"

	"topple/net/relay"
	"topple/net/wire"
)

// soloLine is a relay in memory. One clock feeds both it and the member, so stopping that is a pause.
type soloLine struct {
	table *relay.Table
	conn  relay.ConnID
	inbox []wire.Signal

	started  time.Time
	pausedAt time.Time // zero while running
}

func newSoloLine() *soloLine { return &soloLine{table: relay.NewTable(), started: time.Now()} }

func (l *soloLine) Dial() {
	l.conn++
	l.inbox = append(l.inbox, wire.Signal{Kind: wire.Connected})
}

func (l *soloLine) HangUp() {
	l.table.Disconnect(l.now(), l.conn)
	l.table.TakeOutbox()
	l.inbox = nil
}

func (l *soloLine) Send(data []byte) {
	if message, err := wire.Decode(data); err == nil {
		l.table.Take(l.now(), l.conn, message)
	}
	l.collect()
}

func (l *soloLine) Receive() (wire.Signal, bool) {
	l.table.Advance(l.now())
	l.collect()
	return popSignal(&l.inbox)
}

func (l *soloLine) collect() {
	for _, out := range l.table.TakeOutbox() {
		l.inbox = append(l.inbox, out.Signal())
	}
}

func (l *soloLine) now() time.Duration {
	if l.pausedAt.IsZero() {
		return time.Since(l.started)
	}
	return l.pausedAt.Sub(l.started)
}

func (l *soloLine) wait(timer *time.Timer, until time.Duration, wake <-chan struct{}) {
	if len(l.inbox) > 0 {
		return
	}
	timer.Reset(until - l.now())
	if !l.pausedAt.IsZero() {
		timer.Stop()
	}
	select {
	case <-timer.C:
	case <-wake:
	}
}

func (l *soloLine) pause(paused bool) {
	now := l.now()
	l.started, l.pausedAt = time.Now().Add(-now), time.Time{}
	if paused {
		l.pausedAt = l.started.Add(now)
	}
}

func (l *soloLine) close() {}
