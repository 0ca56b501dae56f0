package bot

import (
	"slices"
	"testing"

	"topple/net/wire"
	"topple/physics"
	"topple/scenes"
	"topple/table"
)

// newMatch seats a bot of each level given, and a blind one for table.Human.
func newMatch(t testing.TB, mode scenes.Mode, scene *scenes.Scene, seed uint64, levels ...table.Level) *Match {
	t.Helper()
	var bots []Bot
	for seat, level := range levels {
		b := New(table.Seat(seat), level, seed)
		if level == table.Human {
			b = Blind(table.Seat(seat), seed)
		}
		bots = append(bots, b)
	}
	match, err := NewMatch(table.SetupFor(mode, scene, len(levels)), bots...)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

func playOut(t *testing.T, match *Match) *table.Round {
	t.Helper()
	for match.Advance() {
		if match.Table.Step() > 120*physics.StepsPerSecond {
			t.Fatal("the round has not ended after two minutes")
		}
	}
	return &match.Table.State.Round
}

func TestAThoughtFollowsFromSeedAndTableAndLeavesTheTableAlone(t *testing.T) {
	tab := newMatch(t, scenes.Free, scenes.Default(), 1, table.Hard).Table
	before := tab.Checksum()
	first, again, other := New(0, table.Hard, 1).Think(tab), New(0, table.Hard, 1).Think(tab.Clone()), New(0, table.Hard, 2).Think(tab)
	if first != again || first == other {
		t.Errorf("seed 1 gave %+v and %+v, and seed 2 gave %+v", first.Aim, again.Aim, other.Aim)
	}
	if tab.Checksum() != before {
		t.Error("thinking changed the table")
	}
}

func TestSkillWins(t *testing.T) {
	for _, mode := range []scenes.Mode{scenes.Rush, scenes.Siege} {
		for _, pair := range [][2]table.Level{{table.Hard, table.Easy}, {table.Normal, table.Human}} {
			wins := 0
			for seed := range uint64(4) {
				seat := table.Seat(seed % 2)
				if playOut(t, newMatch(t, mode, scenes.MadeFor(mode)[0], seed, pair[seat], pair[1-seat])).Winners == 1<<seat {
					wins++
				}
			}
			if wins < 3 {
				t.Errorf("in %v, a %v bot won only %d of 4 against a weaker one", mode, pair[0], wins)
			}
		}
	}
}

func TestHardBotsTakeTurnsToClearTheFirstLevel(t *testing.T) {
	if round := playOut(t, newMatch(t, scenes.Demolition, scenes.Ladder()[0], 1, table.Hard, table.Hard)); round.Stars == 0 {
		t.Errorf("%d gold blocks still stand", round.Standing.Gold)
	}
}

func TestABotPausesLikeAPersonAndRebuildsAnEmptyLobby(t *testing.T) {
	const leader = 1
	tab, b := table.New(0), New(0, table.Hard, 1)
	tab.Advance([]wire.Play{
		{Member: wire.Relay, Body: wire.Change{Kind: wire.Led, Member: leader}.Encode()},
		{Member: leader, Body: table.AddBot(table.Hard).Encode(0)},
	})
	gaps, last := map[physics.Step]bool{}, tab.Step()
	for tab.State.RoundID == 0 {
		var plays []wire.Play
		if b.Due(tab) {
			plays = append(plays, wire.Play{Member: leader, Body: b.Think(tab).Encode(tab.Step())})
			gaps[tab.Step()-last], last = true, tab.Step()
		}
		if tab.Advance(plays); tab.Step() > 120*physics.StepsPerSecond {
			t.Fatalf("after two minutes, %d blocks stand and the bot has not rebuilt", tab.State.Round.Standing.Scoring)
		}
	}
	for gap := range gaps {
		if gap < physics.StepsPerSecond || len(gaps) < 2 {
			t.Fatalf("the steps between its moves were %v; want them uneven, and a second at least", gaps)
		}
	}
}

func TestADistantBotSeesItsOwnThrowAtOnceAndAFriendsLate(t *testing.T) {
	for step, want := range map[int][2]uint32{6: {0, 1}, 18: {1, 1}} {
		match := newMatch(t, scenes.Free, scenes.Default(), 1, table.Human, table.Human)
		match.Delay(1, 12)
		for range step {
			match.Advance()
		}
		if seen := match.players[1].sees(match.Table); [2]uint32(seen.State.Round.Throws[:2]) != want || seen.Step() != match.Table.Step() {
			t.Errorf("at step %d it sees throws %v at step %d, want %v", step, seen.State.Round.Throws[:2], seen.Step(), want)
		}
	}
}

func TestANormalBotHurriesInACrowdedRushAndAnEasyOneDoesNot(t *testing.T) {
	secondThrow := func(level table.Level, players int) physics.Step {
		match := newMatch(t, scenes.Rush, scenes.MadeFor(scenes.Rush)[0], 1, slices.Repeat([]table.Level{level}, players)...)
		for match.Advance() && match.Table.State.Round.Throws[0] < 2 {
		}
		return match.Table.Step()
	}
	if four, eight := secondThrow(table.Normal, 4), secondThrow(table.Normal, 8); eight >= four {
		t.Errorf("a normal bot throws again at step %d among four, and %d among eight", four, eight)
	}
	if four, eight := secondThrow(table.Easy, 4), secondThrow(table.Easy, 8); eight != four {
		t.Errorf("an easy bot throws again at step %d among four, and %d among eight", four, eight)
	}
}
