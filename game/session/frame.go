package session

import (
	"time"

	"topple/net/wire"
	"topple/predict"
	"topple/table"
)

// maxEvents bounds the events that wait for a window that has stopped drawing.
const maxEvents = 2048

// Status is how a session stands.
type Status uint8

const (
	Connecting Status = iota // there is nothing to draw yet
	Live
	Waiting      // turns have stopped coming: the world holds still, and throws are refused
	Reconnecting // the same, and a new connection is being made
	Ended
)

func (s Status) String() string {
	return [...]string{"connecting", "live", "waiting", "reconnecting", "ended"}[s]
}

// Frame is all that a window needs of a session at one moment.
type Frame struct {
	Status Status
	Err    error // why it has ended, fit to show a player

	// View is the predicted table. Its Scene is nil until the session has first been live.
	View table.View
	// StepBegan is when View's step became due, for drawing between steps.
	StepBegan time.Time
	// Events have happened since the last frame was taken. None comes twice.
	Events []table.Event
	// Corrected says that the world has been run again since the last frame was taken.
	Corrected bool
	// Certain is the state that no rollback can change. Announce results from it.
	Certain table.State
	Aims    [table.MaxSeats]Preview

	Me, Leader wire.MemberID
	Locked     bool
	Members    []Peer

	Stats      predict.Stats
	StartStep  wire.Step // of the snapshot that this member first started from
	Reconnects int
}

// Peer is a member of the table.
type Peer struct {
	ID        wire.MemberID
	RoundTrip time.Duration // 0 until it is known
}

// Status returns how the member stands.
func (m *Member) Status() Status {
	switch {
	case m.link.err != nil:
		return Ended
	case !m.hasWorld() || !m.model.Stats().Live:
		return Connecting
	case !m.link.welcomed:
		return Reconnecting
	case m.model.Waiting():
		return Waiting
	}
	return Live
}

// Update brings a frame up to date, reusing its memory. It adds to the frame's Events and Corrected,
// which whoever uses them clears.
func (m *Member) Update(f *Frame) {
	stats := m.model.Stats()
	f.Corrected = f.Corrected || stats.Corrections != f.Stats.Corrections
	f.Status, f.Err, f.Stats = m.Status(), m.link.err, stats
	f.Me, f.Leader, f.Locked = m.id, m.roster.Leader, m.roster.Locked
	f.StartStep, f.Reconnects = m.startStep, m.link.reconnects
	f.Members = f.Members[:0]
	for _, member := range m.roster.Members {
		roundTrip := time.Duration(m.roundTrips[member.ID]) * time.Millisecond
		f.Members = append(f.Members, Peer{member.ID, roundTrip})
	}
	events := m.model.TakeEvents()
	if !stats.Live {
		return
	}
	if len(f.Events) > maxEvents {
		f.Events = f.Events[:0]
	}
	f.Events = append(f.Events, events...)
	m.model.Table().View(&f.View)
	f.Certain.CopyFrom(m.model.Certain())
	f.Aims = m.aims.current(&m.model.Table().State)
}

// takeFrom makes f a copy of from, reusing its memory, and clears what must be seen only once.
func (f *Frame) takeFrom(from *Frame) {
	view, certain, events, members := f.View, f.Certain, f.Events[:0], f.Members[:0]
	view.CopyFrom(&from.View)
	certain.CopyFrom(&from.Certain)
	*f = *from
	f.View, f.Certain, f.Events, f.Members = view, certain, append(events, from.Events...), append(members, from.Members...)
	from.Events, from.Corrected = from.Events[:0], false
}
