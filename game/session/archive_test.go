package session

import (
	"slices"
	"testing"

	"topple/net/wire"
)

// tape is a Recorder that keeps what it is given.
type tape struct {
	begun   int
	base    wire.Start
	plays   []wire.Play
	through wire.Step
}

func (t *tape) Begin(base wire.Start) { *t = tape{begun: t.begun + 1, base: base} }

func (t *tape) Extend(plays []wire.Play, through wire.Step) {
	t.plays, t.through = append(t.plays, plays...), through
}

func (t *tape) holds(p *player) bool {
	return t.base.Step == 0 && t.through == p.model.CertainStep() && slices.EqualFunc(t.plays, p.record(),
		func(a, b wire.Play) bool { return a.Step == b.Step && slices.Equal(a.Body, b.Body) })
}

func TestRecorderGetsTheWholeRecordOnceThroughALateJoinAndACut(t *testing.T) {
	room, _ := roomOf(t, 40*ms, 40*ms, 40*ms, 40*ms)
	room.playFor(60*second, 100*ms)
	var recorded tape
	late := room.seat(100*ms, Options{Predict: true, Recorder: &recorded})
	room.playFor(3*second, 300*ms)
	late.line.Cut(3 * second)
	room.playFor(6*second, 300*ms)
	if !recorded.holds(late) || recorded.begun != 1 || len(recorded.plays) < 600 {
		t.Errorf("begun %d times, it has %d plays of %d", recorded.begun, len(recorded.plays), len(late.record()))
	}
}

func TestRecorderStartsFromTheWelcomeIfHistoryNeverComes(t *testing.T) {
	room, _ := roomOf(t, 40*ms)
	var recorded tape
	late := room.arrive(40*ms, Options{Predict: true, Recorder: &recorded})
	late.line.Tap = func(message wire.Message) wire.Message {
		if _, is := message.(wire.WantHistory); is {
			return wire.Lock{}
		}
		return message
	}
	room.playFor(5*second, 300*ms)
	if recorded.base.Step != late.startStep || recorded.base.Snapshot == nil || recorded.through != late.model.CertainStep() {
		t.Errorf("it runs from step %d to %d", recorded.base.Step, recorded.through)
	}
}
