package server

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"topple/net/invite"
	"topple/net/relay"
	"topple/net/wire"
)

// A room gives one table its clock and its connections.
type room struct {
	server *Server
	code   invite.Code
	number int
	opener *home
	began  time.Time
	alarm  *time.Timer

	mu          sync.Mutex
	table       *relay.Table // nil once the room has closed
	connections map[relay.ConnID]*connection
	lastID      relay.ConnID
	alarmAt     time.Duration
}

func (s *Server) openRoom(code invite.Code, number int, opener *home) *room {
	r := &room{
		server:      s,
		code:        code,
		number:      number,
		opener:      opener,
		began:       time.Now(),
		alarm:       time.NewTimer(handshakeTimeout), // the opener's Hello brings it forward
		table:       relay.NewTable(),
		connections: map[relay.ConnID]*connection{},
		alarmAt:     handshakeTimeout,
	}
	s.report.opened(r)
	s.running.Go(r.keepTime)
	return r
}

// enter takes a connection to the table that its Hello names.
func (s *Server) enter(c *connection, hello wire.Hello) (*room, relay.ConnID, error) {
	for s.stopping.Err() == nil {
		r, err := s.roomFor(c, hello)
		if err != nil {
			return nil, 0, err
		}
		if id, open := r.connect(c, hello); open {
			return r, id, nil
		}
		s.forget(r) // it closed just now
	}
	return nil, 0, context.Cause(s.stopping)
}

func (r *room) keepTime() {
	defer r.server.forget(r)
	defer r.alarm.Stop()
	// A select on the relay's one channel would have all tables take its lock on every turn.
	defer context.AfterFunc(r.server.stopping, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.alarm.Reset(0)
	})()
	for range r.alarm.C {
		if !r.act(r.advance) {
			return
		}
	}
}

func (r *room) advance(now time.Duration) {
	r.server.report.lateness.Observe((now - r.alarmAt).Seconds())
	r.alarmAt = -1
	r.table.Advance(now)
}

func (r *room) connect(c *connection, hello wire.Hello) (id relay.ConnID, open bool) {
	open = r.act(func(now time.Duration) {
		r.lastID++
		id, r.connections[r.lastID] = r.lastID, c
		r.server.report.members.Inc()
		r.table.Connect(now, id, hello)
	})
	return id, open
}

func (r *room) receive(id relay.ConnID, message wire.Message) {
	r.server.report.received.Inc()
	r.act(func(now time.Duration) { r.table.Receive(now, id, message) })
}

func (r *room) disconnect(id relay.ConnID) {
	r.act(func(now time.Duration) {
		delete(r.connections, id)
		r.table.Disconnect(now, id)
	})
	r.server.report.members.Dec()
}

// act makes one call on the table and carries out the work that it leaves, unless the room has closed.
// A relay that is stopping leaves its tables as they are: the players are about to reopen them elsewhere.
func (r *room) act(call func(now time.Duration)) (open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.table == nil || r.server.stopping.Err() != nil {
		return false
	}
	open = true
	defer r.contain()
	now := time.Since(r.began)
	call(now)
	for _, out := range r.table.TakeOutbox() {
		if c := r.connections[out.To]; c != nil {
			c.deliver(out)
		}
	}
	if r.table.Expired(now) {
		r.close()
	} else if next := r.table.NextAt(); next != r.alarmAt {
		r.alarmAt = next
		r.alarm.Reset(next - time.Since(r.began))
	}
	return open
}

// contain keeps a fault in one table's logic from ending all the others. Its players reopen it.
func (r *room) contain() {
	if fault := recover(); fault != nil {
		r.server.report.note("table failed", nil, "table", r.number, "fault", fault, "stack", string(debug.Stack()))
		r.close()
	}
}

func (r *room) close() {
	for _, c := range r.connections {
		c.outbox.Finish(linger)
	}
	r.table = nil
	r.alarm.Reset(0)
}
