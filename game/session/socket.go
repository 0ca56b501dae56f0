package session

import (
	"context"
	"sync"
	"time"

	"topple/net/client"
	"topple/net/invite"
	"topple/net/wire"
)

// socketLine reaches a relay over the network. Only the session's goroutine calls it.
type socketLine struct {
	invite  invite.Invite
	started time.Time

	conn     *client.Conn
	received <-chan []byte // nil without a connection
	inbox    []wire.Signal

	dials      context.Context // ends at a hang-up, or once one attempt has succeeded
	endDials   context.CancelFunc
	dialled    chan dialResult
	background sync.WaitGroup
}

type dialResult struct {
	conn *client.Conn
	err  error
}

func newSocketLine(to invite.Invite) *socketLine {
	l := &socketLine{invite: to, started: time.Now(), endDials: func() {}}
	l.abandonDials()
	return l
}

func (l *socketLine) abandonDials() {
	l.endDials()
	l.dials, l.endDials = context.WithCancel(context.Background())
	l.dialled = make(chan dialResult)
}

func (l *socketLine) Dial() {
	ctx, dialled := l.dials, l.dialled
	l.background.Go(func() {
		conn, err := client.Dial(ctx, l.invite)
		select {
		case dialled <- dialResult{conn, err}:
		case <-ctx.Done():
			if err == nil {
				conn.Close()
			}
		}
	})
}

func (l *socketLine) HangUp() {
	l.abandonDials()
	if conn := l.conn; conn != nil {
		l.background.Go(func() { conn.Close() })
	}
	l.conn, l.received, l.inbox = nil, nil, nil
}

func (l *socketLine) Send(data []byte) { l.conn.Send(data) }

func (l *socketLine) Receive() (wire.Signal, bool) {
	select {
	case data, open := <-l.received:
		l.take(data, open)
	default:
	}
	return popSignal(&l.inbox)
}

func (l *socketLine) take(data []byte, open bool) {
	signal := wire.Signal{Kind: wire.Received, Data: data}
	if !open {
		signal.Kind, l.received = wire.Disconnected, nil
	}
	l.inbox = append(l.inbox, signal)
}

func (l *socketLine) now() time.Duration { return time.Since(l.started) }

func (l *socketLine) wait(timer *time.Timer, until time.Duration, wake <-chan struct{}) {
	timer.Reset(until - l.now())
	select {
	case <-timer.C:
	case <-wake:
	case data, open := <-l.received:
		l.take(data, open)
	case result := <-l.dialled:
		if result.err != nil {
			l.inbox = append(l.inbox, wire.Signal{Kind: wire.DialFailed, Err: result.err})
			return
		}
		l.abandonDials()
		l.conn, l.received = result.conn, result.conn.Received()
		l.inbox = append(l.inbox, wire.Signal{Kind: wire.Connected})
	}
}

// pause does nothing: the others play on.
func (l *socketLine) pause(bool) {}

func (l *socketLine) close() {
	l.HangUp()
	l.endDials()
	l.background.Wait()
}

func popSignal(inbox *[]wire.Signal) (wire.Signal, bool) {
	if len(*inbox) == 0 {
		return wire.Signal{}, false
	}
	signal := (*inbox)[0]
	*inbox = append((*inbox)[:0], (*inbox)[1:]...)
	return signal, true
}
