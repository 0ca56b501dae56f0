package table

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
)

// brisk returns a scene with a bit of everything, on which every mode's rounds are short.
func brisk() *scenes.Scene {
	scene := forts()
	scene.Bodies = append(scene.Bodies, scenes.Default().Bodies[1:]...)
	scene.Modes = []scenes.Mode{scenes.Rush, scenes.Siege, scenes.Demolition}
	scene.Stock, scene.Par = []scenes.BallKind{scenes.Bomb, scenes.Iron, scenes.Rubber}, 2
	scene.Rules.Rush = scenes.RushRules{Reload: 0.5, Waves: 2, Wave: 3, Double: 1, Balls: 3}
	scene.Rules.Siege = scenes.SiegeRules{Reload: 0.5, BombsAfter: 3, Length: 6, Specials: 1}
	return scene
}

// evening makes up plays for a table: mostly throws, some late, with comings, goings and new rounds.
// It uses only whole numbers, so it is the same on every processor.
type evening struct {
	random *rand.Rand
	scene  *scenes.Scene
	pieces []Move
	start  Move
}

func newEvening(t testing.TB, seed uint64) *evening {
	scene := brisk()
	return &evening{rand.New(rand.NewPCG(seed, 0)), scene, upload(t, scene), StartCustom(scenes.Mode(seed%4), scene)}
}

func (e *evening) plays(t *Table) (plays []wire.Play) {
	member, seat := wire.MemberID(1+e.random.IntN(5)), Seat(e.random.IntN(5))
	by := func(member wire.MemberID, moves ...Move) {
		for _, move := range moves {
			plays = append(plays, playOf(member, move, t.Step()-physics.Step(e.random.IntN(10))))
		}
	}
	if t.Step() == 0 {
		plays = append(plays, change(wire.Led, ann))
		by(ann, Sit(0, "Ann"), AddBot(Easy))
	}
	switch roll := e.random.IntN(1500); {
	case roll < 1 || t.Step() == 40:
		by(ann, append(e.pieces, e.start)...)
	case roll < 3:
		by(member, Rebuild(t.State.RoundID))
	case roll < 15:
		by(member, Sit(0, fmt.Sprint("name ", roll)))
	case roll < 18:
		by(member, SwitchSide(seat))
	case roll < 24:
		plays = append(plays, change([]wire.ChangeKind{wire.Away, wire.Back, wire.Left}[roll%3], member+1))
	}
	for e.random.IntN(6) == 0 {
		aim := Aim{int16(e.random.IntN(400) - 50), uint8(128 + e.random.IntN(128)), uint8(e.random.IntN(MaxHeight))}
		by(max(t.State.Seats[seat].Member, ann), Throw(seat, t.State.RoundID, aim, scenes.BallKind(e.random.IntN(4))))
	}
	return plays
}

const eveningSteps = 30 * second

// eachEvening runs a test on two evenings of each mode.
func eachEvening(t *testing.T, test func(t *testing.T, e *evening)) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, newEvening(t, seed)) })
	}
}

func TestARoundPlaysTheSameFromItsSetupAndInputsAlone(t *testing.T) {
	finished, cutShort := 0, 0
	eachEvening(t, func(t *testing.T, e *evening) {
		live := New(0)
		var replay *Table
		for range eveningSteps {
			if setup, began := live.Began(); began {
				var err error
				if replay, err = NewRound(setup); err != nil {
					t.Fatal(err)
				}
			}
			if live.Advance(e.plays(live)); replay == nil {
				continue
			}
			replay.Feed(live.Inputs()...)
			result, ended := live.Ended()
			if !ended {
				want(t, fmt.Sprint("the checksum at step ", live.Step()), replay.RoundChecksum(), live.RoundChecksum())
				continue
			}
			want(t, "the final checksum", replay.RoundChecksum(), result.Checksum)
			want(t, "the length", replay.Step(), result.Steps)
			if replay = nil; result.Finished {
				finished++
			} else {
				cutShort++
			}
		}
	})
	want(t, "rounds both finished and were cut short", finished >= 5 && cutShort >= 5, true)
}

