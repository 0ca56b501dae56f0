package replay_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"topple/physics"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

func guideTo(t testing.TB, round replay.Round) (guide *replay.Guide) {
	t.Helper()
	if err := replay.SurveyEach(t.Context().Err, []replay.Round{round}, func(_ replay.Round, g *replay.Guide) error {
		guide = g
		return g.Err
	}); err != nil {
		t.Fatal(err)
	}
	return guide
}

func playerOf(t testing.TB, round replay.Round) *replay.Player {
	t.Helper()
	player, err := replay.NewPlayer(round)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func TestSeekingInAnyOrderLandsOnTheLiveChecks(t *testing.T) {
	round := replaytest.Rush(t, 4)
	survey, _ := replay.NewSurvey(round)
	for survey.Reached() < round.End().Step/3 && survey.Advance() {
	}
	for name, guide := range map[string]*replay.Guide{"half loaded": survey.Guide(), "loaded": guideTo(t, round)} {
		player := playerOf(t, round)
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(round.Checks))[:12] {
			if player.Seek(round.Checks[i].Step, guide); player.Table.RoundChecksum() != round.Checks[i].Sum {
				t.Fatalf("%s, a seek to step %d finds another world", name, round.Checks[i].Step)
			}
		}
	}
}

func TestAChangedThrowIsFoundAtTheNextCheck(t *testing.T) {
	good, bad := replaytest.Tower(t, 4, 100), replaytest.Tower(t, 4, 100)
	input := bad.Entries[2].Input()
	input.Aim.Angle++
	bad.Entries[2] = replay.EntryOf(bad.Entries[2].Step, input)

	verdict, err := replay.Verify(t.Context().Err, good, good)
	if want := (replay.Verdict{Steps: 2 * good.End().Step, Throws: 8, Sum: good.End().Sum}); err != nil || verdict != want {
		t.Errorf("two good rounds give %+v, %v", verdict, err)
	}
	verdict, err = replay.Verify(t.Context().Err, good, bad, good)
	if err != nil || !errors.Is(verdict.Mismatch, replay.ErrMismatch) || !strings.HasPrefix(verdict.Mismatch.Error(), "round 2: the replay does not match its checksum at 0:06") {
		t.Errorf("a bad round gives %v, %v", verdict.Mismatch, err)
	}
}

func TestARoundThatHasJustBegunVerifies(t *testing.T) {
	var recorder replay.Recorder
	record(t, &recorder, replaytest.NewScript(1))
	round, _ := recorder.Current()
	round, err := replay.Unpack(round.Pack())
	if err != nil || guideTo(t, round).Sum != table.New(0).RoundChecksum() {
		t.Error(err)
	}
}

// restless is the default tower in a heap of steel, and never sleeps.
func restless(bodies int) *scenes.Scene {
	scene := scenes.Default().Clone()
	scene.Name, scene.Sleep = "restless", false
	for i := range bodies {
		steel := scenes.NewBody(scenes.Steel, float32(i%20)/2-5, 0.25+float32(i/20)/2, 0.5, 0.5)
		scene.Bodies = append(scene.Bodies, steel)
	}
	return scene
}

func TestATinyLinkCannotDemandEndlessStepping(t *testing.T) {
	round := replay.Round{Setup: table.SetupFor(scenes.Free, restless(100), 1), Checks: []replay.Check{{Step: replay.MaxSteps}}}
	verdict, err := replay.Verify(t.Context().Err, slices.Repeat([]replay.Round{round}, 1000)...)
	if t.Logf("a link of %d characters: %v", len(linkOf(round)), err); !errors.Is(err, replay.ErrTooHeavy) || verdict.Steps > 0 {
		t.Error("it was not stopped")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := replay.Verify(ctx.Err, round); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gives: %v", err)
	}
}

func TestShotsAccountForEveryPoint(t *testing.T) {
	round := replaytest.Rush(t, 4)
	guide, player := guideTo(t, round), playerOf(t, round)
	best, _ := guide.Best()
	var sums [table.MaxSeats]int32
	for _, shot := range guide.Shots {
		sums[shot.Seat] += int32(shot.Points)
		if entry := round.Entries[shot.Entry]; entry.Step != shot.Step || entry.Seat() != shot.Seat || shot.Points > best.Points || shot.First < shot.Step {
			t.Errorf("%+v does not fit its throw, or beats the best", shot)
		}
	}
	if player.Seek(round.End().Step, guide); sums != player.Table.State.Round.Scores || best.Points == 0 {
		t.Errorf("the shots add up to %v, and the scores are %v", sums, player.Table.State.Round.Scores)
	}
	for _, step := range []physics.Step{0, best.Step, best.Last, round.End().Step} {
		if shot, _ := guide.ShotAt(round, step); shot != best {
			t.Errorf("at step %d the shot is %+v, not the best", step, shot)
		}
	}
}

