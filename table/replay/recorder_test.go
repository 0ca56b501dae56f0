package replay_test

import (
	"bytes"
	"slices"
	"testing"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

func record(t *testing.T, recorder *replay.Recorder, script *replaytest.Script) {
	t.Helper()
	recordFrom(t, recorder, wire.Start{}, script)
}

func recordFrom(t *testing.T, recorder *replay.Recorder, base wire.Start, script *replaytest.Script) {
	t.Helper()
	if err := recorder.Begin(base); err != nil {
		t.Fatal(err)
	}
	_, plays := wire.SplitPlays(script.Plays, base.Step)
	recorder.Extend(plays, script.Step())
	recorder.Flush()
}

// wantRounds requires the recorder to hold rounds of these lengths, and each to verify.
func wantRounds(t *testing.T, recorder *replay.Recorder, lengths ...physics.Step) {
	t.Helper()
	rounds, _ := recorder.Rounds()
	var got []physics.Step
	for _, round := range rounds {
		got = append(got, guideTo(t, round).Reached)
	}
	if !slices.Equal(got, lengths) {
		t.Errorf("the rounds last %v steps, want %v", got, lengths)
	}
}

// threeRounds has throws in rounds that begin at steps 0, 100 and 400. One between them has none.
func threeRounds() (script *replaytest.Script, at120 wire.Start) {
	script = replaytest.NewScript(1).Until(10).Throw().Until(99).Rebuild().Until(120)
	at120 = script.Start()
	return script.Throw().Until(299).Rebuild().Until(399).Rebuild().Until(410).Throw().Until(555), at120
}

func TestEachRoundWithAThrowIsRecordedUpToTheCertainStep(t *testing.T) {
	var recorder replay.Recorder
	script, _ := threeRounds()
	record(t, &recorder, script)
	wantRounds(t, &recorder, 100, 200, 155)
	if round, _ := recorder.Current(); round.End().Sum != script.Table.RoundChecksum() {
		t.Error("the current round does not end at the live checksum")
	}
	for id, want := range []bool{true, true, false, true, false} {
		if _, found := recorder.Round(table.RoundID(id)); found != want {
			t.Errorf("round %d is found: %v", id, found)
		}
	}
}

func TestHistoryThatComesLateAddsTheEarlierRoundsOnce(t *testing.T) {
	var recorder replay.Recorder
	script, at120 := threeRounds()
	recordFrom(t, &recorder, at120, script)
	wantRounds(t, &recorder, 155)
	record(t, &recorder, script)
	wantRounds(t, &recorder, 100, 200, 155)
}

func TestBeginningAgainFromLaterKeepsTheRoundsBefore(t *testing.T) {
	var recorder replay.Recorder
	script, at120 := threeRounds()
	record(t, &recorder, script)
	recordFrom(t, &recorder, at120, script.Until(600))
	wantRounds(t, &recorder, 100, 200, 200)
}

func TestRevokedStepsLeaveTheReplay(t *testing.T) {
	var recorder replay.Recorder
	script, _ := threeRounds()
	record(t, &recorder, script)
	record(t, &recorder, replaytest.NewScript(1).Until(10).Throw().Until(99).Rebuild().Until(120).Throw().Until(350))
	wantRounds(t, &recorder, 100, 250)
}

func TestAFinishedRoundOutlivesItsRevoking(t *testing.T) {
	var recorder replay.Recorder
	script := replaytest.NewScript(1).Until(5).Play(table.Start(scenes.Demolition, ""))
	for script.Table.State.Round.Phase != table.Results {
		script.Throw().Until(script.Step() + 2*second)
	}
	record(t, &recorder, script)
	record(t, &recorder, replaytest.NewScript(1).Until(3).Throw().Until(50))
	wantRounds(t, &recorder, script.Table.State.Results[0].Steps, 50)
}

func TestARevokedRoundKeepsItsPlaceAfterEarlierOnes(t *testing.T) {
	var recorder replay.Recorder
	opening := func() *replaytest.Script {
		return replaytest.NewScript(1).Until(10).Throw().Until(99).Rebuild().Throw()
	}
	script := opening().Until(150).Play(table.Start(scenes.Demolition, ""))
	for script.Table.State.Round.Phase != table.Results {
		script.Throw().Until(script.Step() + 2*second)
	}
	record(t, &recorder, script)
	record(t, &recorder, opening().Until(160))
	wantRounds(t, &recorder, 100, script.Table.State.Results[0].Steps, 60)
}

func TestASnapshotThatDoesNotMatchRecordsNothingAndLosesNothing(t *testing.T) {
	var recorder replay.Recorder
	script, at120 := threeRounds()
	record(t, &recorder, script)
	at120.Sum++
	if recorder.Begin(at120) == nil {
		t.Error("it was accepted")
	}
	recorder.Extend(nil, 9000)
	wantRounds(t, &recorder, 100, 200, 155)
}

func TestAReplayHoldsNothingOfTheMembers(t *testing.T) {
	files := map[wire.MemberID][]byte{1: nil, 4711: nil}
	for member := range files {
		var recorder replay.Recorder
		script := replaytest.NewScript(member).Until(10).Throw().Until(100)
		record(t, &recorder, script)
		rounds, _ := recorder.Rounds()
		files[member] = replay.EncodeFile(rounds...)
	}
	if len(files[1]) == 0 || !bytes.Equal(files[1], files[4711]) {
		t.Error("the file depends on who the member was")
	}
}

func TestARoundLongerThanTheLimitIsRecordedUpToIt(t *testing.T) {
	var recorder replay.Recorder
	script := replaytest.NewScript(1).Until(5).Throw()
	if err := recorder.Begin(wire.Start{}); err != nil {
		t.Fatal(err)
	}
	recorder.Extend(script.Plays, wire.Step(replay.MaxSteps+100))
	rounds, _ := recorder.Rounds()
	file, err := replay.DecodeFile(replay.EncodeFile(rounds...))
	if err != nil || file.Flaw != replay.Sound || guideTo(t, file.Rounds[0]).Reached != replay.MaxSteps {
		t.Error(err)
	}
}