func TestRollingBackOverWrongGuessesLeavesNoTrace(t *testing.T) {
	eachEvening(t, func(t *testing.T, e *evening) {
		steady, guessing, guesses := New(0), New(2), newEvening(t, e.random.Uint64())
		var stop State
		for range eveningSteps {
			if steady.Step()%9 == 0 {
				stop.CopyFrom(&guessing.State)
				guessing.World.Keep()
				for i := range 6 {
					plays := guesses.plays(guessing)
					if i == 3 && steady.Step()%90 == 0 {
						plays = append(plays, playOf(ann, Start(scenes.Rush, ""), 0))
					}
					guessing.Advance(plays)
				}
				guessing.State.CopyFrom(&stop)
				want(t, "the stop was kept", guessing.World.Rewind(steady.Step()), true)
			}
			plays := e.plays(steady)
			steady.Advance(plays)
			guessing.Advance(plays)
			want(t, "the same events", reflect.DeepEqual(append([]Event{{}}, guessing.Events()...), append([]Event{{}}, steady.Events()...)), true)
		}
		want(t, "the difference", FirstDifference(guessing, steady), "")
	})
}

func TestATableGoesOnTheSameFromASnapshot(t *testing.T) {
	eachEvening(t, func(t *testing.T, e *evening) {
		live, joined := New(0), New(0)
		for range eveningSteps {
			if live.Step()%97 == 0 {
				want(t, "the checksum", joined.Checksum(), live.Checksum())
				joined = New(0)
				want(t, "decoding", joined.Decode(live.Encode()), nil)
			}
			plays := e.plays(live)
			live.Advance(plays)
			joined.Advance(plays)
		}
		want(t, "the difference", FirstDifference(joined, live), "")
	})
}

// busyTable returns a table in mid-play, with balls in the air.
func busyTable(t testing.TB, seed uint64) *Table {
	table, e := New(0), newEvening(t, seed)
	for table.Step() < 5*second || len(table.State.Round.Balls) == 0 {
		table.Advance(e.plays(table))
	}
	return table
}

// eachLeaf visits every number, flag and string in a value, though only the first entry of a list.
func eachLeaf(t *testing.T, path string, v reflect.Value, visit func(path string, leaf reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Name != "_" {
				eachLeaf(t, path+"."+field.Name, value, visit)
			}
		}
	case reflect.Array, reflect.Slice:
		eachLeaf(t, path+"[0]", v.Index(0), visit)
	default:
		visit(path, v)
	}
}

func nudge(t *testing.T, path string, leaf reflect.Value, by int64) {
	switch {
	case !leaf.CanSet():
		t.Fatalf("%s is not exported, so snapshots and checks would miss it", path)
	case leaf.CanInt():
		leaf.SetInt(leaf.Int() + by)
	case leaf.CanUint():
		leaf.SetUint(leaf.Uint() + uint64(by))
	case leaf.Kind() == reflect.Bool:
		leaf.SetBool(!leaf.Bool())
	case leaf.Kind() == reflect.String:
		leaf.SetString(leaf.String() + "x")
	default:
		t.Fatalf("%s is a %v; State holds only whole numbers, flags and strings", path, leaf.Kind())
	}
}

func TestEveryFieldOfStateIsCopiedCheckedAndNamed(t *testing.T) {
	original := busyTable(t, 1)
	changed := original.Clone()
	eachLeaf(t, "State", reflect.ValueOf(&changed.State).Elem(), func(path string, leaf reflect.Value) {
		nudge(t, path, leaf, 1)
		want(t, path+" changes the checksum", changed.Checksum() != original.Checksum(), true)
		want(t, path+" changes the round's", changed.RoundChecksum() != original.RoundChecksum(), strings.HasPrefix(path, "State.Round."))
		want(t, path+" is named", strings.HasPrefix(FirstDifference(changed, original), path+": "), true)
		changed.State.CopyFrom(&original.State)
	})
}