func TestAnAttemptReplacesOneThrowAndDropsThoseAfterIt(t *testing.T) {
	alone, followed := replaytest.Tower(t, 1, 30), replaytest.Tower(t, 5, 30)
	want, _ := guideTo(t, alone).Best()
	guide, player := guideTo(t, followed), playerOf(t, followed)
	shot, _ := guide.ShotAt(followed, 30)
	try := func(aim table.Aim) int {
		attempt := player.Try(shot, guide)
		for attempt.Throw(aim, scenes.Iron); !attempt.Over; attempt.Follow(player.Table.Events()) {
			player.Advance()
		}
		return attempt.Points
	}
	same := alone.Entries[0].Input().Aim
	if got := []int{try(same), try(table.AimOf(170, 1, 0)), try(same)}; !slices.Equal(got, []int{want.Points, 0, want.Points}) {
		t.Errorf("the same throw, a miss and the same again win %v; alone it won %d", got, want.Points)
	}
	guideTo(t, followed) // the round itself is as it was
}

// anHour is Free play in which eight players throw at every reload, so that 30 balls never rest.
func anHour(b *testing.B, scene *scenes.Scene) replay.Round {
	return replaytest.Play(b, table.SetupFor(scenes.Free, scene, 8), 3600*second, func(live *table.Table) (inputs []table.Input) {
		for seat := range table.Seat(table.MaxSeats) {
			if live.CanThrow(seat) == nil && int(live.Step())%15 == int(seat) {
				inputs = append(inputs, replaytest.ThrowAtABlock(live, seat, scenes.Wooden))
			}
		}
		return inputs
	})
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

var benchRounds = []struct {
	name string
	make func(*testing.B) replay.Round
}{
	{"tower", func(b *testing.B) replay.Round { return replaytest.Tower(b, 10, second) }},
	{"rush8", func(b *testing.B) replay.Round { return replaytest.Rush(b, 8) }},
	{"hour", func(b *testing.B) replay.Round { return anHour(b, scenes.Default()) }},
	// Steel never vanishes, so here the world stays large.
	{"steel-hour", func(b *testing.B) replay.Round { return anHour(b, restless(200)) }},
}

// BenchmarkSeek goes to random steps. Its baseline is running there from the start. Each seek counts
// the quickest of a few tries, so that the worst is a step's fault and not a pause of the machine.
func BenchmarkSeek(b *testing.B) {
	const tries = 3
	for _, bench := range benchRounds {
		b.Run(bench.name, func(b *testing.B) {
			round := bench.make(b)
			before, began := heapBytes(), time.Now()
			guide := guideTo(b, round)
			fromStart, held := time.Since(began)/2, heapBytes()-before
			player, random := playerOf(b, round), rand.New(rand.NewPCG(1, 2))
			var times []time.Duration
			for b.Loop() {
				step, quickest := physics.Step(random.IntN(int(round.End().Step))), time.Hour
				for range tries {
					player.Seek(0, guide)
					began := time.Now()
					player.Seek(step, guide)
					quickest = min(quickest, time.Since(began))
				}
				times = append(times, quickest)
			}
			b.ReportMetric(slices.Max(times).Seconds()*1000, "worst-ms")
			b.ReportMetric(fromStart.Seconds()*float64(tries*len(times))/b.Elapsed().Seconds(), "x-from-start")
			b.ReportMetric(held/(1<<20), "held-MB")
		})
	}
}

// BenchmarkVerify has the round's own length for its baseline.
func BenchmarkVerify(b *testing.B) {
	for _, bench := range benchRounds {
		b.Run(bench.name, func(b *testing.B) {
			round := bench.make(b)
			for b.Loop() {
				guideTo(b, round)
			}
			b.ReportMetric(float64(b.N)*float64(round.End().Step)/second/b.Elapsed().Seconds(), "x-real-time")
			b.ReportMetric(float64(len(replay.EncodeFile(round)))/1000, "file-KB")
		})
	}
}
