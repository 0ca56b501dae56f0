package session

import (
	"errors"
	"math"
	"time"

	"topple/net/wire"
)

// Line is a way to the relay: a socket, a relay in memory or a simulated network. No method blocks.
type Line interface {
	// Dial starts one more attempt to connect. The first to succeed becomes the connection.
	Dial()
	// HangUp ends the connection after what has been sent, and any attempts, and drops their signals.
	HangUp()
	Send(data []byte)
	Receive() (signal wire.Signal, arrived bool)
}

const (
	// silence is how long a live connection may say nothing before it is given up for a new one.
	silence = time.Second
	// A lost member dials every redial, and after eagerFor every slowRedial, until giveUpAfter.
	redial      = 500 * time.Millisecond
	eagerFor    = 20 * time.Second
	slowRedial  = 2 * time.Second
	giveUpAfter = 5 * time.Minute
	// A newcomer tries an unknown code for wrongCodeAfter, since the table may be about to reopen. It waits
	// noAnswerAfter to hear anything at all, and noWelcomeAfter for a Welcome.
	wrongCodeAfter = 3 * time.Second
	noAnswerAfter  = 4500 * time.Millisecond
	noWelcomeAfter = 20 * time.Second
	// The first pings come quickly, so that the Model soon knows the connection's jitter.
	pingEvery      = 200 * time.Millisecond
	quickPingEvery = 50 * time.Millisecond
	quickPings     = 10

	never time.Duration = math.MaxInt64
)

var (
	// ErrLeft is why a session ends when its own player leaves.
	ErrLeft      = errors.New("you left the table")
	errNoAnswer  = errors.New("the invite's address does not answer; check that the host is still there, and ask for a new invite")
	errNoWelcome = errors.New("the table did not let us in: none of its players could send the game; try again")
	errLost      = errors.New("the connection to the table is lost; check your network, and ask for a new invite")
)

// link keeps a member connected, or finds out that it cannot be.
type link struct {
	line Line
	now  time.Duration
	err  error // why the session has ended

	started      bool
	everHeard    bool
	everWelcomed bool
	downSince    time.Duration // when it started, or lost its last Welcome
	nextDial     time.Duration
	reconnects   int

	connected bool
	welcomed  bool
	heard     time.Duration
	patience  time.Duration // for the present connection to say something
	nextPing  time.Duration
	pings     int
}

// wake sets the time. A member that has been frozen blames the connection neither for its own silence nor
// for the time in which it did not dial.
func (l *link) wake(now time.Duration) {
	if !l.started {
		l.started, l.now, l.downSince, l.nextDial, l.patience = true, now, now, now, noWelcomeAfter
	}
	if frozen := now - l.now; frozen > silence/2 {
		l.heard, l.downSince = now, l.downSince+frozen
	}
	l.now = now
}

func (l *link) next() (wire.Signal, bool) {
	if l.err != nil {
		return wire.Signal{}, false
	}
	return l.line.Receive()
}

// keepUp gives up on a silent connection, and dials when it is time.
func (l *link) keepUp() {
	if l.connected && l.now-l.heard > l.patience {
		l.lose()
		l.patience = min(2*l.patience, noWelcomeAfter) // a slow line needs longer for its Welcome
	}
	switch down := l.now - l.downSince; {
	case l.welcomed || l.err != nil:
	case !l.everHeard && down > noAnswerAfter:
		l.end(errNoAnswer)
	case !l.everWelcomed && down > noWelcomeAfter:
		l.end(errNoWelcome)
	case down > giveUpAfter:
		l.end(errLost)
	case l.connected:
		l.ping(0)
	case l.now >= l.nextDial:
		l.dial(down)
	}
}

// dial overlaps attempts, because one begun while the network was down may hang long after it is back.
func (l *link) dial(down time.Duration) {
	l.line.Dial()
	switch {
	case !l.everWelcomed:
		l.nextDial = never
	case down < eagerFor:
		l.nextDial = l.now + redial
	default:
		l.nextDial = l.now + slowRedial
	}
}

func (l *link) dialFailed(err error) {
	if !l.everWelcomed {
		l.end(err)
	}
}

func (l *link) connect(hello wire.Hello) {
	l.connected, l.heard, l.pings, l.nextPing = true, l.now, 0, l.now+quickPingEvery
	l.send(hello)
}

func (l *link) hear() { l.heard, l.everHeard = l.now, true }

func (l *link) welcome() {
	if l.everWelcomed && !l.welcomed {
		l.reconnects++
	}
	l.welcomed, l.everWelcomed, l.patience, l.pings = true, true, silence, 0
}

func (l *link) lose() {
	l.line.HangUp()
	l.nextDial = l.now + redial
	if l.welcomed {
		l.downSince, l.nextDial = l.now, l.now
	}
	l.connected, l.welcomed = false, false
}

// refused tries again where the refusal may pass, and ends the session otherwise.
func (l *link) refused(refusal wire.Refusal) {
	passing := false
	switch refusal.Reason {
	case wire.NoTable:
		passing = l.everWelcomed || l.now-l.downSince < wrongCodeAfter
	case wire.RelayFull, wire.TooManyTables, wire.TooManyConnections, wire.TooManyWrongCodes, wire.TooFast, wire.TooSlow:
		passing = l.everWelcomed
	}
	if passing {
		l.lose()
	} else {
		l.end(refusal)
	}
}

func (l *link) end(err error) {
	if l.err == nil {
		l.lose()
		l.err = err
	}
}

func (l *link) send(message wire.Message) {
	if l.connected {
		l.line.Send(wire.Encode(message))
	}
}

func (l *link) ping(roundTrip time.Duration) {
	if l.now < l.nextPing {
		return
	}
	l.send(wire.Ping{Sent: l.now, RoundTrip: uint16(min(roundTrip.Milliseconds(), math.MaxUint16))})
	l.nextPing = l.now + pingEvery
	if l.pings++; l.pings < quickPings {
		l.nextPing = l.now + quickPingEvery
	}
}
