package relay

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"topple/net/wire"
)

// bench drives a Table by hand, and keeps what each connection is sent.
type bench struct {
	*Table
	t    testing.TB
	now  time.Duration
	sent map[ConnID][]wire.Message
}

func newBench(t testing.TB, members int) *bench {
	b := &bench{Table: NewTable(), t: t, sent: map[ConnID][]wire.Message{}}
	for id := range ConnID(members) {
		b.say(id+1, hello(byte(id+1)))
	}
	return b
}

func hello(secret byte) wire.Hello {
	return wire.Hello{Protocol: wire.ProtocolVersion, Secret: wire.Secret{secret}, Open: true}
}

func packet(step wire.Step, counts ...wire.Count) (p wire.Packet) {
	for _, count := range counts {
		p.Plays = append(p.Plays, wire.Play{Step: step, Member: 99, Count: count})
	}
	return p
}

func (b *bench) say(id ConnID, message wire.Message) {
	b.Take(b.now, id, message)
	b.collect()
}

// pass lets time go by a turn at a time, with a ping from each connection that is awake.
func (b *bench) pass(d time.Duration, awake ...ConnID) {
	for end := b.now + d; b.now < end; b.collect() {
		b.now += wire.TurnLength
		for _, id := range awake {
			b.say(id, wire.Ping{})
		}
		b.Advance(b.now)
	}
}

func (b *bench) collect() {
	for _, out := range b.TakeOutbox() {
		if out.Close {
			continue
		}
		message, err := wire.Decode(out.Data)
		if err != nil {
			b.t.Fatalf("the relay sent what a member cannot read: %v", err)
		}
		b.sent[out.To] = append(b.sent[out.To], message)
	}
}

func sentTo[M wire.Message](b *bench, id ConnID) (messages []M) {
	for _, message := range b.sent[id] {
		if m, is := message.(M); is {
			messages = append(messages, m)
		}
	}
	return messages
}

