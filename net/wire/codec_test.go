package wire

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func samples() []Message {
	roster := Roster{Members: []Member{{ID: 1, Count: 4}, {ID: 3, Watcher: true}}, LastID: 3, Leader: 1}
	roster.BeginEpoch(0, 77)
	plays := []Play{{Step: 61, Member: 1, Count: 4, Body: []byte{1, 2}}}
	start := Start{Step: 60, Sum: 9, Snapshot: []byte("world")}
	return []Message{
		Hello{Protocol: ProtocolVersion, Rules: 1, Code: "ABCDEFGHJK", Secret: Secret{1}, Resume: &Resume{Applied: 7, Roster: roster}},
		Refusal{Reason: TableFull},
		Welcome{Member: 3, Roster: roster, Start: &start, From: 60, Turn: Turn{Number: 20, Plays: plays}},
		Turn{Number: 20, Plays: plays},
		Packet{Plays: plays},
		Ping{Sent: 5, RoundTrip: 40},
		Pong{Sent: 5, Arrived: 9},
		Check{Step: 60, Sum: 9, Attempt: 1},
		Agreed{Step: 60, Sum: 9},
		Rerun{Attempt: 2},
		WantStart{}, start, BadStart{},
		WantHistory{Before: 90},
		History{From: 60, Before: 90, Plays: plays, Base: &start},
		Aim{Member: 1, Body: []byte{3}},
		Quality{RoundTrips: map[MemberID]uint16{1: 30}},
		Kick{Member: 3}, Lock{Locked: true}, Bye{},
	}
}

func TestEveryKindOfMessageArrivesAsItWasSent(t *testing.T) {
	if len(samples()) != len(kinds) {
		t.Fatalf("%d samples for %d kinds", len(samples()), len(kinds))
	}
	for _, sent := range samples() {
		got, err := Decode(Encode(sent))
		if err != nil {
			t.Fatalf("%T: %v", sent, err)
		}
		if diff := cmp.Diff(sent, got, cmpopts.EquateComparable(Refusal{}, Rerun{}, WantStart{}, BadStart{}, Kick{}, Lock{}, Bye{})); diff != "" {
			t.Errorf("%T: %s", sent, diff)
		}
	}
}

func TestHelloOfAnotherProtocolSaysWhoMustUpdate(t *testing.T) {
	message, err := Decode([]byte{helloKind, ProtocolVersion + 1, 0xff, 0xfe})
	if err != nil {
		t.Fatal(err)
	}
	refusal, refused := message.(Hello).CheckProtocol()
	if !refused || !strings.Contains(refusal.Error(), "relay runs an older version") {
		t.Errorf("got %v, %v", refusal, refused)
	}
}

func TestMessagesOutsideTheLimitsAreRefused(t *testing.T) {
	for name, message := range map[string]Message{
		"a play after its turn":    Turn{Number: 1, Plays: []Play{{Step: 6}}},
		"plays out of order":       Turn{Number: 1, Plays: []Play{{Step: 4}, {Step: 3}}},
		"a large play":             Packet{Plays: []Play{{Body: make([]byte, MaxPlayBytes+1)}}},
		"too many plays":           Packet{Plays: make([]Play, MaxPacketPlays+1)},
		"a check between checks":   Check{Step: 61},
		"a turn past the last":     Turn{Number: 1<<31 - 1},
		"a roster with no epoch":   Hello{Protocol: ProtocolVersion, Resume: &Resume{}},
		"history that runs back":   History{From: 9, Before: 3},
		"a base at the wrong step": History{From: 3, Before: 9, Base: &Start{Step: 60}},
	} {
		if _, err := Decode(Encode(message)); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, message := range samples() {
		f.Add(Encode(message))
	}
	f.Add(Change{Kind: Joined, Member: 1, Secret: &SecretHash{}}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		new(Roster).Apply(Play{Body: data})
		message, err := Decode(data)
		if _, isQuality := message.(Quality); err != nil || isQuality { // a map has no one encoding
			return
		}
		again, err := Decode(Encode(message))
		if err != nil || !bytes.Equal(Encode(again), Encode(message)) {
			t.Errorf("%#v came back as %#v, %v", message, again, err)
		}
	})
}
