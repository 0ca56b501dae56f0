package session

import (
	"crypto/rand"
	"sync"
	"time"

	"topple/net/invite"
	"topple/net/wire"
	"topple/table"
)

// transport is a Line with the clock that goes with it.
type transport interface {
	Line
	now() time.Duration
	// wait returns when the time comes, a signal arrives or wake is ready.
	wait(timer *time.Timer, until time.Duration, wake <-chan struct{})
	pause(paused bool)
	close()
}

// Session runs a Member on a goroutine of its own, so that a dragged or minimised window never holds up
// play. Its methods return at once, apart from Close, and may be called from any goroutine.
type Session struct {
	line   transport
	member *Member
	wake   chan struct{}
	done   chan struct{}

	mu     sync.Mutex
	orders []func()
	frame  Frame
}

// Solo starts a table in memory. It opens no socket.
func Solo(options Options) *Session {
	options.Open = true
	return start(newSoloLine(), "", options)
}

// Join starts to join the table of an invite. Frames tell how it goes.
func Join(to invite.Invite, options Options) *Session {
	return start(newSocketLine(to), string(to.Code), options)
}

func start(line transport, code string, options Options) *Session {
	var secret wire.Secret
	_, _ = rand.Read(secret[:]) // it never fails
	return run(line, NewMember(line, code, secret, options))
}

func run(line transport, member *Member) *Session {
	s := &Session{line: line, member: member, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go s.loop()
	return s
}

func (s *Session) loop() {
	defer close(s.done)
	defer s.line.close()
	defer s.startThinker()()
	timer := time.NewTimer(0)
	for {
		s.member.Advance(s.line.now())
		for _, order := range s.takeOrders() {
			order()
		}
		s.publish()
		if s.member.Status() == Ended {
			return
		}
		s.line.wait(timer, s.member.NextAt(), s.wake)
	}
}

// startThinker gives the bots one goroutine between them, which leaves the other cores to the game.
func (s *Session) startThinker() (stop func()) {
	jobs := make(chan func(), table.MaxSeats)
	s.member.bots.offload = func(job func()) { jobs <- job }
	var thinker sync.WaitGroup
	thinker.Go(func() {
		for job := range jobs {
			job()
		}
	})
	return func() {
		close(jobs)
		thinker.Wait()
	}
}

func (s *Session) publish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := s.frame.View.Step
	s.member.Update(&s.frame)
	if s.frame.View.Step != was {
		s.frame.StepBegan = time.Now()
	}
}

func (s *Session) takeOrders() []func() {
	s.mu.Lock()
	defer s.mu.Unlock()
	orders := s.orders
	s.orders = nil
	return orders
}

// order has the session's goroutine do something, straight after it has advanced to the present.
func (s *Session) order(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frame.Status == Ended {
		return
	}
	s.orders = append(s.orders, do)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Frame copies the newest frame into f, reusing its memory.
func (s *Session) Frame(f *Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f.takeFrom(&s.frame)
}

// Play sends moves, in order. Those made while connecting wait for the Welcome. A throw that is not
// allowed does nothing: the frame's seat says why beforehand.
func (s *Session) Play(moves ...table.Move) {
	s.order(func() {
		for _, move := range moves {
			_ = s.member.Play(move)
		}
	})
}

// Aim shows the others where a seat is aiming. Call it when the preview changes.
func (s *Session) Aim(seat table.Seat, preview Preview) {
	s.order(func() { s.member.Aim(seat, preview) })
}

// Kick removes a member and locks the table, if this member leads.
func (s *Session) Kick(id wire.MemberID) { s.order(func() { s.member.Kick(id) }) }

// Lock closes the table to newcomers, or opens it, if this member leads.
func (s *Session) Lock(locked bool) { s.order(func() { s.member.Lock(locked) }) }

// Pause stops or restarts the clock of a solo table. It does nothing to any other.
func (s *Session) Pause(paused bool) { s.order(func() { s.line.pause(paused) }) }

// Close leaves the table, and waits for the session's goroutines. Frame still gives the last frame.
func (s *Session) Close() {
	s.order(s.member.Leave)
	<-s.done
}