func TestASnapshotWithAnyFieldOutOfRangeIsRefusedOrSafe(t *testing.T) {
	for seed := range uint64(4) {
		original := busyTable(t, seed)
		forged, victim := original.Clone(), New(0)
		eachLeaf(t, "State", reflect.ValueOf(&forged.State).Elem(), func(path string, leaf reflect.Value) {
			for _, by := range []int64{-100, 100, 1<<31 - 1000} {
				nudge(t, path, leaf, by)
				decodeAndPlay(t, victim, forged.Encode())
				forged.State.CopyFrom(&original.State)
			}
		})
	}
}

// decodeAndPlay requires that a snapshot either leaves the table alone, or can be played and drawn.
func decodeAndPlay(t *testing.T, table *Table, data []byte) {
	before := table.Checksum()
	if table.Decode(data) != nil {
		want(t, "the table after a refused snapshot", table.Checksum(), before)
		return
	}
	for i := range 2 * Seat(MaxSeats) {
		seat := i % MaxSeats
		table.Advance([]wire.Play{playOf(max(table.State.Seats[seat].Member, ann), Throw(seat, table.State.RoundID, Aim{Power: 200}, scenes.Bomb), table.Step())})
	}
	wantSound(t, table)
}

func wantSound(t *testing.T, table *Table) {
	var v View
	table.View(&v)
	for _, body := range v.Bodies {
		want(t, "a body's state is a number", body.BodyState, body.BodyState)
	}
}

func TestASnapshotFromOtherRulesSaysToUpdate(t *testing.T) {
	err := New(0).Decode(encode(snapshot{Version: RulesVersion + 1, State: encode("a later form")}))
	want(t, "the advice", err != nil && strings.Contains(err.Error(), "update"), true)
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	r := newRoom(t, ann, bo)
	plays := make([][]wire.Play, 4*second)
	for step := 15; step < len(plays); step += 15 {
		plays[step] = []wire.Play{playOf(ann, Throw(0, 0, AimOf(12, 1, uint8(step/5)), scenes.BallKind(step%4)), physics.MaxStep)}
	}
	table := New(0)
	var view, shown View
	var stop State
	allocations := testing.AllocsPerRun(5, func() { // it runs once more first, which grows the buffers
		table.CopyFrom(r.Table)
		for _, step := range plays {
			table.Advance(step)
			table.View(&view)
			shown.CopyFrom(&view)
			stop.CopyFrom(&table.State)
		}
	})
	want(t, "the tower fell", table.State.Round.Scores[0] > 10, true)
	want(t, "allocations", allocations, 0)
}

// A change here breaks play with other releases, and may break saved replays: see RulesVersion.
func TestEveryProcessorGetsTheseBits(t *testing.T) {
	for mode, pinned := range []uint64{0xf8d855f5edd3f41, 0x762a6156ac86f34b, 0xf3becbee5e766009, 0xaa2539ce018d5e95} {
		table, e, trail := New(0), newEvening(t, uint64(mode)), uint64(0)
		for range eveningSteps {
			if table.Advance(e.plays(table)); table.Step()%second == 0 {
				round := table.State.Round
				round.Setup.Custom = "" // another Go may pack the same scene differently
				trail = xxh3.HashSeed(encode(round), trail+table.World.Checksum())
			}
		}
		if trail != pinned {
			t.Errorf("%v: the checksums come to %#x, want %#x", scenes.Mode(mode), trail, pinned)
		}
	}
}

func TestANewcomerCanJoinAfterManyWavesOfPenalties(t *testing.T) {
	scene := shelf(scenes.Wood)
	for i := range 5 { // with nothing under them, so they fall in every wave
		scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Penalty, float32(11+i), 1, 0.5, 0.5))
	}
	r := newRoom(t, ann, bo)
	r.startOn(scenes.Rush, scene)
	r.runTo(Results)
	want(t, "penalties", r.State.Round.Penalties, 4*5)
	want(t, "decoding", New(0).Decode(r.Encode()), nil)
}

// A cup picks its scenes by their places in a list, and a Start names one, so two releases with
// different scenes would drift apart at one table. A new RulesVersion would orphan old replays.
func TestANewBuiltInSceneComesWithANewProtocol(t *testing.T) {
	scenesByProtocol := map[int]int{1: 47}
	want(t, "built-in scenes", len(scenes.All()), scenesByProtocol[wire.ProtocolVersion])
}