// wantPlays compares the members' plays that a connection has had, each as step:member#count.
func (b *bench) wantPlays(id ConnID, want ...string) {
	b.t.Helper()
	var got []string
	for _, turn := range sentTo[wire.Turn](b, id) {
		for _, play := range turn.Plays {
			if play.Member != wire.Relay {
				got = append(got, fmt.Sprintf("%d:%d#%d", play.Step, play.Member, play.Count))
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		b.t.Error(diff)
	}
}

func TestPlaysAreStampedAndOrderedByStepMemberAndCount(t *testing.T) {
	b := newBench(t, 2)
	b.say(2, packet(1, 1, 2))
	b.say(1, packet(1, 1))
	b.say(1, packet(4, 2))
	b.say(2, packet(2, 3))
	b.pass(2 * wire.TurnLength)
	b.wantPlays(1, "1:1#1", "1:2#1", "1:2#2", "2:2#3", "4:1#2")
}

func TestLatePlayTakesTheOpenTurnAndAResendIsIgnored(t *testing.T) {
	b := newBench(t, 1)
	b.pass(4 * wire.TurnLength)
	b.say(1, packet(2, 1))
	b.say(2, hello(1))
	b.pass(wire.TurnLength)
	b.say(2, packet(2, 1, 2, 4))
	b.say(2, packet(100_000, 3))
	b.pass(wire.TurnLength)
	b.wantPlays(2, "12:1#1", "15:1#2", "15:1#3")
	if welcome := sentTo[wire.Welcome](b, 2)[0]; welcome.Member != 1 || welcome.Accepted != 1 {
		t.Errorf("the second connection is member %d, with count %d", welcome.Member, welcome.Accepted)
	}
}

func TestRelayThatOversleepsShiftsItsClockAndBlamesNobody(t *testing.T) {
	b := newBench(t, 2)
	b.pass(time.Second, 1, 2)
	b.now += time.Minute
	b.pass(2 * wire.TurnLength)
	if turns := len(sentTo[wire.Turn](b, 1)); turns != 22 || b.roster.Leader != 1 || b.roster.Member(2).Away {
		t.Errorf("%d turns, with roster %+v", turns, b.roster)
	}
}

func TestLeadPassesAfterASecondsSilenceAndIsNotReclaimed(t *testing.T) {
	b := newBench(t, 3)
	b.pass(time.Second, 2, 3)
	if b.roster.Leader != 1 {
		t.Errorf("member %d leads too soon", b.roster.Leader)
	}
	b.pass(2*wire.TurnLength, 2, 3)
	b.pass(time.Second, 1, 2, 3)
	if b.roster.Leader != 2 || b.roster.Member(1).Away {
		t.Errorf("the roster is %+v", b.roster)
	}
}

func TestFullTableGivesAwayOnlyThePlaceOfOneLongGone(t *testing.T) {
	b := newBench(t, wire.MaxPlayers)
	b.Disconnect(b.now, 3)
	b.say(20, hello(20))
	b.pass(heldWhenFull+time.Second, 1, 2, 4, 5, 6, 7, 8)
	b.say(21, hello(21))
	b.pass(wire.TurnLength)
	if len(sentTo[wire.Refusal](b, 20)) != 1 || b.roster.Member(3) != nil || b.roster.Member(9) == nil {
		t.Errorf("the roster is %+v", b.roster)
	}
}

func TestEmptyTableExpires(t *testing.T) {
	b := newBench(t, 1)
	b.Disconnect(b.now, 1)
	if b.Expired(emptyFor-time.Second) || !b.Expired(emptyFor+time.Second) {
		t.Error("it expired at the wrong time")
	}
}

func TestDesertedCopyGivesWayToALaterEpoch(t *testing.T) {
	b := newBench(t, 1)
	b.pass(time.Second, 1)
	b.Disconnect(b.now, 1)
	back := hello(1)
	back.Resume = &wire.Resume{Applied: 500, Roster: b.roster.Clone()}
	back.Resume.Roster.BeginEpoch(60, 7)
	b.say(2, back)
	b.pass(time.Second, 2)
	if welcome := sentTo[wire.Welcome](b, 2)[0]; welcome.Turn.Number != 500 || welcome.Roster.Epoch() != 3 || welcome.Start != nil {
		t.Errorf("it was welcomed at turn %d of epoch %d", welcome.Turn.Number, welcome.Roster.Epoch())
	}
}

// FuzzTable plays any messages, from any connections, at any times. Each is a connection, a wait in
// turns, a length and the message; an unreadable one disconnects.
func FuzzTable(f *testing.F) {
	source := newBench(f, 2)
	source.pass(time.Second, 1, 2)
	back := hello(2)
	back.Resume = &wire.Resume{Applied: 30, Roster: source.roster}
	for _, first := range []wire.Hello{hello(1), back} {
		var seed []byte
		for i, message := range []wire.Message{
			first, hello(3), packet(70, 1), wire.Ping{}, wire.Check{Step: 60, Sum: 1, Attempt: 1}, wire.Check{Step: 60, Sum: 2, Attempt: 1},
			wire.Start{Step: 60}, wire.BadStart{}, wire.WantHistory{Before: 60}, wire.History{Before: 93}, wire.Lock{}, wire.Aim{}, wire.Kick{Member: 2}, wire.Bye{},
		} {
			data := wire.Encode(message)
			seed = append(append(seed, byte(i%2), 10, byte(len(data))), data...)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		b, ids := newBench(t, 0), [4]ConnID{}
		for next := ConnID(1); len(data) > 3; next++ {
			line, wait, size := data[0]%4, data[1]%32, min(int(data[2]), len(data)-3)
			message, err := wire.Decode(data[3 : 3+size])
			data = data[3+size:]
			if _, is := message.(wire.Hello); is {
				ids[line] = next
			}
			if err != nil {
				b.Disconnect(b.now, ids[line])
			} else {
				b.say(ids[line], message)
			}
			b.pass(time.Duration(wait) * wire.TurnLength)
		}
	})
}
