package wire

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// fill appends turns of a few large plays each, offering a mark at each check step as the relay does.
func fill(r *Record, turns int, marks bool) {
	for range turns {
		turn := Turn{Number: r.End().Turn()}
		for i := range turn.Number % 4 {
			turn.Plays = append(turn.Plays, Play{Step: turn.Number.Start() + Step(i/2), Member: 1, Body: make([]byte, 900)})
		}
		r.Append(turn)
		if marks && r.End()%StepsPerCheck == 0 {
			r.Mark(Start{Step: r.End(), Snapshot: []byte("world")})
		}
	}
}

// fetch completes a record from another, piece by piece and through the codec.
func fetch(t rapid.TB, into, from *Record) {
	for want, lacking := into.Want(); lacking; want, lacking = into.Want() {
		piece, held := from.Piece(want)
		if !held {
			return
		}
		message, err := Decode(Encode(piece))
		if err != nil || !into.Prepend(message.(History)) {
			t.Fatalf("the piece before step %d was not taken: %v", want.Before, err)
		}
	}
}

func TestHistoryInPiecesMakesTheRecordWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var relay Record
		turns := rapid.IntRange(0, 120).Draw(t, "turns")
		fill(&relay, turns, true)
		joined := TurnNumber(rapid.IntRange(0, turns).Draw(t, "joined")).Start()
		member := NewRecord(joined)
		member.Append(Turn{Number: relay.End().Turn() - 1, Plays: relay.Between(joined, MaxStep)})
		fetch(t, &member, &relay)
		if _, whole := member.Base(); !whole {
			t.Fatalf("the record begins at step %d", member.From())
		}
		if !cmp.Equal(relay.Between(0, MaxStep), member.Between(0, MaxStep), cmp.Comparer(samePlay)) {
			t.Fatal("the records differ")
		}
	})
}

func samePlay(a, b Play) bool { return a.Step == b.Step && len(a.Body) == len(b.Body) }

func TestPastItsLimitARecordDropsItsOldestAndStaysRunnable(t *testing.T) {
	var relay Record
	fill(&relay, 15_000, true)
	held := Cost(relay.Between(0, MaxStep))
	if held > RecordLimit || held < RecordLimit/4 {
		t.Errorf("it holds %d bytes", held)
	}
	member := NewRecord(relay.End())
	fetch(t, &member, &relay)
	if base, whole := member.Base(); !whole || base.Step == 0 || base.Step != relay.From() || base.Snapshot == nil {
		t.Errorf("a newcomer's base is at step %d (whole: %v), and the relay's record begins at %d", base.Step, whole, relay.From())
	}
}

func TestRecordStaysBoundedWhenNobodyGivesAMark(t *testing.T) {
	var relay Record
	fill(&relay, 15_000, false)
	if _, whole := relay.Base(); whole || Cost(relay.Between(0, MaxStep)) > RecordLimit {
		t.Errorf("it holds %d bytes from step %d", Cost(relay.Between(0, MaxStep)), relay.From())
	}
}

func TestRostersForkWhereTheirEpochsPart(t *testing.T) {
	var first Roster
	first.BeginEpoch(0, 1)
	east, west := first.Clone(), first.Clone()
	east.BeginEpoch(300, 2)
	west.BeginEpoch(330, 3)
	var stranger Roster
	stranger.BeginEpoch(0, 4)
	got := []Step{first.Fork(&first), first.Fork(&west), west.Fork(&east), east.Fork(&stranger)}
	if diff := cmp.Diff([]Step{MaxStep, 330, 300, 0}, got); diff != "" {
		t.Error(diff)
	}
}
