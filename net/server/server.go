// Package server puts the relay's tables on sockets: it accepts WebSockets, finds each one's table by its
// code, keeps the tables' clocks and holds every peer to the limits in limits.go.
//
// Tables share nothing but the map that finds them. A table's lock is never held across a read, a write
// or the decoding of a message, so no peer can delay a turn. No log line or metric holds a code or a secret.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"topple/net/invite"
	"topple/net/socket"
	"topple/net/wire"
)

// Config describes a relay. The zero Config is a plain, silent one with the default limits.
type Config struct {
	Limits Limits
	// Only, if set, is the one table that the relay serves.
	Only           invite.Code
	TLS            *tls.Config
	TrustedProxies Proxies
	Log            *slog.Logger
}

// A Server is a running relay.
type Server struct {
	config   Config
	http     *http.Server
	upgrader websocket.Upgrader
	report   *report
	homes    homes
	lines    atomic.Int64

	stopping context.Context
	stop     context.CancelCauseFunc
	running  sync.WaitGroup

	mu     sync.Mutex
	rooms  map[invite.Code]*room
	opened int
}

// lineKey finds a request's line in its context.
type lineKey struct{}

// socketBuffer holds a turn or a packet. Larger messages pass the buffers by.
const socketBuffer = 1024

// Start serves tables on listener until Stop or Dismiss, which close it.
func Start(listener net.Listener, config Config) *Server {
	config.Limits = cmp.Or(config.Limits, DefaultLimits)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &Server{
		config: config,
		homes:  homes{limits: config.Limits, seed: maphash.MakeSeed(), byNetwork: map[netip.Prefix]*home{}},
		rooms:  map[invite.Code]*room{},
		upgrader: websocket.Upgrader{
			HandshakeTimeout: handshakeTimeout,
			ReadBufferSize:   socketBuffer,
			WriteBufferSize:  socketBuffer,
			Subprotocols:     []string{socket.SharedRelay},
		},
	}
	if config.Only != "" {
		s.upgrader.Subprotocols = []string{socket.HostRelay}
	}
	s.stopping, s.stop = context.WithCancelCause(context.Background())
	s.report = newReport(config.Log, &s.lines)
	s.http = s.newHTTPServer()
	listener = gate{listener, s}
	if config.TLS != nil {
		listener = tls.NewListener(listener, config.TLS)
	}
	s.running.Go(func() {
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.stop(fmt.Errorf("the relay cannot accept connections: %w", err))
		}
	})
	return s
}

func (s *Server) newHTTPServer() *http.Server {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+invite.PathPrefix+"{hash}", s.serveTable)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	server := &http.Server{
		Handler:        mux,
		ReadTimeout:    handshakeTimeout,
		WriteTimeout:   handshakeTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(s.config.Log.Handler(), slog.LevelDebug),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, lineKey{}, socket.Beneath(conn))
		},
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				s.running.Add(1)
			case http.StateHijacked, http.StateClosed:
				s.running.Done()
			}
		},
	}
	server.SetKeepAlivesEnabled(false)
	return server
}

// Wait returns nil when ctx ends, or an error if the relay fails before that.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case <-s.stopping.Done():
		return context.Cause(s.stopping)
	}
}

// Stop ends the relay and waits for its goroutines. Players dial again, and reopen their tables on
// whichever relay answers.
func (s *Server) Stop() { s.end(nil) }

// Dismiss ends the relay as Stop does, and tells the players that their host has left for good.
func (s *Server) Dismiss() { s.end(wire.Refusal{Reason: wire.HostLeft}) }

func (s *Server) end(cause error) {
	s.http.Close() // first, so that nobody who is sent away gets back in
	s.stop(cause)
	s.running.Wait()
}

func (s *Server) serveTable(w http.ResponseWriter, r *http.Request) {
	s.running.Add(1)
	defer s.running.Done()
	l := r.Context().Value(lineKey{}).(*line)
	if l.home == nil {
		l.countFor(s.config.TrustedProxies.origin(l.peer, r.Header))
	}
	if status, refusal := s.screen(l, r.URL.Path); status != 0 {
		s.report.refused(l.home, refusal)
		http.Error(w, refusal.Error(), status)
		return
	}
	if ws, err := s.upgrader.Upgrade(w, r, nil); err == nil {
		// On a new goroutine, the connection keeps none of the request's buffers or stack.
		s.running.Go(s.newConnection(ws, l, r.URL.Path).serve)
	}
}

// screen returns the status with which a handshake is refused, or 0.
func (s *Server) screen(l *line, path string) (int, wire.Refusal) {
	right := s.config.Only == "" || path == s.config.Only.Path()
	switch {
	case l.status != 0:
		return l.status, l.refusal()
	case !s.homes.tryCode(time.Now(), l.home, path, right):
		return socket.StatusTooMany, wire.Refusal{Reason: wire.TooManyWrongCodes}
	case !right:
		return socket.StatusNoTable, wire.Refusal{Reason: wire.NoTable}
	}
	return 0, wire.Refusal{}
}

// roomFor returns the table that a Hello names, and opens it if the Hello may.
func (s *Server) roomFor(c *connection, hello wire.Hello) (*room, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	code := invite.Code(hello.Code)
	found := s.rooms[code]
	// Under another path, a proxy would put the table's players on different relays.
	served := code.Path() == c.path && (s.config.Only == "" || code == s.config.Only)
	switch {
	case !s.homes.tryCode(time.Now(), c.line.home, hello.Code, served && found != nil):
		return nil, wire.Refusal{Reason: wire.TooManyWrongCodes}
	case !served || found == nil && !hello.MayOpen():
		return nil, wire.Refusal{Reason: wire.NoTable}
	case found != nil:
		return found, nil
	case len(s.rooms) >= s.config.Limits.Tables:
		return nil, wire.Refusal{Reason: wire.RelayFull}
	case !s.homes.openTable(c.line.home):
		return nil, wire.Refusal{Reason: wire.TooManyTables}
	}
	s.opened++
	s.rooms[code] = s.openRoom(code, s.opened, c.line.home)
	return s.rooms[code], nil
}

// forget removes a room that has closed, unless that has been done.
func (s *Server) forget(r *room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms[r.code] == r {
		delete(s.rooms, r.code)
		s.homes.closeTable(r.opener)
		s.report.closed(r, time.Since(r.began))
	}
}
