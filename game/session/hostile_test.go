package session

import (
	"encoding/binary"
	"errors"
	"slices"
	"testing"
	"time"

	"topple/net/wire"
	"topple/table"
)

// scriptedLine is a relay that says whatever a test gives it.
type scriptedLine struct {
	t     testing.TB
	inbox []wire.Signal
}

func (l *scriptedLine) Dial()   { l.inbox = append(l.inbox, wire.Signal{Kind: wire.Connected}) }
func (l *scriptedLine) HangUp() {}

func (l *scriptedLine) Send(data []byte) {
	if len(data) > wire.SizeLimit(data[0]) {
		l.t.Errorf("the member sent %d bytes of kind %d", len(data), data[0])
	}
}

func (l *scriptedLine) Receive() (wire.Signal, bool) { return popSignal(&l.inbox) }

func (l *scriptedLine) says(message wire.Message) {
	l.inbox = append(l.inbox, wire.Signal{Kind: wire.Received, Data: wire.Encode(message)})
}

func TestRelayThatNeverConfirmsACheckCannotFillAMembersMemory(t *testing.T) {
	roster := wire.Roster{Members: []wire.Member{{ID: 1}}, LastID: 1}
	roster.BeginEpoch(0, 1)
	line := &scriptedLine{t: t}
	m := NewMember(line, "", wire.Secret{}, Options{Predict: true})
	m.Advance(0)
	line.says(wire.Welcome{Member: 1, Roster: roster, Start: &wire.Start{}})
	sent := 0
	for number := wire.TurnNumber(1); m.Status() != Ended; number++ {
		plays := slices.Repeat([]wire.Play{{Step: number.Start(), Member: 2, Body: make([]byte, wire.MaxPlayBytes)}}, 50)
		line.says(wire.Turn{Number: number, Plays: plays})
		m.Advance(number.End().Time())
		if sent += wire.Cost(plays); sent > 2*maxUnconfirmed {
			t.Fatalf("it is still there after %d bytes", sent)
		}
	}
	if sent < maxUnconfirmed || !errors.Is(m.link.err, errUnconfirmed) {
		t.Errorf("it left after %d bytes: %v", sent, m.link.err)
	}
}

// FuzzMember shows that no relay can crash a member. The data is a list of: a wait in tenths of a
// second, a length, and a message; an empty one disconnects.
func FuzzMember(f *testing.F) {
	roster := wire.Roster{Members: []wire.Member{{ID: 1}}, LastID: 1}
	roster.BeginEpoch(0, 1)
	sit := wire.Play{Step: 4, Member: 1, Count: 1, Body: table.Sit(0, "A").Encode(0)}
	var seed []byte
	for _, message := range []wire.Message{
		wire.Welcome{Member: 1, Roster: roster, Start: &wire.Start{}}, wire.Turn{Number: 3, Plays: []wire.Play{sit}},
		wire.Pong{Arrived: time.Second}, wire.Turn{Number: 25}, wire.Agreed{Step: 60}, wire.Rerun{}, wire.WantStart{},
		wire.Welcome{Member: 1, Roster: roster, Start: &wire.Start{}, Keep: 30, Turn: wire.Turn{Number: 40}},
		wire.WantHistory{Before: 9}, wire.History{}, wire.Aim{Member: 1, Body: make([]byte, 5)}, nil, wire.Turn{Number: 41},
		wire.Welcome{Member: 2, Roster: roster, Keep: 123, From: 123, Turn: wire.Turn{Number: 50}},
	} {
		var data []byte
		if message != nil {
			data = wire.Encode(message)
		}
		seed = append(binary.BigEndian.AppendUint16(append(seed, 3), uint16(len(data))), data...)
	}
	f.Add(seed, true)
	f.Add(seed, false)
	f.Fuzz(func(t *testing.T, data []byte, predict bool) {
		line, now, frame := &scriptedLine{t: t}, time.Duration(0), Frame{}
		m := NewMember(line, "", wire.Secret{}, Options{Name: "A", Predict: predict, Recorder: new(tape)})
		for m.Advance(now); len(data) >= 3; m.Advance(now) {
			size := min(int(binary.BigEndian.Uint16(data[1:])), len(data)-3)
			signal := wire.Signal{Kind: wire.Received, Data: data[3 : 3+size]}
			if size == 0 {
				signal.Kind = wire.Disconnected
			}
			line.inbox, now, data = append(line.inbox, signal), now+time.Duration(data[0]%8)*100*ms, data[3+size:]
			_ = m.Play(table.Throw(0, 0, table.Aim{}, 0))
			m.Update(&frame)
		}
	})
}
