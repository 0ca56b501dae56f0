package session

import (
	"time"

	"topple/net/wire"
)

// historyPatience is how long the Recorder is kept waiting for a piece of history that does not come.
const historyPatience = 3 * time.Second

// Recorder is given the record, to make replays of.
type Recorder interface {
	// Begin starts the record from a state; at step 0 that is a new table. It is called again, and all
	// is given again, when more history has come or a reopened table has revoked some steps.
	Begin(base wire.Start)
	// Extend gives all further plays before a step. The Recorder may keep them, but not change them.
	Extend(plays []wire.Play, through wire.Step)
}

// archive keeps the member's record, and its Recorder in step with it.
type archive struct {
	record   wire.Record
	recorder Recorder
	now      time.Duration

	recording bool
	through   wire.Step     // what the Recorder has had
	fallback  *wire.Start   // the Welcome's, to record from if history never comes
	heard     time.Duration // when history last came
}

func (a *archive) welcome(now time.Duration, w wire.Welcome) {
	if w.Keep < a.record.End() {
		a.record.Cut(w.Keep)
		a.recording = false
	}
	if w.From > a.record.End() || w.From < a.record.From() {
		a.record, a.recording = wire.NewRecord(w.From), false
	}
	if w.Start != nil {
		a.fallback = w.Start
	}
	a.heard = now
	a.append(now, w.Turn)
}

func (a *archive) append(now time.Duration, turn wire.Turn) {
	a.now = now
	a.record.Append(turn)
	a.feed()
}

func (a *archive) prepend(piece wire.History) {
	if !a.record.Prepend(piece) {
		return
	}
	a.heard = a.now
	if _, whole := a.record.Base(); whole {
		a.recording = false
		a.feed()
	}
}

func (a *archive) feed() {
	if a.recorder == nil || !a.recording && !a.begin() {
		return
	}
	a.recorder.Extend(a.record.Between(a.through, a.record.End()), a.record.End())
	a.through = a.record.End()
}

func (a *archive) begin() bool {
	base, whole := a.record.Base()
	if !whole {
		if a.now-a.heard < historyPatience || a.fallback.Step < a.record.From() {
			return false
		}
		base = *a.fallback
	}
	a.recorder.Begin(base)
	a.recording, a.through = true, base.Step
	return true
}
